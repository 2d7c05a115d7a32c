// Package limit bounds the time and memory of a merge. Each bound counts the
// input: a clock would let a slow device and a fast one reach different merges.
package limit

import (
	"bytes"
	"fmt"
	"strings"
)

const megabyte = 1 << 20

// A file merges by its structure if each version is within these.
const (
	Bytes  = 16 * megabyte
	Lines  = 250_000
	Values = 400_000 // of JSON, YAML, TOML or XML, which can all stand on one line
	Depth  = 100
)

// A note has these besides, since its lines are compared word by word.
const (
	NoteLines = 120_000
	LineBytes = 2 * megabyte
)

// A larger text merges by line, if it has at most FileBytes, and at most Bytes
// and ChangedLines from its first change to its last.
const (
	FileBytes    = 64 * megabyte
	ChangedLines = 500_000
)

// WordBytes is how much changed text a diff compares word by word.
const WordBytes = 256 << 10

// An Error says which limit a file is past. It reads as the reason for a clash.
type Error struct {
	count int
	unit  string
}

// The errors, one for each limit.
var (
	ErrBytes        = Error{Bytes / megabyte, "MB"}
	ErrLines        = Error{Lines, "lines"}
	ErrValues       = Error{Values, "values"}
	ErrDepth        = Error{Depth, "levels of nesting"}
	ErrNoteLines    = Error{NoteLines, "lines in a note"}
	ErrLineBytes    = Error{LineBytes / megabyte, "MB in one line"}
	ErrNameBytes    = Error{Bytes / megabyte, "MB of names, each spelled out in full"}
	ErrFileBytes    = Error{FileBytes / megabyte, "MB"}
	ErrChangedBytes = Error{Bytes / megabyte, "MB from the first change to the last"}
	ErrChangedLines = Error{ChangedLines, "lines from the first change to the last"}
)

func (e Error) Error() string {
	return fmt.Sprintf("the file is past the limit of %d %s", e.count, e.unit)
}

// Size fails if a version is too large to merge by its structure.
func Size(versions ...[]byte) error { return measure(versions, Lines, ErrBytes, ErrLines) }

// Changed fails if a version's changed stretch is too large to merge by line.
func Changed(stretches ...[]byte) error {
	return measure(stretches, ChangedLines, ErrChangedBytes, ErrChangedLines)
}

func measure(texts [][]byte, mostLines int, errBytes, errLines error) (err error) {
	for _, text := range texts {
		if len(text) > Bytes {
			return errBytes
		}
		if bytes.Count(text, []byte("\n")) > mostLines {
			err = errLines
		}
	}
	return err
}

// Note fails if a version has too many lines for a note, or too long a one.
func Note(versions ...string) error {
	for _, text := range versions {
		if strings.Count(text, "\n") > NoteLines {
			return ErrNoteLines
		}
		for line := range strings.Lines(text) {
			if len(line) > LineBytes {
				return ErrLineBytes
			}
		}
	}
	return nil
}
