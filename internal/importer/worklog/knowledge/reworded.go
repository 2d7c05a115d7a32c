package knowledge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/notes/overlap"
	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A likeness is how near a text comes to an earlier one.
type likeness uint8

const (
	distinct likeness = iota
	reworded          // probably the same point. That is a guess, so both texts are kept
	restated          // the same point, apart from grammar
)

// A phrasing is one text of an insight, prepared for comparing.
type phrasing struct {
	text    *overlap.Text
	terms   []string // in order
	stems   []string // sorted, without stop words or repeats
	numbers []string
}

func phrasingOf(text string) phrasing {
	p := phrasing{text: overlap.Prepare(text), numbers: numbersIn(text)}
	p.terms, p.stems = termsOf(text)
	return p
}

func termsOf(text string) (all, stems []string) {
	for _, term := range terms.Of(text) {
		if all = append(all, term.Text); !term.Weak {
			stems = append(stems, term.Text)
		}
	}
	return all, slices.Compact(sorted(stems))
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

// numbersIn returns each run of digits once, sorted.
func numbersIn(text string) []string {
	return slices.Compact(sorted(strings.FieldsFunc(fold(text), func(r rune) bool { return r < '0' || r > '9' })))
}

func (p phrasing) likenessTo(earlier phrasing) likeness {
	const enough = 0.65 // of the stems of both
	if !slices.Equal(p.numbers, earlier.numbers) || sharedStems(p, earlier) < enough || p.text.Denies() != earlier.text.Denies() {
		return distinct
	}
	if relation, _ := overlap.Compare(earlier.text, p.text); relation == overlap.Same || relation == overlap.Restates {
		return restated
	}
	if swapsWords(p.terms, earlier.terms) {
		return distinct
	}
	return reworded
}

func sharedStems(a, b phrasing) float64 {
	shared := 0
	for _, stem := range a.stems {
		if _, found := slices.BinarySearch(b.stems, stem); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a.stems)+len(b.stems)))
}

// swapsWords is true of one sentence with a word or two exchanged, which is how
// people state another fact: "allergic to nuts" and "to eggs", "tabs over spaces" and the reverse.
func swapsWords(a, b []string) bool {
	const most = 2
	if len(a) == len(b) {
		changed := 0
		for i := range a {
			if a[i] != b[i] {
				changed++
			}
		}
		if changed <= most || slices.Equal(sorted(a), sorted(b)) && 2*changed <= len(a) {
			return true
		}
	}
	whole := max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) > 0 && len(b) > 0 && 2*max(len(a), len(b)) <= whole
}

// likenessTo compares an entry with every wording that an earlier one has had.
func (i *insight) likenessTo(earlier *insight) (nearest likeness) {
	if i.numbersOwnSubject(earlier) || i.namesOwnSubject(earlier) {
		return distinct
	}
	if i.repeats(earlier) {
		return restated
	}
	for _, wording := range earlier.wordings() {
		nearest = max(nearest, i.wordings()[0].likenessTo(wording))
	}
	if len(i.wordings()) > 1 { // only its first part was compared
		return distinct
	}
	return nearest
}

// numbersOwnSubject is true of "Invoice 1042" after "Invoice 1041", even if both say only "Paid".
func (i *insight) numbersOwnSubject(earlier *insight) bool {
	return slices.ContainsFunc(i.topicNumbers, func(number string) bool {
		return !slices.Contains(earlier.topicNumbers, number) && !slices.Contains(earlier.wordings()[0].numbers, number)
	})
}

// namesOwnSubject is true of "Ben's diet" after "Ana's diet", if neither text says whose it is.
func (i *insight) namesOwnSubject(earlier *insight) bool {
	onlyHere, onlyThere := without(i.topicTerms, earlier.topicTerms), without(earlier.topicTerms, i.topicTerms)
	isName := func(term string) bool {
		return terms.UsageOfTerm(term) == terms.Uncommon && !slices.Contains(i.wordings()[0].stems, term) && !slices.Contains(earlier.wordings()[0].stems, term)
	}
	return len(onlyHere) == 1 && len(onlyThere) == 1 && isName(onlyHere[0]) && isName(onlyThere[0])
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// additionPattern finds the line above each text that was added to an insight.
var additionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:Updated|Reworded) \d{4}-\d\d-\d\d\b.*$`) })

func (i *insight) wordings() []phrasing {
	if i.phrasings == nil {
		for _, text := range additionPattern().Split(i.text, -1) {
			i.phrasings = append(i.phrasings, phrasingOf(text))
		}
	}
	return i.phrasings
}
