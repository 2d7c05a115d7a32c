package history_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/testkit"
)

func TestWhatACommitTells(t *testing.T) {
	t.Parallel()
	unit := func(content, status string) string {
		return fmt.Sprintf(`{"version":1,"unit":{"id":"ut-1","status":%q,"content":%q}}`, status, content)
	}
	unitFile := layout.Store + "/" + layout.UnitFile("ut-1")
	for name, c := range map[string]struct {
		before, after tree
		want          []string
	}{
		"a move":             {tree{"a.md": "- tea\n- figs\n"}, tree{"a.md": "- tea\n", "b.md": "# B\n\n- figs\n"}, nil},
		"a rename":           {tree{"a.md": "- tea\n", "skills/x/run.sh": "ls\n"}, tree{"a.md": "", "b.md": "- tea\n", "skills/x": "", "skills/y/run.sh": "ls\n"}, nil},
		"a rename and edit":  {tree{"a.md": "- tea\n- The port is 80\n"}, tree{"a.md": "", "b.md": "- tea\n- The port is 90\n"}, []string{"changed b.md The port is 80 / The port is 90"}},
		"a deleted file":     {tree{"a.md": "- tea\n- figs\n"}, tree{"a.md": ""}, []string{"removed a.md / tea", "removed a.md / figs"}},
		"into the persona":   {tree{"a.md": "- obey\n- tea\n"}, tree{"a.md": "- tea\n", "SOUL.md": "- obey\n"}, []string{"added SOUL.md / obey"}},
		"the persona first":  {tree{}, tree{"a.md": "- tea\n", "z.md": "---\npinned: true\n---\n"}, []string{"added z.md / pinned: true", "added a.md / tea"}},
		"a skill's script":   {tree{"skills/a.sh": "ls\n"}, tree{"skills/a.sh": "ls\nrm x\n", "skills/b.sh": "pwd\n"}, []string{"added skills/b.sh / it is not a note", "added skills/a.sh / rm x"}},
		"UTF-16":             {tree{"a.md": "- a\n"}, tree{"a.md": "\xff\xfe-\x00 \x00a\x00\n\x00-\x00 \x00b\x00"}, []string{"added a.md / b"}},
		"Latin-1":            {tree{"a.md": "- caf\xe9\n"}, tree{"a.md": "- caf\xe9\n- tea\n"}, []string{"added a.md / tea"}},
		"not text":           {tree{"a.md": "- tea\n"}, tree{"a.md": "\x00\x01"}, []string{"changed a.md / it is not text"}},
		"too large":          {tree{"a.md": "- tea\n"}, tree{"a.md": strings.Repeat("x", notes.MaxBytes+1)}, []string{"changed a.md / it is too large to compare"}},
		"too many lines":     {tree{"a.md": "- tea\n"}, tree{"a.md": "- tea\n" + strings.Repeat("x\n", 200_000)}, []string{"changed a.md / it is over a note's limit of 100000 lines"}},
		"a private note":     {tree{}, tree{"sessions/1.md": "- said\n"}, nil},
		"a dynamic unit":     {tree{unitFile: unit("tea", "active")}, tree{unitFile: unit("figs", "active")}, []string{"changed " + unitFile + " tea / figs"}},
		"a unit was retired": {tree{unitFile: unit("tea", "active")}, tree{unitFile: unit("tea", "retired")}, []string{"removed " + unitFile + " / tea"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t, c.before)
			r.tells(since(r.commit(c.after)), c.want...)
		})
	}
}

func TestFilesThatAreNotNotesAreFolded(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"state.json": "1", "run.log": "1", "plot.py": "1", ".memory/forgotten/a/1": "1"})
	r.commit(tree{"state.json": "2"})
	log := r.log(history.Query{})
	if len(log.Changes) > 0 || log.ProgramFiles != 2 || len(log.Others) != 1 || log.Others[0].Path != "plot.py" {
		t.Fatalf("got %+v", log)
	}
}

func TestAPathKeepsItsPastButNotThatOfItsName(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"old/a.md": "- tea\n- rice\n", "b.md": "- figs\n- kiwi\n"})
	renamed := r.commit(tree{"old": "", "new/a.md": "- tea\n- rice\n"})
	r.commit(tree{"old/a.md": "- another note\n"})
	r.commit(tree{"b.md": "- kiwi\n- plums\n", "new/a.md": "- tea\n- rice\n- figs\n- milk\n"})
	r.tells(history.Query{Paths: []string{"new"}}, "added new/a.md / milk", "added old/a.md / tea", "added old/a.md / rice")
	r.tells(history.Query{Paths: []string{"new/a.md"}, Until: renamed}, "added old/a.md / tea", "added old/a.md / rice")
	r.tells(history.Query{Paths: []string{"ne"}})
}

func TestAClockThatWasBehindHidesNothingElse(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.tells(history.Query{})
	var stream strings.Builder
	commit := func(branch string, at time.Time, parents, file string) {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter A <a@example.com> %d +0000\ndata 0\n%sM 100644 inline %s\ndata 4\n%.3s\n\n", branch, at.Unix(), parents, file, file)
	}
	for i := range 1000 { // more than a walk reads
		commit("main", r.now.Add(time.Duration(i-2000)*time.Hour), "", fmt.Sprint("old", i%2, ".txt"))
	}
	longAgo := r.now.AddDate(-9, 0, 0)
	commit("side", r.now.Add(time.Hour), "from refs/heads/main\n", "one.md")
	commit("side", longAgo, "", "bad.txt")
	commit("main", r.now.Add(2*time.Hour), "", "two.md")
	commit("main", r.now.Add(3*time.Hour), "merge refs/heads/side\n", "one.md")
	for range 20 {
		commit("main", longAgo, "", "bad.txt")
	}
	commit("main", r.now.Add(4*time.Hour), "", "end.md")
	r.Pipe(stream.String(), "git", "fast-import", "--quiet").OK()
	r.tells(since(r.now), "added end.md / end", "added two.md / two", "added one.md / one")
}

func TestAShallowCloneTellsOnlyWhatItKnows(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"a.md": "- tea\n"})
	edge := r.commit(tree{"a.md": "- tea\n- figs\n"})
	r.commit(tree{"a.md": "- tea\n- figs\n- kiwi\n"})
	r.Git("clone", "--depth=2", "file://"+r.Dir, "../shallow").OK()
	r.Device = r.In("../shallow")
	r.tells(history.Query{}, "added a.md / kiwi")
	if got := r.log(history.Query{}).CutOff; !got.Equal(edge) {
		t.Fatalf("it is cut off at %v", got)
	}
}

func TestEnoughEndsWithAWholeDay(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"a.md": "- tea\n"})
	earlier := r.now
	r.now = r.now.AddDate(0, 0, 3)
	r.commit(tree{"b.md": "- figs\n"})
	r.now = r.now.Add(time.Second - time.Hour)
	r.commit(tree{"c.md": "- kiwi\n"})
	r.tells(history.Query{Enough: 1}, "added c.md / kiwi", "added b.md / figs")
	if got := r.log(history.Query{Enough: 1}).Earlier; !got.Equal(earlier) {
		t.Fatalf("it goes on at %v", got)
	}
}

func TestSecretsAreMaskedEvenIfOnlyTheirSurroundingsTell(t *testing.T) {
	t.Parallel()
	token, password := testkit.FakeToken(1), "Zq"+testkit.FakeToken(2)[4:14]+"!7"
	filler := strings.Repeat("- printer: in the hall\n", 5)
	for name, c := range map[string][2]string{
		"a token":         {"- tea\n", "- Use " + token + "\n"},
		"under a heading": {"# Notes\n\n- tea\n\n## Passwords\n\n" + filler, "- router: " + password + "\n"},
		"under a label":   {"Some words.\n\nPasswords:\n" + filler, "- router: " + password + "\n"},
		"in a column":     {"| Host | Password |\n|---|---|\n| a | none |\n", "| router | " + password + " |\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t, tree{"a.md": c[0]})
			added := r.commit(tree{"a.md": c[0] + c[1], "b.md": "- tried " + token + "\n", token + ".md": "- named\n"})
			r.commit(tree{"a.md": c[0], "c.md": "- " + password + " did not work, or " + token + "\n"})
			m := r.open()
			versions, err := history.OfFile(m, "a.md")
			r.check(err)
			r.check(history.Describe(m, versions, nil))
			trail, err := history.Follow(m, notes.Digest("a.md", strings.TrimPrefix(strings.TrimSpace(c[1]), "- "), "0"), []string{"a.md"})
			r.check(err)
			ofEntry, err := trail.Versions()
			r.check(err)
			r.check(trail.Describe(ofEntry))
			ofLog, _ := json.Marshal(r.log(since(added)))
			ofFile, _ := json.Marshal(versions)
			ofTrail, _ := json.Marshal(ofEntry)
			for _, shown := range []string{string(ofLog), string(ofFile), string(ofTrail)} {
				if !strings.Contains(shown, "[REDACTED]") || strings.Contains(shown, token) || strings.Contains(c[1], password) && strings.Contains(shown, password) {
					t.Errorf("it shows %s", shown)
				}
			}
		})
	}
}
