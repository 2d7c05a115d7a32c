package remote

import (
	"encoding/json"
	"os"

	"github.com/git-memory/git-memory/internal/fault"
)

// Git stands between a command such as sync and the helper, and passes on no
// more than "failed". These variables are how the two talk past it.
const (
	// verdictEnv names the file that the helper leaves its Verdict in.
	verdictEnv = "GIT_MEMORY_VERDICT"
	// mayDeleteEnv carries the owner's yes to a mass deletion.
	mayDeleteEnv = "GIT_MEMORY_MAY_DELETE"
)

// Verdict is how a run of the helper ended.
type Verdict struct {
	Exit     int          `json:"exit"`
	Failure  *fault.Error `json:"failure"`
	Warnings []string     `json:"warnings"`
}

// Supervised reports whether a git-memory command started this helper. That
// command judges what it fetches, and reports the Verdict.
func Supervised() bool { return os.Getenv(verdictEnv) != "" }

// MayDeleteNotes reports whether the supervising command was given --yes.
func MayDeleteNotes() bool { return os.Getenv(mayDeleteEnv) != "" }

// Deliver hands the verdict to the supervising command.
func (v Verdict) Deliver() error {
	content, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(os.Getenv(verdictEnv), content, 0o600)
}

func readVerdict(path string) Verdict {
	var v Verdict
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &v) == nil && v.Failure != nil {
		v.Failure.Exit = v.Exit
	}
	return v
}
