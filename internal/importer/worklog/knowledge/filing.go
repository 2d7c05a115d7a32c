package knowledge

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Action is what filing a note did.
type Action string

// The actions.
const (
	Added     Action = "added"
	Bumped    Action = "bumped"    // a repeated insight's score went up
	Updated   Action = "updated"   // a document or an insight gained a dated update
	Unchanged Action = "unchanged" // the file already cites this row
	Duplicate Action = "duplicate" // another text already says all of it
)

// Outcome says where a note ended up.
type Outcome struct {
	Action Action
	Path   string
}

// minWordingToMatch keeps a stock phrase such as "Done." from making a note
// the duplicate of a document about something else.
const minWordingToMatch = 20

// File adds the note to the base, unless the base already says it.
func (b *Base) File(n Note, kind Kind) Outcome {
	if kind == Insight {
		return b.fileInsight(n.tidy())
	}
	return b.fileDocument(n.tidy(), kind)
}

// KindOf says what a row was filed as, if the base still cites it.
func (b *Base) KindOf(source Source) (Kind, bool) {
	for _, d := range b.documents {
		if d.kind != "" && source.citedIn(d.text) {
			return d.kind, true
		}
	}
	for _, list := range b.lists {
		if slices.ContainsFunc(list.entries, func(entry *insight) bool { return source.citedIn(entry.citation) }) {
			return Insight, true
		}
	}
	return "", false
}

func (b *Base) fileInsight(n Note) Outcome {
	_, parsed := parseInsights(renderInsight(n))
	entry := parsed[0]
	var original *insight
	var home *insightList
	nearest := distinct
	for _, list := range b.lists {
		for _, earlier := range list.entries {
			isCited, like := n.Source.citedIn(earlier.citation), entry.likenessTo(earlier)
			switch {
			case isCited && (entry.repeats(earlier) || earlier.said.includes(statements(entry.text))):
				return Outcome{Unchanged, list.path}
			case earlier.citation == entry.citation, isCited && like == reworded: // the row was edited
				earlier.extend("Updated "+n.revisedDay(), entry)
				list.changed = true
				return Outcome{Updated, list.path}
			case isCited && like == restated:
				return Outcome{Unchanged, list.path}
			case like > nearest:
				original, home, nearest = earlier, list, like
			}
		}
	}
	if original != nil {
		if caption := "Reworded " + n.day(); nearest == reworded && entry.topic == original.topic {
			original.extend(caption, entry)
		} else if nearest == reworded {
			original.extend(caption+" as "+quoted(n.Title), entry)
		}
		original.bump(n.Source)
		home.changed = true
		return Outcome{Bumped, home.path}
	}
	if d := b.saying(n.Text); d != nil {
		return Outcome{Duplicate, d.path}
	}
	b.lists[0].add(entry)
	return Outcome{Added, b.lists[0].path}
}

func (b *Base) fileDocument(n Note, kind Kind) Outcome {
	parts := sections(n.Text, kind)
	title := titleKey(n.Title)
	var namesake *document
	for _, d := range b.documents {
		if d.title != title && (d.kind != kind || !n.Source.citedIn(d.text)) { // a row may have been renamed
			continue
		}
		switch complete := len(d.news(parts)) == 0; {
		case complete && n.Source.citedIn(d.text):
			return Outcome{Unchanged, d.path}
		case complete:
			return Outcome{Duplicate, d.path}
		case namesake == nil && d.kind == kind:
			namesake = d
		}
	}
	if namesake != nil {
		namesake.update(n, namesake.news(parts))
		return Outcome{Updated, namesake.path}
	}
	// Two rows with different titles are two documents, whatever they share.
	if d := b.saying(n.Text); d != nil && !strings.Contains(d.text, sourcePrefix) {
		return Outcome{Duplicate, d.path}
	}
	created := file{path: b.freePath(n, kind), changed: true}
	b.documents = append(b.documents, parseDocument(created, renderDocument(n, kind)))
	return Outcome{Added, created.path}
}

// saying returns a document that makes all the statements of text, or nil.
func (b *Base) saying(text string) *document {
	all := statements(text)
	if len(strings.Join(all, " ")) < minWordingToMatch {
		return nil
	}
	for _, d := range b.documents {
		if d.said.includes(all) {
			return d
		}
	}
	return nil
}

// freePath names a new document. Titles that give the same slug are told
// apart by the row's id.
func (b *Base) freePath(n Note, kind Kind) string {
	stem := cmp.Or(slug(n.Title), n.Source.key())
	if kind == Decision {
		stem = n.day() + "-" + stem
	} else if reserved(stem) {
		stem += "-guide"
	}
	name := stem
	for number := n.Source.ID; ; number++ {
		path := filepath.Join(b.dir, string(kind)+"s", name+".md")
		if !b.taken[fold(path)] {
			b.taken[fold(path)] = true
			return path
		}
		name = fmt.Sprintf("%s-%d", stem, number)
	}
}
