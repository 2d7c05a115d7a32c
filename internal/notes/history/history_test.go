package history_test

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/history"
)

func (r *repo) versionsOf(path string) (told []string) {
	r.T.Helper()
	m := r.open()
	versions, err := history.OfFile(m, path)
	r.check(err)
	r.check(history.Describe(m, versions, nil))
	for _, v := range versions {
		var edits []string
		for _, edit := range v.Changes {
			edits = append(edits, brief(edit))
		}
		line := strings.TrimSuffix(strings.TrimSuffix(v.Path+" < "+v.RenamedFrom, " < ")+" > "+v.RenamedTo, " > ")
		told = append(told, strings.TrimSuffix(line+": "+strings.Join(edits, "; "), ": "))
	}
	return told
}

func (r *repo) wordingsOf(path, text string) (told []string) {
	r.T.Helper()
	trail, err := history.Follow(r.open(), notes.Digest(path, text, "0"), []string{path})
	r.check(err)
	versions, err := trail.Versions()
	r.check(err)
	r.check(trail.Describe(versions))
	for _, v := range versions {
		told = append(told, v.Path+" "+v.Old+" / "+v.Text)
	}
	return told
}

func TestAFileIsFollowedThroughRenames(t *testing.T) {
	t.Parallel()
	const note = "- Ana drinks oolong tea every morning\n"
	r := newRepo(t, tree{"a.md": note})
	r.commit(tree{"a.md": "", "b.md": note + "- figs\n"})
	r.commit(tree{"a.md": "- another note\n"})
	r.commit(tree{"b.md": "", "c.md": note + "- figs\n"})
	first := "a.md: added a.md / Ana drinks oolong tea every morning"
	r.same(r.versionsOf("c.md"), []string{"c.md < b.md", "b.md < a.md: added b.md / figs", first})
	r.commit(tree{"c.md": "", "b.md": note + "- figs\n"})
	r.same(r.versionsOf("c.md"), []string{"c.md > b.md", "c.md < b.md", "b.md < a.md: added b.md / figs", first})
	r.same(r.versionsOf("b.md"), []string{"b.md < c.md", "c.md < b.md", "b.md < a.md: added b.md / figs", first})
}

func TestAScriptsHistoryIsToldByLine(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"run.sh": "cd /srv\nsleep 5\n"})
	r.commit(tree{"run.sh": "cd /srv\nsleep 9\n", "a.md": "- tea\n"})
	r.same(r.versionsOf("run.sh"), []string{"run.sh: changed run.sh sleep 5 / sleep 9", "run.sh: added run.sh / it is not a note"})
}

func TestAHandWrittenLineIsFollowedThroughRewordingsAndMoves(t *testing.T) {
	t.Parallel()
	const sibling = "- Reports run at 02:00\n"
	r := newRepo(t, tree{"a.md": "- Bees like clover\n" + sibling})
	r.commit(tree{"a.md": "- Backups run at 02:00\n" + sibling})
	r.commit(tree{"a.md": "- Backups run at 03:00\n- Reports run at 05:00\n"})
	r.commit(tree{"a.md": "- Reports run at 05:00\n", "ops.md": "- Backups run at 03:00\n"})
	r.commit(tree{"ops.md": "", "z/ops.md": "- Backups run nightly at 03:00\n"})
	r.commit(tree{"z/ops.md": "- tea\n- Backups run nightly at 03:00\n"})
	want := []string{
		"z/ops.md Backups run at 03:00 / Backups run nightly at 03:00",
		"a.md Backups run at 02:00 / Backups run at 03:00",
		"a.md  / Backups run at 02:00",
	}
	r.same(r.wordingsOf("z/ops.md", "Backups run nightly at 03:00"), want)
	r.Write("z/ops.md", "- tea\n- Backups run nightly at 04:00\n")
	r.same(r.wordingsOf("z/ops.md", "Backups run nightly at 04:00"), want)
}

func TestALineThatGoesBackToItsOldWording(t *testing.T) {
	t.Parallel()
	r := newRepo(t, tree{"a.md": "- The port is 80\n"})
	r.commit(tree{"a.md": "- The port is 90\n"})
	r.commit(tree{"a.md": "- The port is 80\n"})
	r.same(r.wordingsOf("a.md", "The port is 80"), []string{"a.md The port is 90 / The port is 80", "a.md The port is 80 / The port is 90", "a.md  / The port is 80"})
}
