package merge_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestLists(t *testing.T) {
	assertMerges(t, "note.md", []mergeable{
		{"both append", "- a\n", "- a\n- y\n", "- a\n- x\n", "- a\n- x\n- y\n"},
		{"a list split by a label", "**Likes**\n- tea\n- milk\n", "**Likes**\n- tea\n\n**Allergic to**\n- milk\n", "**Likes**\n- tea\n- milk\n- figs\n- rice\n", "**Likes**\n- tea\n- figs\n- rice\n\n**Allergic to**\n- milk\n"},
		{"the 12-hour clock", "- 9:00 AM a\n", "- 9:00 AM a\n- 1:00 PM c\n", "- 9:00 AM a\n- 11:00 AM b\n- 2:30pm d\n", "- 9:00 AM a\n- 11:00 AM b\n- 1:00 PM c\n- 2:30pm d\n"},
		{"both prepend", "- a\n", "- y\n- a\n", "- x\n- a\n", "- x\n- y\n- a\n"},
		{"runs stay whole", "- a\n", "- a\n- b\n- z\n", "- a\n- c\n- y\n", "- a\n- b\n- z\n- c\n- y\n"},
		{"the same item at two places", "- a\n- b\n", "- x\n- a\n- b\n", "- a\n- b\n- x\n", "- x\n- a\n- b\n"},
		{"the same items in two orders", "- a\n", "- a\n- x\n- y\n", "- a\n- y\n- x\n", "- a\n- x\n- y\n"},
		{"the same item with two bullets", "- a\n", "- a\n- x\n", "- a\n* x\n", "- a\n* x\n"},
		{"neighbouring edits", "- one is old\n- two is old\n", "- one is new\n- two is old\n", "- one is old\n- two is new\n", "- one is new\n- two is new\n"},
		{"neighbouring rewrites", "- a\n- b\n", "- x\n- b\n", "- a\n- y\n", "- x\n- y\n"},
		{"an edit next to a deletion", "- one is old\n- two\n", "- one is new\n- two\n", "- one is old\n", "- one is new\n"},
		{"an addition between deletions", "- a\n- b\n- c\n", "- c\n", "- a\n- x\n- b\n- c\n", "- x\n- c\n"},
		{"the same edit and an addition", "- is old\n", "- is new\n", "- is new\n- x\n", "- is new\n- x\n"},
		{"the same deletion and an addition", "- a\n- b\n- c\n", "- b\n- c\n- x\n", "- b\n- c\n", "- b\n- c\n- x\n"},
		{"both delete the last item and one appends", "- a\n- sell the van\n", "- a\n", "- a\n- x\n- y\n", "- a\n- x\n- y\n"},
		{"a child and a sibling", "- a\n", "- a\n- b\n", "- a\n  - z\n", "- a\n  - z\n- b\n"},
		{"children at two depths", "- a\n  - b\n", "- a\n  - b\n  - c\n", "- a\n  - b\n    - z\n", "- a\n  - b\n    - z\n  - c\n"},
		{"children by tab", "- a\n", "- a\n- b\n", "- a\n\t- z\n", "- a\n\t- z\n- b\n"},
		{"the same child under two new items", "- a\n", "- a\n- Ann\n  - tea\n", "- a\n- Bob\n  - tea\n", "- a\n- Ann\n  - tea\n- Bob\n  - tea\n"},
		{"two new items that only begin alike", "- a\n", "- a\n- Call\n  - Ann\n", "- a\n- Call\n  - Bob\n", "- a\n- Call\n  - Ann\n- Call\n  - Bob\n"},
		{"the same new item with one more child", "- a\n", "- a\n- Ann\n  - tea\n", "- a\n- Ann\n  - tea\n  - gin\n", "- a\n- Ann\n  - tea\n  - gin\n"},
		{"a child of an edited item", "- Ann Lee\n  - tea\n", "- Ann Ray\n  - tea\n", "- Ann Lee\n  - tea\n  - gin\n", "- Ann Ray\n  - tea\n  - gin\n"},
		{"a child of an indented item", "- a\n- b\n", "- a\n  - b\n", "- a\n- b\n  - c\n", "- a\n  - b\n    - c\n"},
		{"wrapped items", "- a\n", "- a\n- x\n  ends so\n", "- a\n- y\n  ends so\n", "- a\n- x\n  ends so\n- y\n  ends so\n"},
		{"wrapped items that begin alike", "- a\n", "- a\n- x\n  and\n  one\n", "- a\n- x\n  and\n  two\n", "- a\n- x\n  and\n  one\n- x\n  and\n  two\n"},
		{"an item is wrapped further", "- a\n", "- a\n- b\n", "- a\n  goes on\n", "- a\n  goes on\n- b\n"},
		{"one item touches the list", "- a\n", "- a\n- y\n", "- a\n\n- x\n", "- a\n- y\n\n- x\n"},
		{"a loose list", "- a\n\n- b\n", "- a\n\n- b\n\n- x\n", "- a\n\n- b\n\n- y\n", "- a\n\n- b\n\n- x\n\n- y\n"},
		{"an item and a paragraph", "- a\n", "- a\n\nA remark.\n", "- a\n- b\n", "- a\n- b\n\nA remark.\n"},
		{"numbers stay as written", "1. a\n", "1. a\n2. x\n", "1. a\n2. y\n", "1. a\n2. x\n2. y\n"},
		{"an edit follows a renumbering", "1. boil water\n2. pour\n", "1. fill\n2. boil water\n3. pour\n", "1. boil fresh water\n2. pour\n", "1. fill\n2. boil fresh water\n3. pour\n"},
		{"bullets change style", "- a\n- b is old\n", "* a\n* b is old\n", "- a\n- b is new\n", "* a\n* b is new\n"},
		{"a placeholder is replaced", "## A\n- (none yet)\n", "## A\n- x\n", "## A\n- y\n", "## A\n- x\n- y\n"},
		{"neighbouring ticks", "- [ ] a\n- [ ] b\n", "- [x] a\n- [ ] b\n", "- [ ] a\n- [x] b\n", "- [x] a\n- [x] b\n"},
		{"a tick and an edit", "- [ ] call Ann\n", "- [x] call Ann\n", "- [ ] call Ann today\n", "- [x] call Ann today\n"},
		{"the same task, done on one side", "- [ ] a\n", "- [ ] a\n- [x] b\n", "- [ ] a\n- [ ] b\n", "- [ ] a\n- [x] b\n"},
		{"Chinese", "# 记忆\n- 喜欢绿茶\n", "# 记忆\n- 喜欢红茶\n", "# 记忆\n- 喜欢绿茶\n- 住在上海\n", "# 记忆\n- 喜欢红茶\n- 住在上海\n"},
	})
}

func TestParagraphs(t *testing.T) {
	assertMerges(t, "note.md", []mergeable{
		{"both append", "One.\n", "One.\n\nY.\n", "One.\n\nX.\n", "One.\n\nX.\n\nY.\n"},
		{"plain lines", "a\n", "a\ny\n", "a\nx\n", "a\nx\ny\n"},
		{"the same plain line and more", "a\n", "a\nsame\ny\n", "a\nx\nsame\n", "a\nx\nsame\ny\n"},
		{"the same paragraph and more", "One.\n", "One.\n\nSame.\n\nY.\n", "One.\n\nX.\n\nSame.\n", "One.\n\nX.\n\nSame.\n\nY.\n"},
		{"paragraphs that end alike", "One.\n", "One.\n\nX is\nfine.\n", "One.\n\nY is\nfine.\n", "One.\n\nX is\nfine.\n\nY is\nfine.\n"},
		{"paragraphs that begin alike", "One.\n", "One.\n\nNote\nx\n", "One.\n\nNote\ny\n", "One.\n\nNote\nx\n\nNote\ny\n"},
		{"a paragraph grows above a new one", "One\n", "One\nzoo.\n", "One\n\nNew.\n", "One\nzoo.\n\nNew.\n"},
		{"two sentences of a line", "Ann is 30. Bob is 40.\n", "Ann is 31. Bob is 40.\n", "Ann is 30. Bob is 41.\n", "Ann is 31. Bob is 41.\n"},
		{"two Chinese clauses", "他住在北京，喜欢喝绿茶。\n", "他住在上海，喜欢喝绿茶。\n", "他住在北京，喜欢喝咖啡。\n", "他住在上海，喜欢喝咖啡。\n"},
		{"callouts", "# T\n", "# T\n\n> [!note]\n> x\n", "# T\n\n> [!note]\n> y\n", "# T\n\n> [!note]\n> x\n\n> [!note]\n> y\n"},
		{"details", "# T\n", "# T\n\n<details>\nx\n</details>\n", "# T\n\n<details>\ny\n</details>\n", "# T\n\n<details>\nx\n</details>\n\n<details>\ny\n</details>\n"},
		{"comments", "# T\n", "# T\n\n<!--\nx\n-->\n", "# T\n\n<!--\ny\n-->\n", "# T\n\n<!--\nx\n-->\n\n<!--\ny\n-->\n"},
		{"lines between markers", "<!-- start -->\n<!-- end -->\n", "<!-- start -->\n- x\n<!-- end -->\n", "<!-- start -->\n- y\n<!-- end -->\n", "<!-- start -->\n- x\n- y\n<!-- end -->\n"},
		{"link definitions", "[a]: /a\n", "[a]: /a\n[c]: /c\n", "[a]: /a\n[b]: /b\n", "[a]: /a\n[b]: /b\n[c]: /c\n"},
		{"the same label", "# T\n", "# T\n\nLikes:\n- tea\n", "# T\n\nLikes:\n- gin\n", "# T\n\nLikes:\n- gin\n\nLikes:\n- tea\n"},
	})
}

func TestWordingClashes(t *testing.T) {
	assertClashes(t, "note.md", []clashing{
		{name: "the same word", base: "- on Monday\n- b\n", ours: "- on Friday\n- b\n- x\n", theirs: "- on Sunday\n- b\n- y\n", mine: "- on Friday\n- b\n- x\n- y\n", yours: "- on Sunday\n- b\n- x\n- y\n"},
		{name: "two rewrites", base: "- a\n- Monday\n", ours: "- a\n- Friday\n", theirs: "- a\n- Sunday\n"},
		{name: "two rewrites, and one adds", base: "- a\n- Monday\n", ours: "- a\n- Friday\n", theirs: "- a\n- Sunday\n- y\n", mine: "- a\n- Friday\n- y\n"},
		{name: "two rewrites, and both add", base: "- Monday\n", ours: "- Friday\n- x\n", theirs: "- Sunday\n- y\n", mine: "- Friday\n- x\n- y\n", yours: "- Sunday\n- y\n- x\n"},
		{name: "two rewrites of a paragraph", base: "# T\n\nOld\nwords.\n", ours: "# T\n\nOne\ntwo\nthree.\n", theirs: "# T\n\nFour.\n"},
		{name: "words that would make a new claim", base: "Ann lives in Oslo\n", ours: "Bob lives in Oslo\n", theirs: "Ann lives in Rome\n"},
		{name: "two endings", base: "- likes tea\n", ours: "- likes tea and gin\n", theirs: "- likes tea, not milk\n"},
		{name: "Chinese", base: "- 周一开会\n", ours: "- 周二开会\n", theirs: "- 周三开会\n"},
		{name: "an edit and a deletion", base: "- a\n- on Monday\n- c\n", ours: "- a\n- c\n- x\n", theirs: "- a\n- on Friday\n- c\n", yours: "- a\n- on Friday\n- c\n- x\n"},
		{name: "a tick and a deletion", base: "- [ ] a\n- [ ] b\n", ours: "- [ ] b\n", theirs: "- [x] a\n- [ ] b\n"},
		{name: "a tick and another task", base: "- [ ] call Ann\n", ours: "- [x] call Ann\n", theirs: "- [ ] sell the van\n"},
		{name: "done and cancelled", base: "- [ ] a\n", ours: "- [x] a\n", theirs: "- [-] a\n"},
		{name: "a child of a deleted item", base: "- a\n- b\n  - c\n", ours: "- a\n", theirs: "- a\n- b\n  - c\n  - d\n"},
		{name: "an edit in a deleted paragraph", base: "A.\n\nWe meet\non Monday\nat noon.\n", ours: "A.\n", theirs: "A.\n\nWe meet\non Friday\nat noon.\n"},
		{name: "a line added inside a deleted paragraph", base: "A.\n\nWe meet\nat noon.\n", ours: "A.\n", theirs: "A.\n\nWe meet\non Friday\nat noon.\n"},
		{name: "a footnote defined in two ways", base: "Text.\n", ours: "Text.\n\n[^1]: Ann\n", theirs: "Text.\n\n[^1]: Bob\n"},
	})
}

func entry(id int, text string) string {
	return fmt.Sprintf("- %s <!-- mem:1 id=%012x at=2026-03-10T09:30:00Z by=laptop -->\n", text, id)
}

func TestRememberedEntries(t *testing.T) {
	var first, second strings.Builder
	for i := range 50 {
		first.WriteString(entry(i, fmt.Sprint("fact a", i)))
		second.WriteString(entry(100+i, fmt.Sprint("fact b", i)))
	}
	a, b, title := first.String(), second.String(), "# Tea\n\n"
	old := entry(500, "likes tea")
	later := func(entry string) string { return strings.Replace(entry, "09:30", "09:31", 1) }
	assertMerges(t, "tea.md", []mergeable{
		{"both append", title + old, title + old + a, title + old + b, title + old + a + b},
		{"both create the topic", "", title + a, title + b, title + a + b},
		{"both add the same entry", title, title + old, title + later(old), title + later(old)},
		{"both make the same update", old, entry(500, "likes gin"), later(entry(500, "likes gin")), later(entry(500, "likes gin"))},
		{"both forget one and add another", title + old, title + entry(1, "likes ale"), title + entry(2, "likes gin"), title + entry(1, "likes ale") + entry(2, "likes gin")},
		{"both forget one and one adds another", title + old, title + entry(1, "likes ale"), "# Tea\n", title + entry(1, "likes ale")},
	})
	assertClashes(t, "tea.md", []clashing{
		{name: "both update one", base: old, ours: entry(500, "hates it") + entry(1, "x"), theirs: entry(500, "prefers gin"), yours: entry(500, "prefers gin") + entry(1, "x")},
	})
}

func TestPlaceholders(t *testing.T) {
	var cases []mergeable
	for _, line := range []string{"<!-- List the fixes here -->", "_(to be filled in by the agent)_", "- TBD", "[Add notes]", "...", "No open tasks.", "_Add notes here._", "TODO: fill this in", "待补充"} {
		cases = append(cases, mergeable{line, "## A\n" + line + "\n", "## A\n- buy tea\n", "## A\n- sell the van\n", "## A\n- buy tea\n- sell the van\n"})
	}
	cases = append(cases, mergeable{"a field", "- Pets: (none yet)\n", "- Pets: dog\n", "- Pets: cat\n", "- Pets: cat\n- Pets: dog\n"})
	assertMerges(t, "note.md", cases)
	assertClashes(t, "note.md", []clashing{
		{name: "a comment is edited", base: "<!-- runs: 1 -->\n", ours: "<!-- runs: 2 -->\n", theirs: "<!-- runs: 3 -->\n"},
		{name: "a remark is reworded", base: "(we meet Ann on Monday)\n", ours: "We meet Ann on Friday\n", theirs: "We meet Ann on Sunday\n"},
		{name: "a fact in brackets", base: "## Dose\n(5 mg)\n", ours: "## Dose\nTwice daily\n", theirs: "## Dose\nStop it\n"},
		{name: "a link", base: "- [[Oslo]]\n", ours: "- Rome\n", theirs: "- Bern\n"},
	})
}
