package notebook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A Request is something to remember. An update keeps what it leaves empty.
type Request struct {
	Text    string
	Kind    string
	Scope   string
	Key     string
	Source  string
	Expires string // a date, a time, a span such as "30d", or "never"

	Topic string // a name, or the path of a note
	When  string // the index's trigger for the topic

	Supersedes string // the entry to replace, however unlike
	New        bool   // replace nothing, however alike
	Quoted     bool   // the text has to quote what looks like an injection
}

// tidied returns the request in the form that is stored, or why it cannot be.
func (r Request) tidied(limit int64) (Request, error) {
	const longestField = 500
	bad := func(code, problem string) (Request, error) {
		return r, fault.Usage(code, problem).Reassure("nothing was written").Hint("git memory remember -h")
	}
	if int64(len(r.Text)) > limit {
		return bad("too_large", fmt.Sprintf("the text is longer than the %d bytes that the policy's note_bytes allows", limit))
	}
	r.Text = notes.Tidy(r.Text)
	fields := []string{r.Key, r.Source, r.Topic, r.When}
	switch all := r.Text + strings.Join(fields, " "); {
	case !utf8.ValidString(all) || strings.Contains(all, "\x00"):
		return bad("not_text", "the input is not UTF-8 text")
	case r.Text == "" || r.Key == "" && len(terms.Words(r.Text)) == 0:
		return bad("empty", "there are no words to remember")
	case slices.ContainsFunc(fields, func(field string) bool { return len(field) > longestField }):
		return bad("too_large", fmt.Sprintf("a key, source, topic or trigger may have %d bytes", longestField))
	case r.Key != memory.OneLine(r.Key):
		return bad("usage", "a key has to be one line, with no space at either end and no two in a row")
	case r.Kind != "" && !slices.Contains(notes.Kinds(), r.Kind):
		return bad("usage", "--kind is one of "+strings.Join(notes.Kinds(), ", "))
	case r.New && (r.Supersedes != "" || r.Key != ""):
		return bad("usage", "--new replaces nothing, so it cannot go with --supersedes or --key")
	case r.When != "" && r.Topic == "":
		return bad("usage", "--when says when to open a topic file, so it needs --topic")
	case r.Scope == notes.Session && r.Topic != "":
		return bad("usage", "a topic file syncs, so it cannot hold a session entry")
	}
	if _, ok := r.expiry(time.Time{}); !ok {
		return bad("usage", "--expires takes a date (2027-03-01), an RFC 3339 time, a span (12h, 30d, 2w) or never")
	}
	return r, CheckScope(r.Scope)
}

// CheckScope fails unless scope is a scope, or "".
func CheckScope(scope string) error {
	if scope != "" && !slices.Contains(notes.Scopes(), scope) {
		return fault.Usage("usage", "--scope is one of "+strings.Join(notes.Scopes(), ", "))
	}
	return nil
}

func (r Request) expiry(now time.Time) (time.Time, bool) {
	const day, mostUnits = 24 * time.Hour, 10_000 // more weeks would overflow
	if r.Expires == "" || r.Expires == "never" {
		return time.Time{}, true
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if t, err := time.Parse(layout, r.Expires); err == nil {
			return t.UTC(), true
		}
	}
	last := len(r.Expires) - 1
	unit, known := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}[r.Expires[last]]
	count, err := strconv.Atoi(r.Expires[:last])
	return now.Add(time.Duration(count) * unit).Truncate(time.Second), known && err == nil && count > 0 && count <= mostUnits
}
