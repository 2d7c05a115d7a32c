package arrival

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

// Change is what one side did to one file, in words.
type Change struct {
	Path   string `json:"path"`
	Change string `json:"change"` // added, changed or deleted
	Diff   string `json:"diff"`   // removed words as [-old-], added ones as {+new+}
	Author string `json:"author,omitempty"`
	Device string `json:"device,omitempty"`
	Time   string `json:"time,omitempty"` // RFC 3339
}

// Describe says what each change did, and who last touched the file in the
// history of revision, which may be "".
func Describe(m *memory.Memory, revision string, changes []git.Change) ([]Change, error) {
	described := make([]Change, len(changes))
	for i, change := range changes {
		c := Change{Path: change.Path, Change: change.Verb()}
		var err error
		if c.Diff, err = wordDiff(m, change); err != nil {
			return nil, err
		}
		if revision != "" {
			last, err := m.LastChange(revision, change.Path)
			if err != nil {
				return nil, err
			}
			if c.Author, c.Device = last.Author, last.Trailers["device"]; !last.Written.IsZero() {
				c.Time = last.Written.Format("2006-01-02T15:04:05-07:00")
			}
		}
		described[i] = c
	}
	return described, nil
}

// DescribeUnreviewed names the commit from elsewhere that each change came from, where that is known.
func DescribeUnreviewed(m *memory.Memory, changes []persona.Unreviewed) ([]Change, error) {
	described := []Change{}
	for _, change := range changes {
		origin, _ := m.Objects.Resolve(cmp.Or(change.Commit, "HEAD")) // git may have pruned it
		one, err := Describe(m, origin, []git.Change{change.Change})
		if described = append(described, one...); err != nil {
			return described, err
		}
	}
	return described, nil
}

// DescribePersona is Describe for those of the changes that touch the persona.
func DescribePersona(m *memory.Memory, revision string, changes []git.Change) ([]Change, error) {
	rules, err := m.Policy()
	if err == nil {
		changes, err = m.Persona().Filter(rules, changes)
	}
	if err != nil {
		return []Change{}, err
	}
	return Describe(m, revision, changes)
}

func wordDiff(m *memory.Memory, change git.Change) (string, error) {
	before, after, _, err := m.Objects.Texts(git.Sides{Base: change.Old, Mine: change.New})
	before, after = []byte(markdown.Decode(before)), []byte(markdown.Decode(after))
	if err != nil || slices.Contains(before, 0) || slices.Contains(after, 0) {
		return "(it is not text)\n", err
	}
	diff := merge.WordDiff(WithoutSecrets(before), WithoutSecrets(after))
	if change.Old.Exists() && change.New.Exists() && change.Old.Mode != change.New.Mode {
		diff += "(its file mode went from " + change.Old.Mode + " to " + change.New.Mode + ")\n"
	}
	return diff, nil
}

// WithoutSecrets makes a note's text fit to print.
func WithoutSecrets(text []byte) string {
	redacted, ok := secrets.New().Redact("", text, nil)
	if !ok {
		return secrets.Marker
	}
	return string(redacted)
}

// By gives " by Ada on laptop, 2026-05-01 09:30", or as much of it as is known.
func (c Change) By() string {
	var by string
	if c.Author != "" {
		by = " by " + c.Author
	}
	if c.Device != "" {
		by += " on " + c.Device
	}
	if when, err := time.Parse(time.RFC3339, c.Time); err == nil {
		by += when.Local().Format(", 2006-01-02 15:04")
	}
	return term.InertLine(by)
}

// Print writes a heading line and up to mostLines of the difference.
func (c Change) Print(w io.Writer, label string, mostLines int) {
	fmt.Fprintf(w, "%s%s was %s%s\n", label, term.InertLine(c.Path), c.Change, c.By())
	c.PrintDiff(w, "    ", mostLines)
}

// PrintDiff writes up to mostLines of the difference.
func (c Change) PrintDiff(w io.Writer, indent string, mostLines int) {
	if c.Diff == "" || mostLines == 0 {
		return
	}
	lines := strings.Split(strings.TrimSuffix(c.Diff, "\n"), "\n")
	for _, line := range lines[:min(len(lines), mostLines)] {
		fmt.Fprintln(w, indent+line)
	}
	if len(lines) > mostLines {
		fmt.Fprintf(w, "%s(%d more lines: git memory review shows all)\n", indent, len(lines)-mostLines)
	}
}
