package search

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A passage is what search ranks: an entry, or a part of a long one.
type passage struct {
	notes.Meta
	written  int64 // Unix milliseconds, from its marker; 0 without one
	line     int
	text     string
	postings string // its tokens for the full-text table
	length   int    // in terms
	asks     bool   // it ends in a question
}

// The full-text table only answers "which passages have this token". A prefix
// on the term says in what role.
const (
	inText    = ""
	repeated  = "+" // in the text more than once
	inLabel   = ":" // in the "Label:" that opens the text
	inName    = "~" // only as a word of a camelCase name
	inContext = "^" // in a heading, the path or the frontmatter
	onDate    = "@" // see dateTerms
	roles     = repeated + inLabel + inName + inContext + onDate + "-"
)

// A place is a passage's row id. It packs all that ranking needs, so a list of
// row ids is a full posting list and no row is read until the results are known.
//
//	note (35 bits) | position in the note (20) | asks (1) | length (7)
type place int64

const (
	lengthBits   = 7
	positionBits = 20
	noteShift    = positionBits + 1 + lengthBits
	maxLength    = 1<<lengthBits - 1
	maxPassages  = 1<<positionBits - 1
)

func placeOf(note int64, position int, p passage) place {
	at := note<<noteShift | int64(position)<<(1+lengthBits) | int64(min(p.length, maxLength))
	if p.asks {
		at |= 1 << lengthBits
	}
	return place(at)
}

func (p place) note() int64 { return int64(p >> noteShift) }
func (p place) length() int { return int(p & maxLength) }
func (p place) asks() bool  { return p&(1<<lengthBits) != 0 }

// distanceTo counts passages. Between notes it is huge.
func (p place) distanceTo(later place) int64 {
	return int64(later>>(1+lengthBits) - p>>(1+lengthBits))
}

// passagesOf cuts entries into passages. labels describe them all.
func passagesOf(entries []notes.Entry, labels []string) []passage {
	var passages []passage
	contexts := map[string][]terms.Term{}
	for _, e := range entries {
		about := strings.Join(slices.Concat(labels, e.Headings, []string{e.Key}), "\n")
		if _, known := contexts[about]; !known {
			wholes, parts := terms.Joined(about)
			contexts[about] = slices.Concat(terms.Of(about), wholes, parts)
		}
		line := e.Line
		for rest := e.Text; rest != "" && len(passages) < maxPassages; {
			part := rest[:cutPoint(rest)]
			passages = append(passages, newPassage(e, line, strings.TrimSpace(part), contexts[about]))
			line += strings.Count(part, "\n")
			rest = rest[len(part):]
		}
	}
	return passages
}

// cutPoint returns the length of the first passage of text.
func cutPoint(text string) int {
	const longest = 900 // bytes
	if len(text) <= longest {
		return len(text)
	}
	for _, boundary := range []string{"\n\n", "\n", ". ", "。", "，", " "} {
		if at := strings.LastIndex(text[:longest], boundary); at > longest/3 {
			return at + len(boundary)
		}
	}
	at := longest
	for at > longest-utf8.UTFMax && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func newPassage(e notes.Entry, line int, text string, context []terms.Term) passage {
	p := passage{Meta: e.Meta, line: line, text: text, asks: endsInQuestion(text)}
	if e.Marked && !e.Time.IsZero() {
		p.written = e.Time.UnixMilli()
	}
	var postings strings.Builder
	posted := map[string]bool{}
	post := func(token string) {
		if !posted[token] {
			posted[token] = true
			postings.WriteString(token + " ")
		}
	}
	for _, term := range terms.Of(text) {
		if posted[term.Text] {
			post(repeated + term.Text)
		}
		post(inText + term.Text)
		if !term.Weak {
			p.length++
		}
	}
	wholes, parts := terms.Joined(text)
	for _, term := range wholes {
		post(inText + term.Text)
	}
	for _, term := range parts {
		if !posted[term.Text] {
			post(inName + term.Text)
		}
	}
	for _, term := range terms.Of(labelOf(text)) {
		post(inLabel + term.Text)
	}
	for _, term := range context {
		post(inContext + term.Text)
	}
	for _, term := range dateTerms(e, text) {
		post(onDate + term)
	}
	if day := dayOf(e); !day.IsZero() {
		post(inContext + strconv.Itoa(day.Year())) // in a query, a year alone is a plain word
	}
	p.postings = postings.String()
	return p
}

// labelOf returns the few words before a colon that open text and say what it
// is about, as in "Editor: vim" or "**Why:** …".
func labelOf(text string) string {
	const longest = 40 // bytes
	head := strings.NewReplacer("*", "", "：", ": ").Replace(text[:min(len(text), longest)])
	if label, _, found := strings.Cut(head, ": "); found && len(strings.Fields(label)) <= 3 {
		return label
	}
	return ""
}

func endsInQuestion(text string) bool {
	return strings.ContainsAny(text[len(text)/2:], "?？")
}
