package history

import (
	"slices"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/news"
)

// A masker takes the secrets out of what is shown. It reads an entry with the text around it,
// since a table's header or the line above a list may be all that gives a password away.
type masker struct {
	redactor *secrets.Redactor
	hasMet   bool // a secret, whose copies need no label
	names    map[string]string
}

func newMasker(m *memory.Memory) *masker {
	return &masker{names: map[string]string{}, redactor: secrets.RedactorAllowing(m.IsAllowed)}
}

// suspectsIn lists the versions in a delta that seem to hold a secret.
func suspectsIn(d news.Delta) (suspects []*news.Version) {
	var last *news.Version
	for _, e := range slices.Concat(d.Gone, d.Came) {
		if e.In != last && len(secrets.New().Scan("", []byte(e.In.Context())).Findings) > 0 {
			suspects = append(suspects, e.In)
		}
		last = e.In
	}
	return suspects
}

// versions maps each suspect to itself without its secrets.
func (k *masker) versions(suspects []*news.Version) map[*news.Version]*news.Version {
	masked := make(map[*news.Version]*news.Version, len(suspects))
	for _, v := range suspects {
		k.hasMet = true
		k.redactor.Learn("", []byte(v.Text))
		masked[v] = v.Rewritten(k.redactor.Text(v.Text))
	}
	return masked
}

// shown returns the entry without its secrets.
func shown(e news.Entry, masked map[*news.Version]*news.Version) news.Entry {
	clean := masked[e.In]
	if clean == nil {
		return e
	}
	if counterpart, found := clean.Counterpart(e); found {
		return counterpart
	}
	return news.Entry{Entry: &notes.Entry{Text: secrets.Marker}, In: clean}
}

// name masks a short text that comes up often, such as a path.
func (k *masker) name(text string) string {
	if _, known := k.names[text]; !known {
		k.names[text] = k.redactor.Text(text)
	}
	return k.names[text]
}

func (k *masker) stamp(s *Stamp) { s.Device, s.Author = k.name(s.Device), k.name(s.Author) }

// edit comes last, when every secret has been met.
func (k *masker) edit(e *Edit) {
	e.Path, e.From = k.name(e.Path), k.name(e.From)
	if k.hasMet {
		e.Key, e.Section, e.Text, e.Old = k.name(e.Key), k.name(e.Section), k.redactor.Text(e.Text), k.redactor.Text(e.Old)
		e.Under, e.WasUnder = k.name(e.Under), k.name(e.WasUnder)
	}
}

// history comes last too.
func (k *masker) history(versions []Version) {
	for i := range versions {
		v := &versions[i]
		for _, text := range []*string{&v.Author, &v.Device, &v.Source, &v.Detail, &v.Subject, &v.Path, &v.RenamedFrom, &v.RenamedTo, &v.Text, &v.Old} {
			*text = k.name(*text)
		}
		for j := range v.Changes {
			k.edit(&v.Changes[j])
		}
	}
}
