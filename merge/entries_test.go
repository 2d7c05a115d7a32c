package merge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// entryForms are ways to write an entry of several blocks. NAME and TIME tell two
// entries apart, VALUE is often the same, and all the rest is in every entry.
var entryForms = []string{
	"**NAME**\n\nAllergies:\n\n- VALUE",
	"**NAME**\n\nA friend from the club.\n\n**Allergies**\n- VALUE\n- dust",
	"NAME\n\nAllergies:\n- VALUE",
	"1. Call NAME\n2. Wait\n3. Buy VALUE",
	"**NAME**\n\nA friend.\n\n| k | v |\n|---|---|\n| food | VALUE |",
	"NAME is a friend.\n\nAllergies:\n\n- VALUE\n\nAsk again next year.",
	"---\n\n**2026-03-05 TIME** scan done\n\n**[picks]**\n\n- VALUE",
	"**TIME** checked on NAME\n\nNothing to report: VALUE.\n\n---",
	"Example:\n\n```sh\nmake NAME\n```\n\nIt prints:\n\n```\nVALUE\n```",
	"**Heartbeat**\n\n- all is well\n- saw NAME\n- ate VALUE",
	"Status update.\n\n- met NAME\n\n| food | ok |\n|---|---|\n| VALUE | no |",
	"- Meeting\n  - with NAME\n  - about VALUE",
	"- Name: NAME\n- Allergies: VALUE\n- Source: chat",
	"- TIME saw NAME\n- result: VALUE",
	"> [!note]\n> NAME\n>\n> VALUE",
	"<details>\n<summary>NAME</summary>\n\nVALUE\n\n</details>",
	"Who: NAME\nAllergies: VALUE\nUpdated: 2026-03-05",
	"## NAME\n\nAllergies:\n\n- VALUE\n\n### Notes\n\nNone.",
	"## TIME scan\n\n- saw NAME\n\n## Summary\n\n- VALUE",
	"**NAME**\n\nThis entry was written by the nightly job, which reads the calendar, the inbox and the feeds, " +
		"and says here what it has found. Do not edit it by hand, since it will be written again.\n\n- VALUE",
}

// entries writes count entries of one form, each later than the last.
func (a *author) entries(form string, count int) []string {
	written := make([]string, count)
	for i := range written {
		a.written++
		name := fmt.Sprintf("%c%s%c", 'A'+a.IntN(26), "eio"[a.IntN(3):], 'a'+a.written)
		clock, value := fmt.Sprintf("%02d:%02d", a.written, a.IntN(60)), []string{"nuts", "nuts", "eggs", "figs"}[a.IntN(4)]
		written[i] = strings.NewReplacer("NAME", name, "TIME", clock, "VALUE", value).Replace(form)
	}
	return written
}

// What a device added in one place stays together and in order, whatever lines it
// shares with the other device's addition, or with the entries around it. An addition
// that has arrived already is not added again.
func TestAdditionsStayWhole(t *testing.T) {
	for seed := range *rounds {
		a := newAuthor(seed)
		form := entryForms[a.IntN(len(entryForms))]
		// Under a heading that both added, a sentence that both begin with is taken for a template's.
		old, bothCreate := a.entries(form, a.IntN(5)), a.IntN(8) == 0 && !strings.HasPrefix(form, "Status update.")
		top, bottom := []string{"# People\n\nMet at the club.", "# People"}[a.IntN(2)], []string{"", "\n# Other\n\n- tea\n"}[a.IntN(2)]
		save := func(entries ...[]string) string {
			return strings.Join(append([]string{top}, slices.Concat(entries...)...), "\n\n") + "\n" + bottom
		}
		base := save(old)
		if bothCreate {
			old, base = nil, ""
		}
		at, pruned := []int{0, a.IntN(len(old) + 1), len(old), len(old)}[a.IntN(4)], 0
		var added [2][]string
		var sides [2]string
		for s := range 2 {
			kept := 0
			if at > 1 && a.IntN(4) == 0 {
				kept, pruned = 1, 1
			}
			added[s] = a.entries(form, 1+a.IntN(2))
			sides[s] = save(old[kept:at], added[s], old[at:])
		}
		merged, clean := checkLaws(t, "note.md", base, sides[0], sides[1])
		got := withoutBlankLines(merged)
		inOrder := func(first, second []string) bool {
			return got == withoutBlankLines(save(old[pruned:at], first, second, old[at:]))
		}
		if !clean || !inOrder(added[0], added[1]) && !inOrder(added[1], added[0]) {
			t.Fatalf("seed %d, clean %t\n  base %q\n  ours %q\ntheirs %q\nmerged %q", seed, clean, base, sides[0], sides[1], merged)
		}
		for _, side := range sides {
			if again := files("note.md", base, merged, side); withoutBlankLines(string(again.Text)) != got || len(again.Clashes) > 0 {
				t.Fatalf("seed %d: a side is merged a second time\n  base %q\n  side %q\nmerged %q\n again %q", seed, base, side, merged, again.Text)
			}
		}
	}
}

func withoutBlankLines(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return line == "" }), "\n")
}

func TestIdenticalAdditions(t *testing.T) {
	const ann = "**Ann**\n\nAllergies:\n\n- nuts\n"
	const report = "The backup of the staging database failed twice on Friday, because the disk was full of old logs. " +
		"We removed those, ran it again by hand, and it went through.\n"
	const dated = "Update (2026-03-05): " + report
	prose := func(lines ...string) string { return "# T\n\nOld.\n\n" + strings.Join(lines, "\n") }
	list := "- " + strings.ReplaceAll(report, ", ", "\n- ")
	assertMerges(t, "note.md", []mergeable{
		{"the same entry", "# T\n", "# T\n\n" + ann, "# T\n\n\n" + ann, "# T\n\n\n" + ann},
		{"other blank lines inside it", "# T\n", "# T\n\n" + ann, "# T\n\n**Ann**\nAllergies:\n- nuts\n", "# T\n\n" + ann},
		{"one side goes on", "# T\n", "# T\n\n" + ann, "# T\n\n" + ann + "- eggs\n", "# T\n\n" + ann + "- eggs\n"},
		{"one side adds another entry first", "# T\n", "# T\n\n" + ann, "# T\n\n**Bob**\n\n- tea\n\n" + ann, "# T\n\n**Bob**\n\n- tea\n\n" + ann},
		{"a fact is not taken for part of an entry", "# T\n", "# T\n\n" + ann, "# T\n\n- nuts\n", "# T\n\n- nuts\n\n" + ann},
		{"a long paragraph first", "# T\n\nOld.\n", prose(report, "B.\n"), prose(report, "A.\n"), prose(report, "A.\n", "B.\n")},
		{"a dated one among others", "# T\n\nOld.\n", prose("A.\n", dated, "B.\n"), prose("C.\n", dated, "D.\n"), prose("A.\n", "C.\n", dated, "B.\n", "D.\n")},
		{"a short entry first", "# T\n\nOld.\n", prose(ann, "**Cy**\n- c\n"), prose(ann, "**Bob**\n- b\n"), prose(ann, "**Bob**\n- b\n", "**Cy**\n- c\n")},
		{"a short one among others", "# T\n\nOld.\n", prose("A.\n", "Done.\n"), prose("B.\n", "Done.\n"), prose("A.\n", "Done.\n", "B.\n", "Done.\n")},
		{"inside a new section", "# T\n\nOld.\n", prose(report), prose("## New\n", report), prose("## New\n", report)},
		{"inside a new section elsewhere", "## A\n## B\n", "## A\n" + report + "## B\n", "## A\n## B\n## C\n" + report, "## A\n" + report + "## B\n## C\n" + report},
		{"below a heading that one side put in", "## A\n\nOld.\n", "## A\n\n### B\n\nOld.\n\nNew.\n", "## A\n\nOld.\n\nNew.\n\nMore.\n", "## A\n\n### B\n\nOld.\n\nNew.\n\nMore.\n"},
		{"an anchor goes with its heading", "# T\n", "# T\n\n<a id=b></a>\n## B\n", "# T\n\n<a id=a></a>\n## A\n", "# T\n\n<a id=a></a>\n## A\n\n<a id=b></a>\n## B\n"},
		{"a template", "", "# T\n\nOne fact a line.\n\n- y\n- same\n", "# T\n\nOne fact a line.\n\n- same\n- x\n", "# T\n\nOne fact a line.\n\n- y\n- same\n- x\n"},
		{"two copies of a list", "", "**Log**\n" + list + "- y\n", "**Log**\n" + list + "- x\n", "**Log**\n" + list + "- x\n- y\n"},
		{"two copies with one other value", "", "- Name: Ann\n- Zone: UTC\n- Pets: no\n", "- Name: Ann\n- Zone: CET\n- Pets: no\n", "- Name: Ann\n- Zone: CET\n- Zone: UTC\n- Pets: no\n"},
		{"two copies with other fields", "", "- Owner: Bob\n" + list, "- Owner: Ann\n" + list, "- Owner: Ann\n- Owner: Bob\n" + list},
	})
}

func TestSharedLinesAreNoAnchors(t *testing.T) {
	const ann, bob = "**Ann**\n- a\n", "\n**Bob**\n- b\n"
	script := "\n```\n" + strings.Repeat("run the same long command here\n", 25) + "```\n"
	report := "\n" + strings.Repeat("The same long sentence. ", 8) + "\n"
	whole := func(name, base, first, second string) mergeable {
		return mergeable{name, base, base + second, base + first, base + first + second}
	}
	assertMerges(t, "note.md", []mergeable{
		{"one line for two people", ann + bob, ann + "- vegan\n" + bob, ann + bob + "- vegan\n", ann + "- vegan\n" + bob + "- vegan\n"},
		{"an item for the last person, and a new one", ann, ann + "- x\n" + bob, ann + "- y\n\n**Cy**\n- c\n", ann + "- x\n- y\n" + bob + "\n**Cy**\n- c\n"},
		{"an item, and an item with a remark", "- a\n", "- a\n- x\n\nWhy.\n", "- a\n- y\n", "- a\n- y\n- x\n\nWhy.\n"},
		{"entries that touch the text above", "09:00 up\n", "09:00 up\n10:00 Deploy\n- failed\n", "09:00 up\n11:00 Backup\n- ok\n", "09:00 up\n10:00 Deploy\n- failed\n\n11:00 Backup\n- ok\n"},
		{"dated items with a paragraph", "- 08:00 up\n", "- 08:00 up\n- 09:00 Deploy\n\nIt failed.\n", "- 08:00 up\n- 10:00 Backup\n\nIt worked.\n", "- 08:00 up\n- 09:00 Deploy\n\nIt failed.\n\n- 10:00 Backup\n\nIt worked.\n"},
		{"items with a field below", "- a\n", "- a\n- Ann\n\nFood: nuts\n", "- a\n- Bob\n\nFood: milk\n", "- a\n- Ann\n\nFood: nuts\n\n- Bob\n\nFood: milk\n"},
		whole("a heading as the label", "# P\n", "\n## Ann\n\n## Allergies\n\n- nuts\n", "\n## Bob\n\n## Allergies\n\n- milk\n"),
		whole("a summary of each", "# Log\n", "\n## Backup\n- ran\n\n## Summary\n- fine\n", "\n## Deploy\n- ran\n\n## Summary\n- failed\n"),
		whole("a long script", "# R\n", "\nProd:\n"+script, "\nStaging:\n"+script),
		whole("a long sentence", "# R\n", "\nProd\n"+report+"\nIt failed.\n", "\nStaging\n"+report+"\nIt worked.\n"),
		whole("a field under a name", "# P\n", "- Ann\n- City: Oslo\n", "- Bob\n- City: Oslo\n"),
		whole("a field above a name", "# P\n", "- Type: person\n- Name: Ann\n", "- Type: person\n- Name: Bob\n"),
	})
	assertMerges(t, "people.txt", []mergeable{
		whole("a label", "x\n", "Ann\nAllergies:\nnuts\n", "Bob\nAllergies:\nmilk\n"),
		{"only the blank lines differ", "x\n", "x\n\nsame\n", "x\nsame\n\n", "x\n\nsame\n"},
	})
	assertMerges(t, "run.json", []mergeable{
		{"a flag", `["run"]`, `["run","-e","B=2"]`, `["run","-e","A=1"]`, `["run","-e","A=1","-e","B=2"]`},
		{"an answer", `[1]`, `[1,{"q":"b"},{"r":"ok"}]`, `[1,{"q":"a"},{"r":"ok"}]`, `[1,{"q":"a"},{"r":"ok"},{"q":"b"},{"r":"ok"}]`},
	})
	assertClashes(t, "note.md", []clashing{
		{name: "an item for a deleted person", base: ann + bob, ours: ann, theirs: ann + bob + "- milk\n"},
		{name: "an item for a replaced person", base: ann, ours: "**Cy**\n- c\n", theirs: ann + "- milk\n", yours: ann + "- milk\n\n**Cy**\n- c\n"},
	})
}

func TestNamedEntries(t *testing.T) {
	people := func(names ...string) string {
		var text strings.Builder
		for _, name := range names {
			fmt.Fprintf(&text, "\n%s\n\nAllergies:\n- %s's nuts\n", name, strings.ToLower(name[1:]))
		}
		return "# P\n" + text.String()
	}
	scan := func(clock string) string { return "\n---\n\n**" + clock + "** scan\n\nResult:\n- fine\n" }
	friend := func(name, food string) string {
		return "\n**" + name + "**\n\nA friend.\n\n### Allergies\n- " + food + "\n"
	}
	table := func(name string) string { return "\n| k | v |\n|---|---|\n| name | " + name + " |\n| city | Oslo |\n" }
	ann, annBob := people("Ann"), people("Ann", "Bob")
	assertMerges(t, "note.md", []mergeable{
		{"the same first person", "", people("Ann", "Cy"), annBob, people("Ann", "Bob", "Cy")},
		{"the same people among others", ann, people("Ann", "Bob", "Cy", "Di"), people("Ann", "Bob", "Di"), people("Ann", "Bob", "Cy", "Di")},
		{"the same person in the place of another", ann, annBob, people("Bob"), people("Bob")},
		{"an item, and a person before a deleted one", annBob, people("Ann", "Cy", "Bob"), ann + "- soy\n", ann + "- soy\n" + people("Cy")[len("# P\n"):]},
		{"all are replaced, and one is put between them", annBob, people("Jo"), people("Ann", "Cy", "Bob"), people("Jo", "Cy")},
		{"a name and its only line are edited", "**Ann**\n- tea is fine, and the rent is due\n", "**Ann Lee**\n- gin is fine, and the rent is due\n", "**Ann**\n- tea is fine, and the rent is paid\n", "**Ann Lee**\n- gin is fine, and the rent is paid\n"},
		{"a field, and a person", ann, annBob, ann + "\nPhone:\n- 123\n", ann + "\nPhone:\n- 123\n" + people("Bob")[len("# P\n"):]},
		{"the same last log entry", "# L\n", "# L\n" + scan("10:00") + scan("12:00"), "# L\n" + scan("11:00") + scan("12:00"), "# L\n" + scan("10:00") + scan("11:00") + scan("12:00")},
		{"a subheading in each", "# P\n", "# P\n" + friend("Cy", "figs"), "# P\n" + friend("Bob", "nuts"), "# P\n" + friend("Bob", "nuts") + friend("Cy", "figs")},
		{"a table for each", "# P\n", "# P\n" + table("Cy"), "# P\n" + table("Bob"), "# P\n" + table("Bob") + table("Cy")},
		{"a rule stays a rule", "Called.\n", "Called.\n---\nPaid.\n", "Called.\n\nHe is away\n", "Called.\n\nHe is away\n\n---\nPaid.\n"},
	})
	assertClashes(t, "note.md", []clashing{
		{name: "an item for a person whom another replaced", base: annBob, ours: people("Ann", "Cy"), theirs: annBob + "- soy\n", yours: annBob + "- soy\n" + people("Cy")[len("# P\n"):]},
	})
}
