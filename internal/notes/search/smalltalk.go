package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// isSmallTalk reports whether words ask for nothing: "thanks, that works".
// Vague words do ask when one stands alone, and in a question about oneself:
// "where do I work?"
func (q query) isSmallTalk(words []word) bool {
	has := func(usage terms.Usage) bool {
		return slices.ContainsFunc(words, func(w word) bool { return w.usage == usage })
	}
	switch {
	case slices.ContainsFunc(words, word.isSubject):
		return false
	case q.date != "":
		return !q.asksAboutDate
	case has(terms.Vague) && typedOf(words, "what where when who which 什 哪 啥") != "" && typedOf(words, "i my we our 我") != "":
		return false
	}
	return has(terms.Courtesy) || !has(terms.Vague) || len(words) > 1
}

// typedOf returns the first of words that is in a space-separated list, as it was typed, or "".
func typedOf(words []word, list string) string {
	if i := slices.IndexFunc(words, func(w word) bool { return w.isAmong(list) }); i >= 0 {
		return words[i].typed
	}
	return ""
}

var (
	askingPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:whats?|which|who|where|when|why|anything|happen\w*|summar\w+|recap|remind|recall|show|tell me|` +
			`(?:how|did|have) (?:did|i|we|many|much))\b|什么|啥|哪|谁|多少|干嘛|发生|总结|回顾|情况`)
	})
	// These only look like questions.
	idiomPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:what(?: ?s| is) up|what an?|what (?:day|time) is|anything else)\b|没什么|没啥`)
	})
)

// asksAboutDate tells "what did I do today" and "yesterday's work" from "that's all for today".
// after is the text that follows the date.
func asksAboutDate(text, after string, words []word) bool {
	isKeywords := !slices.ContainsFunc(words, func(w word) bool {
		return !w.inDate && w.usage != terms.Vague && !w.isAmong("on in from during the")
	})
	isExact := slices.ContainsFunc(words, func(w word) bool { return w.inDate && hasDigit(w.typed) })
	return isKeywords || isExact || isOwner(after) || strings.HasPrefix(after, "的") ||
		askingPattern().MatchString(idiomPattern().ReplaceAllString(strings.Join(terms.Words(text), " "), ""))
}
