package merge

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/keyed"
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
// Files, and where that clashes, later wins whole.
func Data(path string, base, earlier, later []byte) Settlement {
	switch {
	case bytes.Equal(earlier, base) || bytes.Equal(earlier, later):
		return Settlement{Text: later}
	case bytes.Equal(later, base):
		return Settlement{Text: earlier}
	}
	if markdown.IsUTF16(earlier) && markdown.IsUTF16(later) {
		merged := Data(path, []byte(markdown.Decode(base)), []byte(markdown.Decode(earlier)), []byte(markdown.Decode(later)))
		littleEndian := unicode.Endianness(later[0] == 0xff)
		merged.Text, _ = unicode.UTF16(littleEndian, unicode.UseBOM).NewEncoder().Bytes(merged.Text)
		return merged
	}
	old, first, second := decode(base), decode(earlier), decode(later)
	isJSON, firstParses, secondParses := strings.EqualFold(filepath.Ext(path), ".json"), keyed.Valid(first.text), keyed.Valid(second.text)
	mergeBy := keyed.Lines
	switch {
	case isJSON && firstParses && secondParses:
		mergeBy = keyed.Document
	case isJSON && areJSONLines(first.text) && areJSONLines(second.text):
	case isJSON && firstParses: // a program that was killed leaves half a file
		return Settlement{Text: earlier, LaterLost: []string{""}}
	case isJSON && secondParses:
		return Settlement{Text: later, EarlierLost: []string{""}}
	case !linesEnding().MatchString(path):
		if result := Files(path, base, later, earlier); len(result.Clashes) == 0 {
			return Settlement{Text: result.Text}
		}
		return Settlement{Text: later, EarlierLost: []string{""}}
	}
	text, losses := mergeBy(old.text, first.text, second.text)
	return Settlement{encode(text, old, first, second), slices.Compact(losses.Earlier), slices.Compact(losses.Later)}
}

func areJSONLines(text string) bool {
	for line := range strings.Lines(text) {
		if !keyed.Valid(line) && strings.TrimSpace(line) != "" {
			return false
		}
	}
	return strings.HasPrefix(text, "{")
}
