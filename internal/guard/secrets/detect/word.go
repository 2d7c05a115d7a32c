package detect

import (
	"iter"
	"strings"
	"unicode/utf8"
)

const shortestPassword, longestValue = 6, 512

// A word is a piece of a sentence that may be a value.
type word struct {
	Span
	text   string
	quoted bool
	// next is where reading goes on: past a closing quote, or at the punctuation that follows.
	next int
}

var quotes = [...][2]string{
	{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"**", "**"}, {"*", "*"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}, {"『", "』"}, {"【", "】"}, {"«", "»"},
}

// wordAt reads the quoted or bare word at i. A bare one also ends at any byte of stops.
func (f *finder) wordAt(i int, stops string) word {
	if !alnum.at(f.text, i) {
		for _, q := range quotes {
			if !strings.HasPrefix(f.text[i:], q[0]) {
				continue
			}
			start := i + len(q[0])
			if inner, _, closed := strings.Cut(f.after(start, longestValue), q[1]); closed && inner != "" && inner[0] != ' ' {
				w := word{Span{start, start + len(inner)}, inner, q[0][0] != '*', start + len(inner) + len(q[1])}
				if len(inner) > 2 && inner[0] == '`' && inner[len(inner)-1] == '`' {
					w.Span, w.text, w.quoted = Span{w.Start + 1, w.End - 1}, inner[1:len(inner)-1], true
				}
				return w
			}
		}
	}
	end := i
	for limit := min(len(f.text), i+longestValue); end < limit; end++ {
		b := f.text[end]
		if classes[b]&alnum == 0 && (b <= ' ' || b >= utf8.RuneSelf || b == '`' || b == '"' || b == '|' ||
			strings.IndexByte(stops, b) >= 0 || startsMarkup(f.text[end:])) {
			break
		}
	}
	text := strings.TrimSuffix(strings.TrimRight(f.text[i:end], ".,;:?)]}'\\"), "**")
	return word{Span{i, i + len(text)}, text, false, i + len(text)}
}

// startsMarkup reports whether s starts with what ends a word in HTML or in a string of code.
func startsMarkup(s string) bool {
	switch s[0] {
	case '<':
		return strings.HasPrefix(s, "</") || strings.HasPrefix(s, "<br")
	case '&':
		return strings.HasPrefix(s, "&quot;") || strings.HasPrefix(s, "&lt;")
	}
	return strings.HasPrefix(s, `\n`) && !alnum.at(s, 2)
}

// wordsIn yields the words that start in s, passing over punctuation and Chinese.
func (f *finder) wordsIn(s Span) iter.Seq[word] {
	return func(yield func(word) bool) {
		for at := s.Start; at < s.End; at++ {
			if b := f.text[at]; !alnum.at(f.text, at) && b != '`' && b != '"' {
				continue
			}
			if w := f.wordAt(at, ""); w.text != "" {
				if !yield(w) {
					return
				}
				at = w.next - 1
			}
		}
	}
}

// cut returns the part of w from offset i on.
func (w word) cut(i int) word {
	w.Start, w.text = w.Start+i, w.text[i:]
	return w
}

// endsClause reports whether nothing but punctuation follows i before the next clause.
func (f *finder) endsClause(i int) bool {
	rest := strings.TrimLeft(f.after(i, 80), " \t*")
	r, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || strings.ContainsRune(".,;|()，。；（）！", r)
}
