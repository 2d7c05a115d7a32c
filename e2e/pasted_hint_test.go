package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestAHintForAnOddNameCanBePasted(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	const name = "-caf\xe9\n\u202e's.md"
	laptop.Write(name, "- Meets at one.\n")
	converge(laptop, desktop)
	laptop.Write(name, "- Meets at two.\n")
	laptop.Memory("sync").OK()
	desktop.Write(name, "- Meets at three.\n")
	for _, hint := range testkit.Decode[struct{ Error struct{ Next []string } }](stopsWith(desktop, 4, "conflict", "sync")).Error.Next {
		if strings.HasPrefix(hint, "git memory resolve") {
			desktop.Memory("sync").Exits(4).Says("hint: " + hint + "\n")
			desktop.Run("sh", "-c", hint).OK()
		}
	}
	converge(desktop, laptop, "Meets at three.")
}

func TestAHintKeepsTheFolderThatWasGivenWithC(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	then, untouched := desktop.Head(), laptop.Files()
	desktop.Write("new.md", "- Added since.\n")
	desktop.Commit("Add")
	there := "git memory -C " + desktop.Dir

	laptop.Memory("-C", desktop.Dir, "rollback", ".", "--to", "never").Exits(2).Says(there + " backups")
	done := laptop.Memory("-C", desktop.Dir, "rollback", ".", "--to", then).OK().Says("hint: " + there + " sync")
	pasteHint(laptop, done, there+" rollback").OK()
	wantFile(desktop, "new.md", "- Added since.\n")
	asJSON := testkit.Decode[rolledBack](laptop.Memory("-C", desktop.Dir, "rollback", ".", "--to", then, "--json").OK())
	laptop.Run("sh", "-c", asJSON.TakeBack).OK()
	wantFile(desktop, "new.md", "- Added since.\n")
	assertFiles(laptop, untouched)

	laptop.Memory("-C", ".", "rollback", ".", "--to", "never").Exits(2).Omits(" -C ")
	laptop.Memory("-C", desktop.Dir, "skill", "show").OK().Omits(there)
}
