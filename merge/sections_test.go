package merge_test

import "testing"

func TestSections(t *testing.T) {
	assertMerges(t, "note.md", []mergeable{
		{"two new sections", "# T\n", "# T\n\n## Pets\n- cat\n", "# T\n\n## Cars\n- van\n", "# T\n\n## Cars\n- van\n\n## Pets\n- cat\n"},
		{"the same new section", "# T\n", "# T\n\n## Pets\n- cat\n", "# T\n\n## Pets\n- ant\n", "# T\n\n## Pets\n- ant\n- cat\n"},
		{"the same new section at two places", "## A\n- a\n\n## B\n- b\n", "## A\n- a\n\n## N\n- x\n\n## B\n- b\n", "## A\n- a\n\n## B\n- b\n\n## N\n- y\n", "## A\n- a\n\n## N\n- x\n- y\n\n## B\n- b\n"},
		{"the same new sections in two orders", "# T\n", "# T\n\n## A\n- a1\n\n## B\n- b1\n", "# T\n\n## B\n- b2\n\n## A\n- a2\n", "# T\n\n## A\n- a1\n- a2\n\n## B\n- b1\n- b2\n"},
		{"a shared new section and one more", "# T\n", "# T\n\n## A\n- a1\n\n## B\n- b\n", "# T\n\n## A\n- a2\n", "# T\n\n## A\n- a2\n- a1\n\n## B\n- b\n"},
		{"the same subheading under two new sections", "# T\n", "# T\n## Ann\n### Likes\n- tea\n", "# T\n## Bob\n### Likes\n- tea\n", "# T\n## Ann\n### Likes\n- tea\n\n## Bob\n### Likes\n- tea\n"},
		{"an item stays above a new subsection", "## A\n- a\n", "## A\n- a\n\n### Sub\n- s\n", "## A\n- a\n- z\n", "## A\n- a\n- z\n\n### Sub\n- s\n"},
		{"a subsection stays above a new section", "## A\n- a\n", "## A\n- a\n\n## B\n- b\n", "## A\n- a\n\n### Z\n- z\n", "## A\n- a\n\n### Z\n- z\n\n## B\n- b\n"},
		{"each adds an item and a section", "## A\n- a\n", "## A\n- a\n- x\n\n## B\n- b\n", "## A\n- a\n- y\n\n## C\n- c\n", "## A\n- a\n- x\n- y\n\n## B\n- b\n\n## C\n- c\n"},
		{"the same item under two headings", "## A\n- a\n## B\n- b\n", "## A\n- a\n- x\n## B\n- b\n", "## A\n- a\n## B\n- b\n- x\n", "## A\n- a\n- x\n## B\n- b\n- x\n"},
		{"an empty section fills", "## A\n\n## B\n", "## A\n- x\n\n## B\n", "## A\n- y\n\n## B\n", "## A\n- x\n- y\n\n## B\n"},
		{"a renamed heading gains an item", "## Food\n- tea\n", "## Drinks\n- tea\n", "## Food\n- tea\n- gin\n", "## Drinks\n- tea\n- gin\n"},
		{"a renamed empty heading gains an item", "## Todo\n\n## B\n", "## Tasks\n\n## B\n", "## Todo\n- x\n\n## B\n", "## Tasks\n- x\n\n## B\n"},
		{"the same rename", "## Food\n- tea\n", "## Diet\n- tea\n- x\n", "## Diet\n- tea\n- y\n", "## Diet\n- tea\n- x\n- y\n"},
		{"a demoted heading gains an item", "## A\n- a\n## B\n- b\n", "## A\n- a\n### B\n- b\n", "## A\n- a\n## B\n- b\n- c\n", "## A\n- a\n### B\n- b\n- c\n"},
		{"a removed heading keeps its items", "## A\n- a\n## B\n- b\n", "## A\n- a\n- b\n", "## A\n- a\n## B\n- b\n- c\n", "## A\n- a\n- b\n- c\n"},
		{"a note gains a title", "- a\n", "# T\n\n- a\n", "- a\n- b\n", "# T\n\n- a\n- b\n"},
		{"a deleted section next to a new one", "## A\n- a\n\n## B\n- b\n", "## A\n- a\n", "## A\n- a\n\n## B\n- b\n\n## C\n- c\n", "## A\n- a\n\n## C\n- c\n"},
		{"a deleted section below a new item", "## A\n- a\n\n## B\n- b\n", "## A\n- a\n", "## A\n- a\n- x\n\n## B\n- b\n", "## A\n- a\n- x\n"},
		{"a deleted section and a deletion in it", "## A\n- a\n## B\n- b\n- c\n", "## A\n- a\n", "## A\n- a\n- x\n## B\n- b\n", "## A\n- a\n- x\n"},
		{"neighbouring sections deleted", "## A\n- a\n\n## B\n- b\n\n## C\n- c\n", "## B\n- b\n\n## C\n- c\n", "## A\n- a\n\n## C\n- c\n", "## C\n- c\n"},
		{"an emptied section gains an item", "## A\n- a\n## B\n", "## A\n## B\n", "## A\n- a\n- x\n## B\n", "## A\n- x\n## B\n"},
		{"underlined headings", "A\n===\n\n- a\n", "A\n===\n\n- a\n\nB\n---\n\n- b\n", "A\n===\n\n- a\n- z\n", "A\n===\n\n- a\n- z\n\nB\n---\n\n- b\n"},
		{"repeated headings", "## Run\n- one\n\n## Run\n- two\n", "## Run\n- one\n- x\n\n## Run\n- two\n", "## Run\n- one\n\n## Run\n- two\n- y\n", "## Run\n- one\n- x\n\n## Run\n- two\n- y\n"},
		{"a hashtag is no heading", "- a\n", "- a\n\n#idea\n", "- a\n- b\n", "- a\n- b\n\n#idea\n"},
		{"a footer stays last", "## A\n- a\n\n---\nEnd.\n", "## A\n- a\n\n## B\n- b\n\n---\nEnd.\n", "## A\n- a\n\n## C\n- c\n\n---\nEnd.\n", "## A\n- a\n\n## B\n- b\n\n## C\n- c\n\n---\nEnd.\n"},
	})
}

func TestMoves(t *testing.T) {
	const abc = "## A\n- likes green tea\n\n## B\n- b\n\n## C\n- c\n"
	assertMerges(t, "note.md", []mergeable{
		{"an edit follows a section", abc, "## B\n- b\n\n## C\n- c\n\n## A\n- likes green tea\n", "## A\n- likes black tea\n\n## B\n- b\n\n## C\n- c\n", "## B\n- b\n\n## C\n- c\n\n## A\n- likes black tea\n"},
		{"a deletion follows a section", "## A\n- a\n- z\n## B\n- b\n", "## B\n- b\n## A\n- a\n- z\n", "## A\n- a\n## B\n- b\n", "## B\n- b\n## A\n- a\n"},
		{"a moved and renamed section", abc, "## B\n- b\n\n## C\n- c\n\n## Tea\n- likes green tea\n", "## A\n- likes green tea\n- x\n\n## B\n- b\n\n## C\n- c\n", "## B\n- b\n\n## C\n- c\n\n## Tea\n- likes green tea\n- x\n"},
		{"a subsection changes parent", "# A\n## S\n- s\n# B\n- b\n", "# A\n# B\n- b\n## S\n- s\n", "# A\n## S\n- s\n- t\n# B\n- b\n", "# A\n# B\n- b\n## S\n- s\n- t\n"},
		{"both make the same move", "## A\n- a\n## B\n- b\n", "## B\n- b\n## A\n- a\n- x\n", "## B\n- b\n- y\n## A\n- a\n", "## B\n- b\n- y\n## A\n- a\n- x\n"},
		{"an edit follows an item", "## Todo\n- pay the rent\n- b\n## Done\n- c\n", "## Todo\n- b\n## Done\n- c\n- pay the rent\n", "## Todo\n- pay the May rent\n- b\n## Done\n- c\n", "## Todo\n- b\n## Done\n- c\n- pay the May rent\n"},
		{"a new task stays when the last is done", "## Todo\n- [ ] a\n\n## Done\n", "## Todo\n\n## Done\n- [x] a\n", "## Todo\n- [ ] a\n- [ ] b\n\n## Done\n", "## Todo\n- [ ] b\n\n## Done\n- [x] a\n"},
		{"each finishes a task", "## Todo\n- [ ] a\n- [ ] b\n## Done\n", "## Todo\n- [ ] b\n## Done\n- [x] a\n", "## Todo\n- [ ] a\n## Done\n- [x] b\n", "## Todo\n## Done\n- [x] a\n- [x] b\n"},
		{"a sorted list is edited", "- cod is fine\n- ale\n- bun\n", "- ale\n- bun\n- cod is fine\n", "- cod is great\n- ale\n- bun\n", "- ale\n- bun\n- cod is great\n"},
		{"a child follows its item", "- a\n  - a1\n- b\n- c\n", "- b\n- c\n- a\n  - a1\n", "- a\n  - a1\n  - a2\n- b\n- c\n", "- b\n- c\n- a\n  - a1\n  - a2\n"},
		{"a section moves and is edited on both sides", "## A\n- one is old\n- two is old\n## B\n- b\n", "## B\n- b\n## A\n- one is new\n- two is old\n", "## A\n- one is old\n- two is new\n## B\n- b\n", "## B\n- b\n## A\n- one is new\n- two is new\n"},
	})
}

func TestLogs(t *testing.T) {
	assertMerges(t, "memory/2026-03-02.md", []mergeable{
		{"created on both", "", "# Monday\n\n## 9:00\n- ok\n", "# Monday\n\n## 10:00\n- ok\n", "# Monday\n\n## 9:00\n- ok\n\n## 10:00\n- ok\n"},
		{"created with the same sections", "", "# D\n\n## Done\n- a\n\n## Next\n- c\n", "# D\n\n## Done\n- b\n\n## Next\n- d\n", "# D\n\n## Done\n- a\n- b\n\n## Next\n- c\n- d\n"},
		{"created with and without a title", "", "# D\n\n- a\n", "- b\n", "- b\n\n# D\n\n- a\n"},
		{"times interleave", "- 08:00 up\n", "- 08:00 up\n- 09:00 a\n- 11:00 c\n", "- 08:00 up\n- 10:00 b\n", "- 08:00 up\n- 09:00 a\n- 10:00 b\n- 11:00 c\n"},
		{"newest first", "## 2026-03-02\n- b\n## 2026-03-01\n- a\n", "## 2026-03-03\n- c\n## 2026-03-02\n- b\n## 2026-03-01\n- a\n", "## 2026-03-04\n- d\n## 2026-03-02\n- b\n## 2026-03-01\n- a\n", "## 2026-03-04\n- d\n## 2026-03-03\n- c\n## 2026-03-02\n- b\n## 2026-03-01\n- a\n"},
		{"entries open with a rule", "# L\n", "# L\n\n---\n\n## 9:00\nok\n", "# L\n\n---\n\n## 9:30\nok\n", "# L\n\n---\n\n## 9:00\nok\n\n---\n\n## 9:30\nok\n"},
		{"entries end in a rule", "## 8:00\nup\n\n---\n", "## 8:00\nup\n\n---\n\n## 9:00\nok\n\n---\n", "## 8:00\nup\n\n---\n\n## 9:30\nok\n\n---\n", "## 8:00\nup\n\n---\n\n## 9:00\nok\n\n---\n\n## 9:30\nok\n\n---\n"},
		{"entries with bold labels", "# L\n", "# L\n\n**Backup**\n- ok\n", "# L\n\n**Deploy**\n- ok\n", "# L\n\n**Backup**\n- ok\n\n**Deploy**\n- ok\n"},
		{"entries of fields", "# L\n", "# L\n\nJob: backup\nStatus: ok\n", "# L\n\nJob: deploy\nStatus: ok\n", "# L\n\nJob: backup\nStatus: ok\n\nJob: deploy\nStatus: ok\n"},
		{"a heading that each entry repeats", "## Beat\n- 1\n", "## Beat\n- 1\n\n## Beat\n- 2\n- ok\n", "## Beat\n- 1\n\n## Beat\n- 3\n- ok\n", "## Beat\n- 1\n\n## Beat\n- 2\n- ok\n\n## Beat\n- 3\n- ok\n"},
		{"a line that the log repeats", "- ping\n", "- ping\n- a\n- ping\n", "- ping\n- b\n", "- ping\n- a\n- ping\n- b\n"},
		{"old entries are pruned", "## 2026-03-01\n- ok\n\n## 2026-03-02\n- ok\n", "## 2026-03-02\n- ok\n\n## 2026-03-03\n- ok\n", "## 2026-03-02\n- ok\n\n## 2026-03-04\n- ok\n", "## 2026-03-02\n- ok\n\n## 2026-03-03\n- ok\n\n## 2026-03-04\n- ok\n"},
	})
}

func TestStructuralClashes(t *testing.T) {
	assertClashes(t, "note.md", []clashing{
		{name: "two renames", base: "## Food\n- tea\n", ours: "## Diet\n- tea\n", theirs: "## Meals\n- tea\n- gin\n", mine: "## Diet\n- tea\n- gin\n"},
		{name: "an addition to a deleted section", base: "## A\n- a\n\n## B\n- b\n", ours: "## A\n- a\n- x\n", theirs: "## A\n- a\n\n## B\n- b\n- c\n", yours: "## A\n- a\n- x\n\n## B\n- b\n- c\n"},
		{name: "a subsection of a deleted section", base: "## A\n- a\n## B\n- b\n", ours: "## A\n- a\n", theirs: "## A\n- a\n## B\n- b\n### S\n- s\n"},
		{name: "an edit in a deleted section", base: "## A\n- a\n## B\n- b\n- on Monday\n", ours: "## A\n- a\n", theirs: "## A\n- a\n- x\n## B\n- b\n- on Friday\n", mine: "## A\n- a\n- x\n"},
		{name: "a rename of a deleted section", base: "## A\n- a\n## B\n- b\n", ours: "## A\n- a\n", theirs: "## A\n- a\n## Z\n- b\n"},
		{name: "an addition to a section that another replaced", base: "## A\n- a\n## Cars\n- van\n", ours: "## A\n- a\n## Pets\n- cat\n", theirs: "## A\n- a\n## Cars\n- van\n- bus\n", yours: "## A\n- a\n## Cars\n- van\n- bus\n## Pets\n- cat\n"},
		{name: "an item moved into a deleted section", base: "## A\n- a\n- x\n## B\n- b\n", ours: "## A\n- a\n- x\n", theirs: "## A\n- a\n## B\n- b\n- x\n"},
		{name: "an item moved and deleted", base: "## A\n- a\n- x\n## B\n- b\n", ours: "## A\n- a\n## B\n- b\n", theirs: "## A\n- a\n## B\n- b\n- x\n"},
		{name: "an item moved to two places", base: "## A\n- x\n## B\n- b\n## C\n- c\n", ours: "## A\n## B\n- b\n- x\n## C\n- c\n", theirs: "## A\n## B\n- b\n## C\n- c\n- x\n"},
		{name: "a moved section edited in two ways", base: "## A\n- on Monday\n## B\n- b\n", ours: "## B\n- b\n## A\n- on Friday\n", theirs: "## A\n- on Sunday\n## B\n- b\n", yours: "## B\n- b\n## A\n- on Sunday\n"},
		{name: "an item moved and edited in two ways", base: "## A\n- meet Ann on Monday\n- a\n## B\n- b\n", ours: "## A\n- a\n## B\n- b\n- meet Ann on Friday\n", theirs: "## A\n- meet Ann on Sunday\n- a\n## B\n- b\n", yours: "## A\n- a\n## B\n- b\n- meet Ann on Sunday\n"},
		{name: "an item moved and edited, and deleted", base: "## A\n- meet Ann on Monday\n- a\n## B\n- b\n", ours: "## A\n- a\n## B\n- b\n- meet Ann on Friday\n", theirs: "## A\n- a\n## B\n- b\n"},
		{name: "an emptied note", base: "# T\n- a\n", ours: "", theirs: "# T\n- a\n- b\n"},
	})
}

func TestRenamedAndSplitSections(t *testing.T) {
	const next, released = "## Next\n- a\n- b\n", "## Next\n\n## 1.0\n- a\n- b\n"
	assertMerges(t, "note.md", []mergeable{
		{"an item stays with a section whose name is used again", next, released, next + "- c\n", released + "- c\n"},
		{"an item right below that name stays there", next, released, "## Next\n- c\n- a\n- b\n", "## Next\n- c\n\n## 1.0\n- a\n- b\n"},
		{"and so does one in its first subsection", "# Next\n## Added\n## Fixed\n- a\n", "# Next\n## Added\n# 1.0\n## Added\n## Fixed\n- a\n", "# Next\n## Added\n- c\n## Fixed\n- a\n", "# Next\n## Added\n- c\n# 1.0\n## Added\n## Fixed\n- a\n"},
		{"an item stays with its subsection", "# Next\n## Fixed\n- a\n", "# Next\n## Fixed\n- z\n# 1.0\n## Fixed\n- a\n", "# Next\n## Fixed\n- a\n- c\n", "# Next\n## Fixed\n- z\n# 1.0\n## Fixed\n- a\n- c\n"},
		{"an item stays out of an archive", next, "## Next\n\n## Done\n- a\n- b\n", next + "- c\n", "## Next\n- c\n\n## Done\n- a\n- b\n"},
		{"an item follows the last half if its heading is no more", "## All\n- a\n- b\n- c\n", "## Food\n- a\n- b\n## Pets\n- c\n", "## All\n- a\n- b\n- c\n- d\n", "## Food\n- a\n- b\n## Pets\n- c\n- d\n"},
		{"an old name is used again below", "## Bob\n- a\n", "## Bob Lee\n- a\n## Bob\n- z\n", "## Bob\n- a\n- c\n", "## Bob Lee\n- a\n- c\n## Bob\n- z\n"},
		{"items follow their neighbours into subsections", next, "## Next\n### A\n- a\n### B\n- b\n", "## Next\n- a\n- x\n- b\n- y\n", "## Next\n### A\n- a\n- x\n### B\n- b\n- y\n"},
		{"the same new section above a renamed one", "## Cy\n### N\n- tea\n", "## Ray\n### N\n- golf\n## Cy Lee\n### N\n- tea\n", "## Ray\n### N\n- golf\n## Cy\n### N\n- tea\n", "## Ray\n### N\n- golf\n## Cy Lee\n### N\n- tea\n"},
		{"an open task stays out of the done ones", "## Todo\n- [ ] a\n", "## Todo\n## Done\n- [x] a\n", "## Todo\n- [ ] a\n- [ ] b\n", "## Todo\n- [ ] b\n\n## Done\n- [x] a\n"},
		{"an item stays out of a part that was split off", next, "## Next\n- a\n## Later\n- b\n", next + "- c\n", "## Next\n- a\n- c\n## Later\n- b\n"},
		{"items follow their neighbours into two halves", "## All\n- a\n- b\n- c\n- d\n", "## Work\n- a\n- b\n## Home\n- c\n- d\n", "## All\n- a\n- x\n- b\n- c\n- y\n- d\n", "## Work\n- a\n- x\n- b\n## Home\n- c\n- y\n- d\n"},
		{"a label becomes a heading", "## Code\nGo:\n- a\n\nRust:\n- b\n", "## Code\n### Go\n- a\n\n### Rust\n- b\n", "## Code\nGo:\n- a\n\nRust:\n- x\n- b\n", "## Code\n### Go\n- a\n\n### Rust\n- x\n- b\n"},
		{"subsections are sorted while their heading is demoted", "# T\n## A\n### X\n### Y\n### Z\n", "# T\n### A\n### X\n### Y\n### Z\n", "# T\n## A\n### Y\n### Z\n### X\n", "# T\n### A\n### Y\n### Z\n### X\n"},
	})
}
