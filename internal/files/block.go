package files

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// A Block is our lines between two marker comments, in a file that others edit too.
type Block struct {
	Start, End string // the markers, without a line ending
	// Owns picks our lines after Start, even if End is gone. When it is nil, all
	// lines between the two markers are ours.
	Owns func(line string) bool
	// KeepsCRLF writes the block in the file's own line endings, for a tracked file.
	KeepsCRLF bool
}

// Parts is a text taken apart at a block. The markers are in none of the fields.
type Parts struct {
	Before, After string   // the others' lines, byte for byte
	Label         string   // what follows Start on its line
	Lines         []string // those that Owns picked, without line endings
	Found         bool     // both markers were there

	block Block
	crlf  bool
}

// Cut reads every copy of the block as one, since a merge can leave two.
func (b Block) Cut(text string) Parts {
	p := Parts{block: b, crlf: b.KeepsCRLF && strings.Contains(text, "\r\n")}
	var before, after strings.Builder
	others, inside, unclosed := &before, false, ""
	for raw := range strings.Lines(text) {
		line := trimLine(raw)
		switch label, starts := strings.CutPrefix(line, b.Start); {
		case starts:
			after.WriteString(unclosed)
			others, inside, unclosed, p.Label = &after, true, "", label
		case line == b.End:
			inside, unclosed, p.Found = false, "", p.Found || inside
		case inside && b.Owns == nil:
			unclosed += raw
		case inside && b.Owns(line):
			p.Lines = append(p.Lines, line)
		default:
			others.WriteString(raw)
		}
	}
	p.Before, p.After = before.String(), after.String()+unclosed
	return p
}

// trimLine drops what an editor may put around a line. As in git's ignore
// rules, a space counts at the end only after a backslash.
func trimLine(raw string) string {
	raw = strings.TrimPrefix(strings.TrimRight(raw, "\r\n"), "\uFEFF")
	line := strings.TrimRight(raw, " ")
	if strings.HasSuffix(line, `\`) && line != raw {
		return line + " "
	}
	return line
}

// With is the whole text again, with these lines in the block.
func (p Parts) With(lines ...string) string {
	newline := "\n"
	if p.crlf {
		newline = "\r\n"
	}
	if p.Before != "" && !strings.HasSuffix(p.Before, "\n") {
		p.Before += newline
	}
	block := append([]string{p.block.Start + p.Label}, lines...)
	return p.Before + strings.Join(append(block, p.block.End, p.After), newline)
}

// ReadText gives "" for a file that does not exist.
func ReadText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}

// Rewrite is Write that keeps a file's permissions, and adds the owner's in perm.
func Rewrite(path, text string, perm fs.FileMode) error {
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm() | perm&0o700
	}
	return Write(path, []byte(text), perm)
}
