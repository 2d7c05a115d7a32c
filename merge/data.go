package merge

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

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
	if isUTF16(earlier) && isUTF16(later) {
		return dataInUTF16(path, base, earlier, later)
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

// isUTF16 knows what Windows PowerShell writes.
func isUTF16(content []byte) bool { return bytes.HasPrefix(content, []byte("\xFF\xFE")) }

func dataInUTF16(path string, versions ...[]byte) Settlement {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for i, version := range versions {
		if isUTF16(version) {
			versions[i], _ = utf16.NewDecoder().Bytes(version) // it replaces what it cannot read
		}
	}
	merged := Data(path, versions[0], versions[1], versions[2])
	merged.Text, _ = utf16.NewEncoder().Bytes(merged.Text)
	return merged
}
