package sideline

import "github.com/git-memory/git-memory/internal/git"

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
	tree, err := d.EmptyTree()
	if err != nil {
		return "", err
	}
	return d.CommitTree(tree, message, d.bot.Identity())
}

// Publish moves the branch and other refs in one step, unless someone else has moved one.
func (d *Draft) Publish(move Move, others ...git.RefUpdate) error {
	return d.memory.Adopt(d.Repo, append(others, git.RefUpdate{Ref: "HEAD", From: move.From, To: move.To})...)
}
