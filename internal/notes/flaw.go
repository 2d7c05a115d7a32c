package notes

import (
	"fmt"
	"path"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A note past one of these limits has no entries, so that its cost stays bounded.
const (
	MaxBytes   = 4 << 20
	maxLines   = 100_000
	maxNesting = 64 // list items and labels inside one another
)

// The reasons for a Flaw.
const (
	NotUTF8    = "not_utf8"
	TooLarge   = "too_large"
	TooDeep    = "too_deep"
	Unreadable = "unreadable"
)

// A Flaw says why a note, or some of its words, cannot be read.
type Flaw struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Detail string `json:"detail"` // completes a sentence that starts with the path
}

func (f *Flaw) Error() string { return f.Path + " " + f.Detail }

// Remedy says what the owner can do about it.
func (f *Flaw) Remedy() string {
	switch f.Reason {
	case NotUTF8:
		return "save it as UTF-8"
	case TooLarge:
		return "split it into smaller notes"
	case TooDeep:
		return "flatten the list"
	}
	return "check its permissions"
}

// Warning says what a reader has missed, and what to do.
func (f *Flaw) Warning() string {
	loss := "it was skipped"
	if f.Reason == NotUTF8 {
		loss = "some of its words cannot be read"
	}
	return f.Error() + ", so " + loss + "; " + f.Remedy()
}

// Oversize returns the flaw of content that is too large for a note, or nil.
func Oversize(path string, content []byte) *Flaw {
	if len(content) > MaxBytes {
		return &Flaw{path, TooLarge, fmt.Sprintf("is over a note's limit of %d MiB", MaxBytes>>20)}
	}
	lines := 0
	for range markdown.Lines(string(content)) {
		if lines++; lines > maxLines {
			return &Flaw{path, TooLarge, fmt.Sprintf("is over a note's limit of %d lines", maxLines)}
		}
	}
	return nil
}

// Skipped returns a note that has no entries, and may not be edited. It keeps
// content whole, so that nothing takes it for an empty note.
func Skipped(flaw *Flaw, content []byte) *Note {
	return &Note{Path: flaw.Path, Flaw: flaw, Locked: flaw, lines: []string{string(content)}}
}

// Misencoded returns the flaw of content that is not UTF-8, or nil. An edit would leave it in two encodings.
func Misencoded(path string, content []byte) *Flaw {
	if line := markdown.ForeignLine(markdown.Decode(content)); line > 0 {
		return &Flaw{path, NotUTF8, fmt.Sprintf("is not UTF-8 at line %d", line)}
	} else if markdown.IsUTF16(content) {
		return &Flaw{path, NotUTF8, savedAsUTF16}
	}
	return nil
}

const savedAsUTF16 = "is saved as UTF-16"

// LosesWords is false for UTF-16, whose byte order mark makes all of it readable.
func (f *Flaw) LosesWords() bool { return f.Detail != savedAsUTF16 }

// IsPlainText reports whether a file is one that search reads and no command edits.
// It may be a licence or a list of packages as well as a note.
func IsPlainText(file string) bool { return strings.EqualFold(path.Ext(file), ".txt") }
