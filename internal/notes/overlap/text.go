package overlap

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Text is an entry's text, prepared for Compare.
type Text struct {
	all           []string // every word, as foldCase leaves it
	content       []word   // without filler; a run such as "3 May 2026" is one word
	sortedAll     []string
	sortedContent []string
}

type class uint8

const (
	plain class = iota
	number
	moment // a date or a time
)

type word struct {
	text  string
	class class
	// afterPause is set after punctuation, and inSubject before the first "is".
	afterPause, inSubject bool
}

func sameWord(a, b word) bool { return a.text == b.text }

// Prepare splits text into words.
func Prepare(text string) Text {
	all, pauses := split(norm.NFKC.String(text))
	t := Text{all: all}
	verb := slices.IndexFunc(all, func(s string) bool { return among(s, "is are was were 是") })
	paused := false
	for i, s := range t.all {
		if paused = paused || pauses[i]; isFiller(t.all, i) {
			continue
		}
		w := word{text: s, class: classify(t.all, i), afterPause: paused, inSubject: i < verb}
		paused = false
		if w.class == plain {
			w.text = singular(s)
		}
		t.sortedContent = append(t.sortedContent, w.text)
		if last := len(t.content) - 1; last >= 0 && continuesMoment(t.content[last], w) {
			t.content[last].text += " " + w.text
			t.content[last].class = moment
		} else {
			t.content = append(t.content, w)
		}
	}
	slices.Sort(t.sortedContent)
	t.sortedAll = slices.Sorted(slices.Values(t.all))
	return t
}

func continuesMoment(a, b word) bool {
	return a.class != plain && b.class != plain && (a.class == moment || b.class == moment)
}

// Anchors returns words that any text which stands for t must also have.
func (t Text) Anchors() []string {
	var anchors []string
	for _, w := range t.content {
		if w.class == plain {
			anchors = append(anchors, w.text)
		}
	}
	if len(anchors) == 0 {
		return []string{strings.Join(t.all, " ")}
	}
	return anchors
}

// split cuts at spaces and trims punctuation, so that "c++", "web-01" and
// "/etc/hosts" stay whole. Each Chinese or Japanese character is a word. pauses
// says of each word whether punctuation comes before it.
func split(text string) (words []string, pauses []bool) {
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
	trimmed := "" // since the last word
	for field := range strings.FieldsSeq(spaced.String()) {
		rest := strings.TrimLeft(field, either)
		w := strings.TrimRight(rest, either+".!")
		if w == "" || w == "-" {
			trimmed += field
			continue
		}
		words = append(words, foldCase(w))
		pauses = append(pauses, strings.ContainsAny(trimmed+field[:len(field)-len(rest)], pausing))
		trimmed = rest[len(w):]
	}
	if len(words) == 0 {
		words = strings.Fields(text)
		pauses = make([]bool, len(words))
	}
	return words, pauses
}

// foldCase spares a path or a flag: "ls -r" is not "ls -R".
func foldCase(w string) string {
	if strings.ContainsAny(w[:1], "-/~") || strings.HasPrefix(w, "./") {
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
func isFiller(words []string, i int) bool {
	switch words[i] {
	case "the", "an", "is", "are", "be", "that", "please", "now", "currently", "also", "really", "了", "是":
		return true
	case "a": // not the name in "plan A" or "team A is …"
		return i+1 < len(words) && (i == 0 || among(words[i-1], "is are was as has have had uses use wants needs in on at of for with to and"))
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
