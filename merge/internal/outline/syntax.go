package outline

import (
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// A Prefix is what stands before the words of a line. Its parts join up to that text.
type Prefix struct {
	Indent string
	Marker string // a bullet, a number or a heading's hashes, and the space after
	Box    string // a checkbox and the space after
}

// CutPrefix splits the text of a node into its Prefix and the rest.
func CutPrefix(kind Kind, text string) (prefix Prefix, body string) {
	prefix.Indent, body = cutAfterSpace(text, 0)
	switch kind {
	case Heading:
		level, _ := markdown.Heading(body)
		prefix.Marker, body = cutAfterSpace(body, level)
	case Item:
		prefix.Marker, body = cutAfterSpace(body, len(markdown.Bullet(body)))
		if startsWithBox(body) {
			prefix.Box, body = cutAfterSpace(body, 3)
		}
	}
	return prefix, body
}

func cutAfterSpace(text string, at int) (before, after string) {
	at += len(markdown.Indent(text[at:]))
	return text[:at], text[at:]
}

func startsWithBox(text string) bool {
	return len(text) >= 3 && text[0] == '[' && text[2] == ']' && strings.IndexByte(" xX-/~>!?", text[1]) >= 0 &&
		(len(text) == 3 || strings.IndexByte(" \t\n", text[3]) >= 0)
}

// IsLabel reports whether n is a line that only names what follows it, such as "**Ann**" or "Steps:".
func (n *Node) IsLabel() bool { return n.Kind == Text && (IsBold(n.Words()) || EndsInColon(n.Words())) }

// IsName reports whether n is a title without heading marks: a line in bold, or a few
// words that stand alone above more text.
func (n *Node) IsName() bool {
	const longest, mostWords = 40, 4
	if n.Kind != Text || n.Continues() || n.Next == nil {
		return false
	}
	words := n.Words()
	if IsBold(words) {
		return !EndsInColon(strings.TrimRight(words, "*"))
	}
	last, _ := utf8.DecodeLastRuneInString(words)
	standsAlone := n.Next.Kind != Heading && (n.Next.Kind != Text || n.Next.Gap != "")
	return standsAlone && len(words) <= longest && strings.Count(words, " ") < mostWords && diff.IsWordRune(last) && !strings.ContainsAny(words, ":：")
}

// EntryEnd returns the index after the text that a name stands above: up to the next name, rule or heading.
func (n *Node) EntryEnd() int {
	for n.Next != nil && !n.Next.IsName() && n.Next.Kind != Heading && n.Next.Kind != Rule {
		n = n.Next
	}
	return n.End
}

// IsBold reports whether words start and end in bold.
func IsBold(words string) bool {
	return strings.HasPrefix(words, "**") && strings.HasSuffix(words, "**")
}

// EndsInColon reports whether words do, in any script.
func EndsInColon(words string) bool {
	return strings.HasSuffix(words, ":") || strings.HasSuffix(words, "：")
}

// Cells splits a table row at its unescaped pipes. Joined by pipes, they give the row.
func Cells(row string) []string {
	var cells []string
	start := 0
	for i := 0; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, row[start:i]), i+1
		}
	}
	return append(cells, row[start:])
}
