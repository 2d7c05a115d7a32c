package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// The form of a question can make a word count for more or less than its usage says.

// stressVerb makes a vague word tell if it is all that is asked about a name: "where does Lena work?"
func (q *query) stressVerb() {
	const facts = "work works job like likes love loves want wants need needs use uses own owns go move"
	name := slices.IndexFunc(q.words, func(w word) bool { return w.isName })
	if name < 0 || q.asksHow || slices.ContainsFunc(q.words, func(w word) bool { return w.isSubject() && !w.isName }) {
		return
	}
	for i := name + 1; i < len(q.words); i++ {
		if w := &q.words[i]; w.isAmong(facts) {
			w.usage = terms.Everyday
		}
	}
}

var purposePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:which|what) ((?:\w+ ){1,3})(?:do|does|should|is|are) (?:\w+ ){0,2}(?:use|used|prefer) (?:for|to) `)
})

// markKind marks "package manager" in "which package manager do we use for
// installs". The answer has a name in its place, and the purpose identifies it.
func markKind(text string, words []word) {
	if typedOf(words, "use used prefer") == "" {
		return
	}
	if match := purposePattern().FindStringSubmatch(strings.ToLower(text)); match != nil {
		for i := range words {
			words[i].isKind = words[i].isAmong(match[1])
		}
	}
}
