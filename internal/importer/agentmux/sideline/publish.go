package sideline

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
)

// Move takes the branch from one commit to another. From is "" before the first commit.
type Move struct{ From, To string }

// Join makes the merge of the branch and what was written, with the branch's
// own tree. When nothing was written, the branch stays where it is.
func (d *Draft) Join(message string) (Move, error) {
	head, err := d.memory.Head()
	if err != nil || len(d.tips) == 0 {
		return Move{head, head}, err
	}
	first := head
	if first == "" { // a side line must never become the branch's own
		if first, err = d.emptyCommit(); err != nil {
			return Move{}, err
		}
	}
	merge, err := d.CommitTree(first+"^{tree}", message, d.bot.Identity(), append([]string{first}, d.tips...)...)
	return Move{head, merge}, err
}

func (d *Draft) emptyCommit() (string, error) {
	message, err := d.memory.Message("Start the memory")
	if err != nil {
		return "", err
	}
	tree, err := d.Git("mktree").Input("").Line()
	if err != nil {
		return "", err
	}
	return d.CommitTree(tree, message, d.bot.Identity())
}

// Publish moves the branch, unless someone else has, and sets refs in the same
// transaction. The objects move in only once git holds the locks and the hooks
// have agreed, so a refusal leaves nothing behind.
func (d *Draft) Publish(move Move, refs map[string]string) error {
	var updates string
	if move.To != move.From {
		updates += fmt.Sprintf("update HEAD %s %s\n", move.To, cmp.Or(move.From, strings.Repeat("0", len(move.To))))
	}
	for name, id := range refs {
		updates += fmt.Sprintf("update %s %s\n", name, id)
	}
	input, feed, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	defer feed.Close()
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(objectsOf(d.Repo)) + `"`
	transaction := d.memory.Git("update-ref", "-m", "import: earlier history", "--stdin").
		Env("GIT_ALTERNATE_OBJECT_DIRECTORIES="+quoted, memory.CheckedEnv+"=1").Stdin(input)
	var failure error
	err = transaction.Stream(func(replies io.Reader) error {
		// The error stays outside, or Stream would kill git while it holds the
		// locks. Git aborts by itself when its input ends before "commit".
		failure = d.transact(updates, feed, replies)
		return feed.Close()
	})
	return cmp.Or(err, failure)
}

func (d *Draft) transact(updates string, feed io.Writer, replies io.Reader) error {
	ask := func(request, want string) error {
		if _, err := io.WriteString(feed, request); err != nil {
			return err
		}
		if got, _ := io.ReadAll(io.LimitReader(replies, int64(len(want)))); string(got) != want {
			return fmt.Errorf("git update-ref answered %q", got)
		}
		return nil
	}
	if err := ask("start\n"+updates+"prepare\n", "start: ok\nprepare: ok\n"); err != nil {
		return err
	}
	if err := moveObjects(d.Repo, d.memory.Repo); err != nil {
		return err
	}
	return ask("commit\n", "commit: ok\n")
}
