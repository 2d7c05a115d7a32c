package merge

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/keyed"
	"github.com/git-memory/git-memory/merge/internal/limit"
)

// A Settlement is the outcome of a merge that never stops.
type Settlement struct {
	Text []byte
	// EarlierLost and LaterLost name the keys, such as "jobs.backup.runs", at
	// which that side's value gave way. The name of the whole file is "".
	EarlierLost, LaterLost []string
}

var linesEnding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\.(jsonl|ndjson|log(\.\d+)?)$`) })

// Data merges two changes to a file that a program writes: JSON by key, JSON
// Lines and logs by line. Where a key has two values, the later time wins if both
// are times, and otherwise the value in later. A file of another kind merges as in
// Files, and where that clashes, later wins whole. So it does in a file that is
// past a limit of size and cannot merge by line.
func Data(path string, base, earlier, later []byte) Settlement {
	switch {
	case bytes.Equal(earlier, base) || bytes.Equal(earlier, later):
		return Settlement{Text: later}
	case bytes.Equal(later, base):
		return Settlement{Text: earlier}
	}
	laterWins := Settlement{Text: later, EarlierLost: []string{""}}
	if contents := [][]byte{base, earlier, later}; slices.ContainsFunc(contents, markdown.IsUTF16) && limit.Size(contents...) != nil {
		return laterWins // its lines cannot be found without converting all of it
	}
	if markdown.IsUTF16(earlier) && markdown.IsUTF16(later) {
		merged := Data(path, []byte(markdown.Decode(base)), []byte(markdown.Decode(earlier)), []byte(markdown.Decode(later)))
		littleEndian := unicode.Endianness(later[0] == 0xff)
		merged.Text, _ = unicode.UTF16(littleEndian, unicode.UseBOM).NewEncoder().Bytes(merged.Text)
		return merged
	}
	isJSON := strings.EqualFold(filepath.Ext(path), ".json")
	firstParses, secondParses := isJSON && parses(earlier), isJSON && parses(later)
	mergeBy := keyed.Lines
	switch {
	case firstParses && secondParses:
		if limit.Size(base, earlier, later) != nil {
			return laterWins
		}
		mergeBy = keyed.Document
	case isJSON && areJSONLines(earlier) && areJSONLines(later):
	case firstParses: // a program that was killed leaves half a file
		return Settlement{Text: earlier, LaterLost: []string{""}}
	case secondParses:
		return laterWins
	case !linesEnding().MatchString(path):
		if result := Files(path, base, later, earlier); len(result.Clashes) == 0 {
			return Settlement{Text: result.Text}
		}
		return laterWins
	}
	s, err := narrow(base, earlier, later)
	if err != nil {
		return laterWins
	}
	text, losses := mergeBy(s.versions[0].text, s.versions[1].text, s.versions[2].text)
	return Settlement{s.file(text), slices.Compact(losses.Earlier), slices.Compact(losses.Later)}
}

func parses(content []byte) bool { return json.Valid(asUTF8(content)) }

func areJSONLines(content []byte) bool {
	content = asUTF8(content)
	for line := range bytes.Lines(content) {
		if len(bytes.TrimSpace(line)) > 0 && !json.Valid(line) {
			return false
		}
	}
	return bytes.HasPrefix(content, []byte("{"))
}

// asUTF8 leaves out a byte order mark. It copies only UTF-16, since content may be huge.
func asUTF8(content []byte) []byte {
	if markdown.IsUTF16(content) {
		return []byte(markdown.Decode(content))
	}
	return content[len(markdown.BOM(content)):]
}
