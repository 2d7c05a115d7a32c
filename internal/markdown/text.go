// Package markdown is the one reader of a note's encoding, frontmatter and kinds
// of line, so that the merge, the notes, the importers and the guards agree on
// them. It reads no file. What an indent means is the caller's to judge, since
// that depends on the list that a line is in.
package markdown

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text without its byte order mark. UTF-16, which Windows
// PowerShell writes, becomes UTF-8. Any other bytes stay as they are.
func Decode(content []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // it replaces what it cannot read
	return string(text)
}

// BOM returns the UTF-8 byte order mark that content starts with, or "". An edit puts it back.
func BOM(content []byte) string {
	if mark := "\ufeff"; bytes.HasPrefix(content, []byte(mark)) {
		return mark
	}
	return ""
}

// IsUTF16 reports whether Decode converts content, so that its text no longer has the file's bytes.
func IsUTF16(content []byte) bool {
	return bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff"))
}

// ForeignLine returns the number of the first line of a decoded text that is not UTF-8, or 0.
// UTF-16 without a byte order mark can be valid UTF-8, but has a NUL on each side of a letter.
func ForeignLine(text string) int {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return 0
	}
	for i, r := range text {
		isInvalid := r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError))
		if isInvalid || r != 0 && i > 0 && i+1 < len(text) && text[i-1] == 0 && text[i+1] == 0 {
			return 1 + strings.Count(WithLF(text[:i]), "\n")
		}
	}
	return 0
}

// Lines yields each line with its ending. A lone \r ends a line only in a text that has no \n.
func Lines(text string) iter.Seq[string] {
	if strings.Contains(text, "\n") || text == "" {
		return strings.Lines(text)
	}
	return func(yield func(string) bool) {
		for line := range strings.SplitAfterSeq(text, "\r") {
			if line == "" || !yield(line) {
				return
			}
		}
	}
}

// WithLF returns text with \n for every kind of line ending.
func WithLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
