package recall

import (
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
)

func TestAnOldConfirmationDoesNotAgeANewerWrite(t *testing.T) {
	now := time.Now()
	e := notes.Entry{Meta: notes.Meta{Time: now}}
	if got := weigh(e, []vote{{Verdict: Helped, Time: now.AddDate(-2, 0, 0)}}, now).Freshness; got != 1 {
		t.Errorf("the freshness is %v", got)
	}
}
