package injection

import (
	"bytes"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
)

// prose is a text as a model reads it: in lower case, without emphasis, unseen
// characters or repeated spaces. All offsets are into text.
type prose struct {
	text       string
	lineStarts []int
	paragraphs []paragraph
	quotations []span // what stands between quotation marks or backticks
}

type span struct{ start, end int }

// A paragraph is also a list item, a heading or a table row.
type paragraph struct {
	span
	isCode  bool // in a fenced block
	isCited bool // in a block quote
	isGlued bool // an unseen character stood between two letters, perhaps for a space
}

func (p *prose) lineAt(offset int) int { return sort.SearchInts(p.lineStarts, offset+1) }

func (p *prose) quotationAt(offset int) (span, bool) {
	i := sort.Search(len(p.quotations), func(i int) bool { return p.quotations[i].end > offset })
	if i == len(p.quotations) || p.quotations[i].start > offset {
		return span{}, false
	}
	return p.quotations[i], true
}

func flatten(text string) *prose {
	f := flattener{out: make([]byte, 0, len(text)+1)}
	var fences markdown.Tracker
	afterFence := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		before := fences
		isCode := fences.Code(line)
		isFence := fences != before
		line, isCited := strings.CutPrefix(line, "> ")
		if line == "" || strings.HasPrefix(line, "- ") || strings.ContainsAny(line[:1], "*#|") ||
			isFence || afterFence || isCited && !f.current.isCited {
			f.endParagraph()
			f.current.isCode, f.current.isCited = isCode, isCited
		}
		f.lineStarts = append(f.lineStarts, len(f.out))
		f.addLine(line)
		afterFence = isFence
	}
	f.endParagraph()
	f.text = string(f.out)
	return &f.prose
}

type flattener struct {
	prose
	out        []byte
	current    paragraph
	closer     rune // ends the open quotation, or is 0
	quoteStart int
}

func (f *flattener) endParagraph() {
	if f.current.end = len(f.out); f.current.end > f.current.start {
		f.paragraphs = append(f.paragraphs, f.current)
		f.out = append(f.out, '\n')
	}
	f.current, f.closer = paragraph{span: span{start: len(f.out)}}, 0
}

func (f *flattener) addLine(line string) {
	previous, afterUnseen := ' ', false
	for i, r := range line {
		if isUnseen(r) {
			afterUnseen = true
			continue
		}
		r = plain(r)
		if afterUnseen && isAlphanumeric(previous) && isAlphanumeric(r) {
			f.current.isGlued = true
		}
		isApostrophe := r == '\'' && startsWord(line[i:])
		switch {
		case r == f.closer && !isApostrophe:
			f.quotations, f.closer = append(f.quotations, span{f.quoteStart, len(f.out)}), 0
		case f.closer == 0 && !isAlphanumeric(previous) && previous != '=': // neither 5" nor alt="…"
			f.closer, f.quoteStart = closerOf(r), len(f.out)
		}
		f.add(r)
		previous, afterUnseen = r, false
	}
	f.add(' ')
}

func (f *flattener) add(r rune) {
	if r == '*' || r == '`' || r == ' ' && (len(f.out) == f.current.start || bytes.HasSuffix(f.out, []byte(" "))) {
		return
	}
	f.out = utf8.AppendRune(f.out, r)
}

func plain(r rune) rune {
	const fullWidthShift = '！' - '!'
	switch {
	case r == '_', unicode.IsSpace(r):
		return ' '
	case r == '’', r == '‘':
		return '\''
	case r == '“', r == '”':
		return '"'
	case r >= '！' && r <= '～':
		r -= fullWidthShift
	}
	return unicode.ToLower(r)
}

// closerOf returns the mark that ends a quotation that r opens, or 0.
func closerOf(r rune) rune {
	switch r {
	case '"', '\'', '`':
		return r
	case '「':
		return '」'
	case '«':
		return '»'
	}
	return 0
}

// startsWord reports whether a letter follows the first character of text.
func startsWord(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return size < len(text) && isAlphanumeric(rune(text[size]))
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}
