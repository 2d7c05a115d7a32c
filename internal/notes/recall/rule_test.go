package recall

import (
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
)

func TestAnOldConfirmationDoesNotAgeANewerWrite(t *testing.T) {
	now := time.Now()
	e := notes.Entry{Meta: notes.Meta{Time: now}}
	if got := weigh(e, []feedback.Vote{{Verdict: feedback.Helped, Time: now.AddDate(-2, 0, 0)}}, now).Freshness; got != 1 {
		t.Errorf("the freshness is %v", got)
	}
}
