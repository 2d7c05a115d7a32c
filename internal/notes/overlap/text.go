package overlap

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A box says where a task stands.
type box uint8

const (
	noBox box = iota
	open
	closed // ticked, or struck out
)

var boxes = map[string]box{"[ ] ": open, "TODO: ": open, "☐ ": open, "⬜ ": open, "⏳ ": open, "[x] ": closed, "[X] ": closed, "DONE: ": closed, "☑ ": closed, "✅ ": closed}

// A Text is an entry's text, prepared for Compare.
type Text struct {
	box     box
	asks    bool   // it ends in a question mark
	spelt   string // every word
	content []word // without filler; a run such as "3 May 2026" is one word
	says    statement

	sortedAll, sortedContent []string
	roots                    []string // of the words that carry meaning, sorted
}

// Prepare splits text into words.
func Prepare(text string) *Text {
	t := &Text{}
	text, t.box = cutBox(norm.NFKC.String(strings.ReplaceAll(text, "：", ": ")))
	t.asks = strings.HasSuffix(text, "?")
	all := split(text)
	t.spelt, t.says = spell(all), statementOf(text)
	paused := false
	for i, w := range all {
		t.sortedAll = append(t.sortedAll, w.typed)
		if paused = paused || w.afterPause; !isFiller(all, i) {
			w.afterPause, paused = paused, false
			t.content, t.sortedContent = append(t.content, w), append(t.sortedContent, w.text)
		}
	}
	t.content = joinMoments(t.content)
	t.roots = rootsOf(t.content)
	slices.Sort(t.sortedContent)
	slices.Sort(t.sortedAll)
	return t
}

func cutBox(text string) (string, box) {
	state := noBox
	for mark, means := range boxes {
		if rest, ok := strings.CutPrefix(text, mark); ok && state == noBox {
			text, state = rest, means
		}
	}
	if strings.Count(text, "~~") >= 2 {
		text, state = strings.ReplaceAll(text, "~~", ""), closed
	}
	return text, state
}

// rootsOf leaves out values and grammar. Chinese has no spaces, so each pair of characters stands for a word.
func rootsOf(words []word) []string {
	const grammar = prepositions + " a and or but not no as if it its this these was were has have do doe can may must will should we i you he she they his her their"
	var roots []string
	for i, w := range words {
		switch {
		case !w.isHan() && w.class == plain && !among(w.text, grammar):
			roots = append(roots, root(w))
			if at := strings.IndexAny(w.text, "=@:"); at > 1 && w.isCode { // a package at any version, a host at any port
				roots = append(roots, w.text[:at])
			}
		case w.isHan() && i > 0 && words[i-1].isHan() && !w.afterPause:
			roots = append(roots, words[i-1].text+w.text)
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// root is the same for "smoke", "smokes" and "smoking". It is too coarse to show that two words are one.
func root(w word) string {
	const shortest = 2
	for _, ending := range []string{"'s", "ing", "ed", "e"} {
		if rest, ok := strings.CutSuffix(w.text, ending); ok && len(rest) >= shortest {
			return rest
		}
	}
	return w.text
}

// Words returns the words that a text which is like t tends to share, in no particular form.
func (t *Text) Words() []string { return t.roots }

// Shared returns the Words that both texts have.
func (t *Text) Shared(other *Text) []string { return sharedWords(t.roots, other.roots) }

func (t *Text) hasValue() bool {
	return slices.ContainsFunc(t.content, func(w word) bool { return w.class != plain })
}

// Keys returns names for what t is about. A text that repeats or corrects it mostly has one of them too.
func (t *Text) Keys() []string {
	if len(t.roots) == 0 {
		return []string{t.spelt}
	}
	about := t.Subject()
	if p := t.says.placing(); p.matter != nil {
		about = spell(p.who) + " " + p.states
	}
	return []string{"all " + strings.Join(t.roots, " "), "about " + about}
}

// Synonyms returns other words for what t tells, such as "lives" for "moved", to look for along with its own.
func (t *Text) Synonyms() string {
	if p := t.says.placing(); p.matter != nil {
		return p.synonyms
	}
	return ""
}

// Updates reports whether t gives the subject of older another home or job, so that it answers the same questions.
func (t *Text) Updates(older *Text) bool { return t.says.changesMatterOf(older.says) }

// Denies reports whether t says that something is not so, or must not be done.
func (t *Text) Denies() bool { return slices.ContainsFunc(t.content, word.negates) }

// Subject returns the first word that is no filler, or the first Chinese characters.
// It is "" for "Lives in Rome" and "Port: 80", which are about whatever they stand under.
func (t *Text) Subject() string {
	const longestName = 3 // characters
	words := t.says.words
	if len(words) == 0 || t.says.lacksSubject {
		return ""
	}
	subject := words[0].typed
	for i := 1; i < min(len(words), longestName) && words[0].isHan() && words[i].isHan(); i++ {
		subject += words[i].typed
	}
	return subject
}
