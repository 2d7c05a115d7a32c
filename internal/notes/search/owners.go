package search

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A passage can have a name and be about someone else: "Priya's mother lives in Pune".

const kinAdjectives = `(?:(?:older|elder|eldest|oldest|younger|youngest|little|big|twin|best|late|former|new|old) )*`

var (
	// ownsPattern is what stands between an owner and a person.
	ownsPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\**(?:['’]s?\** ` + kinAdjectives + `| ?的 ?)?`)
	})
	// ofPattern ends the text before an owner, as in "the mother of Priya".
	ofPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)([\pL-]+) of $`) })
	// openingPattern is what may stand before the person that a passage is about. It captures the owner.
	openingPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\**(?:the )?(?:(my|our|his|her|their|\pL+(?: \pL+)?['’]s) ` + kinAdjectives + `|(\p{Han}{1,3}的|[我他她]))?`)
	})
	// selfPattern finds the user in "My wife and I live in Rome".
	selfPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:I|me|us|user)\b|我|用户`) })
)

// lacksPerson returns a name in the query, or its "I", that text has only as
// the owner of another person.
func (q query) lacksPerson(text string) string {
	if q.self == "" && !slices.ContainsFunc(q.words, func(w word) bool { return w.isName }) {
		return ""
	}
	opening := openingPattern().FindStringSubmatch(text)
	owner := strings.ToLower(opening[1] + opening[2])
	subject, found := terms.RoleAt(text[len(opening[0]):])
	opensWithPerson := found && subject.IsPerson && (owner != "" || !subject.Loose) && !q.asksWho
	isAboutOther := opensWithPerson && !q.names(subject)
	for _, w := range q.words {
		if !w.isName {
			continue
		}
		// With no mention, the name is in a heading: "Her husband works at Acme".
		if mentions, owning := q.mentions(w, text); mentions == owning && (mentions > 0 || isAboutOther) {
			return w.typed
		}
	}
	if opensWithPerson && q.names(subject) && q.isStranger(owner) {
		return cmp.Or(q.self, subject.Word)
	}
	if isAboutOther && !selfPattern().MatchString(text[len(opening[0]):]) {
		return q.self
	}
	return ""
}

// mentions counts where text has w, and where it does so as the owner of a person that the query does not name.
func (q query) mentions(w word, text string) (all, owning int) {
	count := func(start, end int) {
		all++
		link := ownsPattern().FindString(text[end:])
		// With no 的 between them, one character is more likely the start of another word: 哥伦比亚.
		if role, _ := terms.RoleAt(text[end:]); utf8.RuneCountInString(role.Word) != 1 && q.opensWithOther(text[end+len(link):]) {
			owning++
		} else if of := ofPattern().FindStringSubmatch(text[:start]); of != nil && !isOwner(text[end:]) && q.opensWithOther(of[1]) {
			owning++
		}
	}
	for token := range terms.Tokens(text) {
		if token.Unspaced && w.unspaced {
			if at := strings.Index(token.Text, w.typed); at >= 0 {
				count(token.Start+at, token.Start+at+len(w.typed))
			}
		} else if !token.Unspaced && slices.Contains(w.terms, terms.Whole(token.Text)) {
			count(token.Start, token.Start+len(token.Text))
		}
	}
	return all, owning
}

func (q query) opensWithOther(text string) bool {
	role, found := terms.RoleAt(text)
	return found && role.IsPerson && !q.names(role)
}

func (q query) names(role terms.Role) bool { return slices.ContainsFunc(role.Terms(), q.looksFor) }

func (q query) looksFor(text string) bool {
	return slices.ContainsFunc(q.terms, func(t term) bool { return t.text == text })
}

// isStranger reports whether an owner is named, and is neither the user nor in the query.
func (q query) isStranger(owner string) bool {
	const user = "my our his her their user owner 我 他 她 用户 主人"
	return owner != "" && !slices.ContainsFunc(terms.Of(owner), func(t terms.Term) bool {
		return slices.Contains(strings.Fields(user), t.Text) || !t.Weak && q.looksFor(t.Text)
	})
}
