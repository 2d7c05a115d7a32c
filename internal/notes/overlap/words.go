package overlap

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	plain class = iota
	number
	moment // a date or a time
)

type word struct {
	typed string // as foldCase leaves it
	text  string // and in the singular
	class class

	afterPause bool // punctuation comes before it
	capital    bool
	isCode     bool // it stands in backticks, or is spelt as an identifier
}

// sameWord takes "likes" for "like", but not Andreas for Andrea.
func sameWord(a, b word) bool {
	return a.text == b.text && (a.typed == b.typed || !a.capital || !b.capital)
}

func sameWords(a, b []word) bool { return slices.EqualFunc(a, b, sameWord) }

func startsWith(words, opening []word) bool {
	return len(words) >= len(opening) && sameWords(words[:len(opening)], opening)
}

func containsRun(words, run []word) bool {
	for i := range words {
		if startsWith(words[i:], run) {
			return true
		}
	}
	return false
}

func has(words []word, list string) bool { return indexOf(words, list) >= 0 }

func indexOf(words []word, list string) int {
	return slices.IndexFunc(words, func(w word) bool { return among(w.text, list) })
}

func spell(words []word) string {
	typed := make([]string, len(words))
	for i, w := range words {
		typed[i] = w.typed
	}
	return strings.Join(typed, " ")
}

func (w word) isHan() bool {
	r, _ := utf8.DecodeRuneInString(w.text)
	return unicode.Is(unicode.Han, r)
}

// width counts words. Two Chinese characters make one.
func width(words []word) (n float64) {
	for _, w := range words {
		if n++; w.isHan() {
			n -= 0.5
		}
	}
	return n
}

// A difference is where two runs of words part, between what they share at either end.
type difference struct{ before, old, new, after []word }

func differ(a, b []word) difference {
	start, end := 0, 0
	for start < min(len(a), len(b)) && sameWord(a[start], b[start]) {
		start++
	}
	for end < min(len(a), len(b))-start && sameWord(a[len(a)-1-end], b[len(b)-1-end]) {
		end++
	}
	return difference{a[:start], a[start : len(a)-end], b[start : len(b)-end], a[len(a)-end:]}
}

func (d difference) isNone() bool { return len(d.old)+len(d.new) == 0 }

// split cuts at spaces and trims punctuation, so that "c++", "web-01" and
// "/etc/hosts" stay whole. Each Chinese or Japanese character is a word.
func split(text string) (words []word) {
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case r <= unicode.MaxASCII:
			spaced.WriteRune(r)
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("。、「」《》—", r):
			spaced.WriteString(" " + string(r) + " ")
		case r == '’':
			spaced.WriteByte('\'')
		default:
			spaced.WriteRune(r)
		}
	}
	const either, pausing = ",;:?\"'`*_()[]“”‘。、「」《》—", ",;:?().!。、—-"
	paused := false // since the last word
	for field := range strings.FieldsSeq(spaced.String()) {
		rest := strings.TrimLeft(field, either)
		w := strings.TrimRight(rest, either+".!")
		if w == "" || w == "-" {
			paused = paused || strings.ContainsAny(field, pausing)
			continue
		}
		first, _ := utf8.DecodeRuneInString(w)
		paused = paused || strings.ContainsAny(field[:len(field)-len(rest)], pausing)
		words = append(words, word{typed: foldCase(w), afterPause: paused, capital: unicode.IsUpper(first), isCode: field[0] == '`' || isIdentifier(w)})
		paused = strings.ContainsAny(rest[len(w):], pausing)
	}
	if len(words) == 0 {
		for field := range strings.FieldsSeq(text) {
			words = append(words, word{typed: field})
		}
	}
	for i := range words {
		w := &words[i]
		if w.text, w.class = w.typed, classify(words, i); w.class == plain {
			w.text = singular(w.typed)
		}
	}
	return words
}

// foldCase spares a path, a flag or a name in code: "ls -r" is not "ls -R".
func foldCase(w string) string {
	if strings.ContainsAny(w[:1], "-/~") || strings.HasPrefix(w, "./") || strings.Contains(w, "_") {
		return w
	}
	return strings.ToLower(w)
}

// singular drops the "s" of a plural or a verb. A stemmer would go further,
// and take "Julie" for "July".
func singular(s string) string {
	if len(s) > 3 && !strings.HasSuffix(s, "ss") && s != "https" && !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return strings.TrimSuffix(s, "s")
	}
	return s
}

// isFiller is far narrower than a stop list: "to" and "from", or "on" and
// "off", tell two facts apart.
func isFiller(words []word, i int) bool {
	switch words[i].typed {
	case "the", "an", "is", "are", "be", "that", "please", "now", "currently", "also", "really", "了", "是":
		return true
	case "a": // not the name in "plan A" or "team A is …"
		return i+1 < len(words) && (i == 0 || among(words[i-1].typed, "is are was as has have had uses use wants needs in on at of for with to and"))
	}
	return false
}

// among reports whether s is one of the space-separated words in list.
func among(s, list string) bool {
	if s == "" || strings.Contains(s, " ") {
		return false
	}
	for from := 0; ; from++ {
		at := strings.Index(list[from:], s)
		if at < 0 {
			return false
		}
		from += at
		if end := from + len(s); (from == 0 || list[from-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
}

func lastClause(words []word) []word {
	for i, w := range slices.Backward(words) {
		if w.afterPause {
			return words[i:]
		}
	}
	return words
}

func trimStart(words []word, list string) []word {
	if len(words) > 0 && among(words[0].text, list) {
		return words[1:]
	}
	return words
}

// trimEnd takes one word off, or a few Chinese characters.
func trimEnd(words []word, list string) []word {
	for len(words) > 0 && among(words[len(words)-1].text, list) {
		last := words[len(words)-1]
		if words = words[:len(words)-1]; !last.isHan() {
			break
		}
	}
	return words
}
