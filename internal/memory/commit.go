package memory

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
)

// CheckedEnv tells our hooks that the git-memory command above them has made
// their checks and will give their report. The owner's own hooks still run.
const CheckedEnv = "GIT_MEMORY_CHECKED"

// Trailer is a "Key: value" line at the end of a commit message.
type Trailer struct{ Key, Value string }

// Message ends text with the trailers, and one that names this device.
func (m *Memory) Message(text string, trailers ...Trailer) (string, error) {
	device, err := m.Device()
	if err != nil {
		return "", err
	}
	var message strings.Builder
	message.WriteString(strings.TrimSpace(strings.ReplaceAll(text, "\x00", "")) + "\n\n")
	for _, trailer := range append(trailers[:len(trailers):len(trailers)], Trailer{"Device", device}) {
		fmt.Fprintf(&message, "%s: %s\n", trailer.Key, OneLine(trailer.Value))
	}
	return message.String(), err
}

// AsBot prepares a git command that commits as the bot. It signs only with a
// key that was set in this repo: the owner's key is not the bot's.
func (m *Memory) AsBot(args ...string) (*git.Cmd, error) {
	bot, err := m.Bot()
	if err != nil {
		return nil, err
	}
	config, err := m.Config()
	if err != nil {
		return nil, err
	}
	if config.Local().Get("user.signingkey") == "" {
		args = append([]string{"-c", "commit.gpgsign=false"}, args...)
	}
	return m.Git(args...).Env(bot.Identity()...).Env("GIT_EDITOR=true"), nil
}

// CommitPaths commits these files of the work tree and nothing else, through
// the hooks. It passes over those that are local. The caller holds the lock.
func (m *Memory) CommitPaths(paths []string, subject string, trailers ...Trailer) error {
	if err := m.RequireSettled(); err != nil {
		return err
	}
	local, err := m.Local()
	if err != nil {
		return err
	}
	if paths = slices.DeleteFunc(slices.Clone(paths), local.Has); len(paths) == 0 {
		return nil
	}
	message, err := m.Message(OneLine(subject), trailers...)
	if err != nil {
		return err
	}
	if err := m.introduce(paths); err != nil {
		return err
	}
	args := []string{"commit", "--quiet", "--cleanup=whitespace", "--file=-", "--only", "--"}
	for _, path := range paths {
		// Git takes a file that has become a folder for a submodule. The files inside replace it anyway.
		if info, err := os.Lstat(m.Path(path)); err != nil || !info.IsDir() ||
			!slices.ContainsFunc(paths, func(other string) bool { return strings.HasPrefix(other, path+"/") }) {
			args = append(args, git.Literal(path))
		}
	}
	commit, err := m.AsBot(args...)
	if err != nil {
		return err
	}
	return explainCommit(commit.Input(message).Run())
}

// introduce makes the paths known to the index, as `commit --only` requires. That
// rewrites the whole index, so it is skipped when all are edits of committed files.
func (m *Memory) introduce(paths []string) error {
	head, err := m.Head()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(paths, func(path string) bool {
		committed, _ := m.Objects.Lookup(head, path)
		info, err := os.Lstat(m.Path(path))
		return !committed.Exists() || err != nil || info.IsDir()
	}) {
		return nil
	}
	return m.Git("update-index", "--add", "--remove", "-z", "--stdin").Input(strings.Join(paths, "\x00") + "\x00").Run()
}

// CommitIndex commits what is staged. The caller holds the lock, and has had
// the guard check the index and the message.
func (m *Memory) CommitIndex(text string) error {
	message, err := m.Message(text)
	if err != nil {
		return err
	}
	commit, err := m.AsBot("commit", "--quiet", "--cleanup=whitespace", "--file=-")
	if err != nil {
		return err
	}
	return explainCommit(commit.Env(CheckedEnv + "=1").Input(message).Run())
}

// explainCommit passes on the words of a hook that said no.
func explainCommit(err error) error {
	_, said, found := strings.Cut(git.Stderr(err), "refused: ")
	if !found {
		return err
	}
	words, hints, _ := strings.Cut(said, "\nhint: ")
	refusal := fault.Refused("commit_refused", words)
	if hints == "" {
		return refusal
	}
	return refusal.Hint(strings.Split(hints, "\nhint: ")...)
}

// RequireSettled fails while a merge or a rebase is half done.
func (m *Memory) RequireSettled() error {
	switch {
	case m.Merging():
		return fault.Decide("conflict", "a merge is waiting for the owner's decision").Hint("git memory review")
	case m.Rebasing(), m.Picking():
		return fault.Decide("half_done", "a rebase, cherry-pick or revert is half done").
			Reassure("your notes are safe in git; doctor backs up the folder and takes that step back").
			Hint("git memory doctor --fix")
	}
	return nil
}

// Picking reports whether a cherry-pick or a revert is half done.
func (m *Memory) Picking() bool {
	if !m.HasFile("reftable") {
		return m.HasFile("CHERRY_PICK_HEAD") || m.HasFile("REVERT_HEAD")
	}
	pick, _ := m.Objects.Resolve("CHERRY_PICK_HEAD")
	revert, _ := m.Objects.Resolve("REVERT_HEAD")
	return pick != "" || revert != ""
}
