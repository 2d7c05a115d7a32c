package notebook

import (
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// Where a line stands can be part of what it says: "the port is 80" can hold for
// staging while "the port is 443" holds for production.

// AreApart is true for entries in two topic files or under two headings, unless one says whom it is about.
func (b *Book) AreApart(e, other notes.Entry) bool { return b.areApart(state(e), state(other)) }

func (b *Book) areApart(e, other stated) bool {
	apart := b.inTopic(e.Entry) && b.inTopic(other.Entry)
	if e.Path == other.Path {
		shared := min(len(e.Headings), len(other.Headings))
		apart = !b.isLoose(e.Entry) && !b.isLoose(other.Entry) && !slices.Equal(e.Headings[:shared], other.Headings[:shared])
	}
	return apart && !namesSubject(e.text) && !namesSubject(other.text)
}

// areTogether is true if the places of two entries say the same of them.
func (b *Book) areTogether(e, other notes.Entry) bool {
	return e.Path == other.Path && slices.Equal(e.Headings, other.Headings) || b.isLoose(e) && b.isLoose(other)
}

// isLoose reports whether e stands where a write with no topic put it, so that its place says nothing of it.
func (b *Book) isLoose(e notes.Entry) bool {
	underOurs := len(e.Headings) == 0 || e.Headings[len(e.Headings)-1] == entriesHeading || len(e.Headings) == 1 && e.Path != b.ceiling().Path
	return e.Marked && !e.Stays && underOurs && b.isGeneral(e.Path)
}

func (b *Book) inTopic(e notes.Entry) bool {
	return !b.isGeneral(e.Path) && e.Path != b.corpus.Session && e.Logged().IsZero()
}

// fitsTopic reports whether a twin can be about the topic file at target, which is "" for any.
func (b *Book) fitsTopic(t Twin, target string) bool {
	e := t.entry.Entry
	switch {
	case target == "" || target == e.Path || b.isGeneral(target):
		return true
	case b.inTopic(e): // unless the text says what it is about
		return mentions(e.Text, target) || mentions(e.Text, e.Path)
	case t.relation != overlap.Corrects && namesSubject(t.entry.text):
		return true
	case t.relation != overlap.Same && t.entry.text.Subject() == "" && b.isLoose(e): // it may be about the owner
		return false
	case len(e.Headings) == 0:
		return true
	}
	// A line under one of the owner's own headings is about that heading.
	heading := e.Headings[len(e.Headings)-1]
	content, _ := os.ReadFile(b.Memory.Path(e.Path)) // without it, the heading is no title
	isTitle := strings.HasPrefix(markdown.Decode(content), "# "+heading)
	return heading == entriesHeading || isTitle || mentions(heading, e.Path) || mentions(strings.Join(e.Headings, " ")+" "+e.Text, target)
}

// mentions reports whether text has the name of a file, as whole words.
func mentions(text, file string) bool {
	words := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
	}
	name := words(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Han, r) }) { // written without spaces
		name = strings.TrimSpace(name)
	}
	return strings.Contains(words(text), name)
}
