package rival_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes/rival"
	"github.com/git-memory/git-memory/internal/testkit"
)

// find takes a merged note in which "<" marks a line that ours added, and ">" one of theirs.
// It checks that the sides can be swapped.
func find(t testing.TB, path, marked string) []rival.Pair {
	t.Helper()
	var base, ours, theirs, merged []byte
	for line := range strings.Lines(marked + "\n") {
		switch line[0] {
		case '<':
			ours, merged = append(ours, line[1:]...), append(merged, line[1:]...)
		case '>':
			theirs, merged = append(theirs, line[1:]...), append(merged, line[1:]...)
		default:
			base, ours, theirs, merged = append(base, line...), append(ours, line...), append(theirs, line...), append(merged, line...)
		}
	}
	pairs := rival.Find(path, base, ours, theirs, merged)
	if swapped := rival.Find(path, base, theirs, ours, merged); !slices.Equal(pairs, swapped) {
		t.Errorf("one side finds %v, and the other %v", pairs, swapped)
	}
	return pairs
}

func TestLinesThatDisagree(t *testing.T) {
	for _, c := range [][2]string{
		{"Deploy on Monday", "Deploy on Friday"},
		{"Deploy on Monday.", "deploy on Friday (says Ann)"},
		{"Lives in Rome", "Lives in Oslo"},
		{"Lives in New York", "Lives in Oslo"},
		{"Ann lives in Rome with her cat", "Ann lives in Oslo with her cat"},
		{"Ann drives a Volvo", "Ann drives a Saab"},
		{"Port: 8080", "Port: 9090"},
		{"PORT=8080", "PORT=9090"},
		{"**Editor:** vim", "**Editor:** VS Code"},
		{"Backups: yes", "Backups: no"},
		{"Timezone: CET (since the move to Rome)", "Timezone: EST"},
		{"Note: the office closes at 5pm", "Note: the office closes at 6pm"},
		{"timezone is UTC+1", "timezone is UTC+2"},
		{"Favourite colour is blue", "Favourite colour is green"},
		{"Prefers tabs", "Prefers spaces"},
		{"User prefers dark mode", "User prefers light mode"},
		{"Use pnpm for installs", "Use yarn for installs"},
		{"The standup is on Monday at 9am", "The standup is on Friday at 10am"},
		{"Release on March 3", "Release on April 14"},
		{"Ann has 2 children", "Ann has 3 children"},
		{"The rent is due 2026-03-01", "The rent is due 2026-03-05"},
		{"[ ] Renew the visa by Monday", "[ ] Renew the visa by Friday"},
		{"likes coffee", "does not like coffee"},
		{"Ann is vegan", "Ann isn't vegan"},
		{"Ann has a car", "Ann doesn't have a car"},
		{"Always squash commits", "Never squash commits"},
		{"周一部署", "周五部署"},
		{"用户住在北京", "用户住在上海"},
		{"端口：8080", "端口：9090"},
		{"最喜欢的颜色是蓝色", "最喜欢的颜色是绿色"},
		{"用户喜欢咖啡", "用户不喜欢咖啡"},
		{"Wohnt in Rom", "Wohnt in Oslo"},
	} {
		for _, bullet := range []string{"", "- ", "1. "} {
			want := []rival.Pair{{Path: "a.md", Line: 3, Text: c[0], OtherLine: 4, OtherText: c[1]}}
			if got := find(t, "a.md", "# Title\n\n<"+bullet+c[0]+"\n>"+bullet+c[1]); !slices.Equal(got, want) {
				t.Errorf("%q after %q gives %v", c, bullet, got)
			}
		}
	}
}

func TestLinesThatBothHold(t *testing.T) {
	for _, c := range [][2]string{
		{"tea", "rice"},
		{"Deploy on Monday", "deploy on Monday."},
		{"Deploy on Monday", "Deploy on Monday at noon"},
		{"Never deploy on Monday", "Never deploy on Friday"},
		{"Ann lives in Rome", "Bob lives in Rome"},
		{"Ann lives in Rome", "Ann works at Fiat"},
		{"Ann: lives in Rome", "Ann: likes tea"},
		{"The API port is 80", "The web port is 80"},
		{"Server 1 is down", "Server 2 is down"},
		{"Server 1 runs Debian", "Server 2 runs Debian"},
		{"Port: 8080", "Host: 9090"},
		{"Monday: gym", "Friday: gym"},
		{"Likes tea", "Likes rice"},
		{"Ann is allergic to nuts", "Ann is allergic to eggs"},
		{"Buy milk", "Buy eggs"},
		{"Note: call Ann", "Note: pay rent"},
		{"[ ] Send the draft to Ann", "[ ] Send the draft to Bob"},
		{"09:30 backup ran in 5s", "10:30 backup ran in 6s"},
		{"[2026-03-01 09:30] status is ok", "[2026-03-01 09:30] status is late"},
		{"March 3: status is ok", "March 4: status is ok"},
		{"Heartbeat ok at 2026-03-01T09:30:00Z", "Heartbeat ok at 2026-03-01T10:30:00Z"},
		{"Fixed a crash in 1.2", "Fixed a crash in 1.3"},
		{"Faster start (#12)", "Faster start (#13)"},
		{"Follow up on issue 12", "Follow up on issue 13"},
		{"v1.2: faster start", "v1.3: faster start"},
		{"fix: typo", "fix: crash"},
		{"用户喜欢喝茶", "用户喜欢跑步"},
	} {
		if got := find(t, "a.md", "# Title\n\n<- "+c[0]+"\n>- "+c[1]); got != nil {
			t.Errorf("%q gives %v", c, got)
		}
	}
}

func TestWhereLinesStand(t *testing.T) {
	const marker = " <!-- mem:1 id=%012d at=2026-03-10T09:30:00Z by=laptop%s -->"
	remembered := func(fields string) (string, string) {
		return fmt.Sprintf(marker, 1, fields), fmt.Sprintf(marker, 2, fields)
	}
	first, second := remembered("")
	event, eventToo := remembered(" kind=event")
	for name, c := range map[string]struct {
		note string
		want []int
	}{
		"both ends of a list":      {"<- Port: 8080\n- tea\n- rice\n>- Port: 9090", []int{1, 4}},
		"both ends of a note":      {"# Me\n\n<Lives in Rome\n<\nSome words.\n\n- tea\n\nMore words.\n>\n>Lives in Oslo", []int{3, 11}},
		"two sections":             {"## Work\n- a\n<- Deploy on Monday\n## Team\n- b\n>- Deploy on Friday", []int{3, 6}},
		"a general section":        {"## Server\n- a\n<- Port: 8080\n## Notes\n- b\n>- Port: 9090", []int{3, 6}},
		"one person":               {"## Ann\n- Lives in Rome\n## Bob\n<- Lives in Rome\n>- Lives in Oslo", []int{4, 5}},
		"among other additions":    {"<- a cat\n<- Port: 8080\n<- Host: a\n>- Port: 9090\n>- a dog", []int{2, 4}},
		"below frontmatter":        {"---\ntitle: t\n---\n<Port: 8080\r\n>Port: 9090\r", []int{4, 5}},
		"a table":                  {"| who | city | age |\n|---|---|---|\n<| Ann | Rome | 30 |\n>| Ann | Oslo | 31 |\n>| Bob | Rome | 30 |", []int{3, 4}},
		"Hermes entries":           {"Likes tea.\n<§\n<User lives in Rome.\n>§\n>User lives in Oslo.", []int{3, 5}},
		"remembered entries":       {"<- Deploy on Monday" + first + "\n>- Deploy on Friday" + second, []int{1, 2}},
		"one fact, two markers":    {"<- Deploy on Monday" + first + "\n>- Deploy on Monday" + second, nil},
		"two events":               {"<- Deploy on Monday" + event + "\n>- Deploy on Friday" + eventToo, nil},
		"one side's two lines":     {"<- Deploy on Monday\n<- Deploy on Friday\n>- tea", nil},
		"an old line":              {"- Deploy on Monday\n<- Deploy on Friday\n>- tea", nil},
		"two people":               {"## Ann\n- a\n<- Lives in Rome\n## Bob\n- b\n>- Lives in Oslo", nil},
		"two new jobs":             {"<## Backup\n<Status: ok\n<The run took 5s\n>## Deploy\n>Status: failed\n>The run took 9s", nil},
		"two parent items":         {"<- backup\n<  - Status: ok\n>- deploy\n>  - Status: failed", nil},
		"two bold names":           {"<**Ann**\n<\n<Allergies: nuts\n<\n>**Bob**\n>\n>Allergies: eggs", nil},
		"two labelled lists":       {"<Ann\n<\n<Allergies:\n<- Worst: nuts\n<\n>Bob\n>\n>Allergies:\n>- Worst: eggs", nil},
		"two plain titles":         {"<The backup job\n<Status: ok\n<\n>The deploy job\n>Status: failed", nil},
		"two records":              {"<- Name: Ann\n<- Age: 30\n>- Name: Bob\n>- Age: 40", nil},
		"two log entries":          {"<[09:00] check\n<The disk is at 70%\n>[10:00] check\n>The disk is at 80%", nil},
		"two days":                 {"## 2026-03-01\n- a\n<- The disk is at 70%\n## 2026-03-02\n- b\n>- The disk is at 80%", nil},
		"a log's repeated heading": {"## Run\nNo status\n<## Run\n<Status: late\n>## Run\n>Status: failed", nil},
		"a list of such lines":     {"- Works on Linux\n<- Works on macOS\n>- Works on Windows", nil},
		"a table that logs":        {"| day | what |\n|---|---|\n<| 2026-03-01 | ran |\n>| 2026-03-01 | swam |", nil},
		"two tables":               {"| who | city |\n|---|---|\n<| Ann | Rome |\n\n| who | pet |\n|---|---|\n>| Ann | cat |", nil},
		"fenced code":              {"```\n<port: 8080\n>port: 9090\n```", nil},
		"indented code":            {"Run:\n\n<    port = 8080\n>    port = 9090", nil},
	} {
		var got []int
		for _, p := range find(t, "a.md", c.note) {
			got = append(got, p.Line, p.OtherLine)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the lines are %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlyProseHasRivals(t *testing.T) {
	for path, want := range map[string]int{"a.md": 1, "a.txt": 1, "a.yaml": 0, "a.py": 0, "a.log": 0, "a.csv": 0} {
		if got := find(t, path, "<port: 8080\n>port: 9090"); len(got) != want {
			t.Errorf("%s gives %v", path, got)
		}
	}
}

func TestALineThatTheMergeDroppedIsNoRival(t *testing.T) {
	ours, theirs := []byte("Deploy on Monday\n"), []byte("Deploy on Friday\n")
	if got := rival.Find("a.md", []byte("Deploy on Sunday\n"), ours, theirs, ours); got != nil {
		t.Errorf("found %v", got)
	}
}

func TestSecretsAreNotQuoted(t *testing.T) {
	for note, values := range map[string][2]string{
		"<- the token is %s\n>- the token is %s":                         {testkit.FakeToken(1), testkit.FakeToken(2)},
		"| site | password |\n|---|---|\n<| shop | %s |\n>| shop | %s |": {"k9" + "#Tz4", "m3" + "!Qx7"},
	} {
		pairs := find(t, "a.md", fmt.Sprintf(note, values[0], values[1]))
		if said := fmt.Sprint(pairs); len(pairs) != 1 || strings.Contains(said, values[0]) || strings.Contains(said, values[1]) {
			t.Errorf("%q gives %d pairs, or shows a secret", note, len(pairs))
		}
	}
}

// hosts is a note to which each side added a port for so many hosts.
func hosts(n int) string {
	var ours, theirs strings.Builder
	for i := range n {
		fmt.Fprintf(&ours, "<- The port of host-%d is 80\n", i)
		fmt.Fprintf(&theirs, ">- The port of host-%d is 90\n", i)
	}
	return ours.String() + theirs.String()
}

func TestManyRivalsAreCutShort(t *testing.T) {
	pairs := find(t, "a.md", hosts(2000))
	if len(pairs) != 20 || pairs[0].Line != 1 || pairs[0].OtherLine != 2001 {
		t.Fatalf("found %v", pairs)
	}
	if warnings := rival.Warnings(pairs, ""); len(warnings) != 6 || !strings.Contains(warnings[5], fmt.Sprintf("a.md:%d ", pairs[19].Line)) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for note := hosts(n); b.Loop(); {
				find(b, "a.md", note)
			}
		})
	}
}

func FuzzFind(f *testing.F) {
	f.Add("# T\n<- Port: 1\n>- Port: 2\n| a |\n<**Ann**\n>[ ] 周一：\n```")
	f.Fuzz(func(t *testing.T, note string) {
		for _, p := range find(t, "a.md", note) {
			if p.Line < 1 || p.OtherLine <= p.Line || p.OtherLine > strings.Count(note, "\n")+1 {
				t.Errorf("found %v", p)
			}
		}
	})
}
