package notebook

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A stated is an entry, prepared for comparison.
type stated struct {
	notes.Entry
	text *overlap.Text

	// A line with no subject is about its label. whole is then "Ana lives in Rome", and otherwise the text.
	label string
	whole *overlap.Text
}

func state(e notes.Entry) stated {
	const longestName = 2 // words
	s := stated{Entry: e, text: overlap.Prepare(e.Text)}
	if s.whole = s.text; s.text.Subject() == "" && len(e.Headings) > 0 {
		if label := strings.Trim(e.Headings[len(e.Headings)-1], "*_:： "); label != entriesHeading && len(strings.Fields(label)) <= longestName {
			s.label, s.whole = label, overlap.Prepare(label+" "+e.Text)
		}
	}
	return s
}

func isStatement(e notes.Entry) bool {
	return e.Kind != notes.Pointer && e.Form != notes.Title && !e.IsLabel()
}

// compare is overlap.Compare. That a label is a line's subject is a guess, so it can raise a doubt but replaces nothing.
func (s stated) compare(newer stated) (overlap.Relation, float64) {
	relation, share := overlap.Compare(s.text, newer.text)
	if relation < overlap.Differs && (s.label == "") != (newer.label == "") {
		whole, _ := overlap.Compare(s.whole, newer.whole)
		if whole > overlap.Corrects {
			whole = overlap.Similar
		}
		relation = max(relation, min(whole, overlap.Outdates))
	}
	return relation, share
}

func (s stated) relationTo(newer stated) overlap.Relation {
	relation, _ := s.compare(newer)
	return relation
}

// namesSubject is true for "Ana lives in Rome", and false for "Rent is 900", which can hold for anyone.
func namesSubject(text *overlap.Text) bool {
	subject := text.Subject()
	if first, _ := utf8.DecodeRuneInString(subject); unicode.Is(unicode.Han, first) {
		return terms.ChineseName([]rune(subject), terms.UsagesIn([]rune(subject))) > 0
	}
	return subject != "" && terms.UsageOf(subject) == terms.Uncommon
}

// Updates reports whether newer gives the subject of older another home or job, so that it answers the same questions.
func Updates(newer, older notes.Entry) bool { return state(newer).whole.Updates(state(older).whole) }
