package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// A word is one thing that a query asks for. In an unspaced script it is a
// character, whose terms are the pairs that it is in.
type word struct {
	typed string
	terms []string // a passage has the word if it has any of them
	usage terms.Usage
	share float64 // of a whole word: less for a character, or a part of an identifier

	isName   bool // or an identifier: a passage without it is about something else
	unspaced bool
	inDate   bool
	isKind   bool // it says what kind of thing the answer is
	respelt  bool // its term is a guess at what was meant
}

// tells reports whether w says what the query is about.
func (w word) tells() bool { return w.usage > terms.Vague }

func (w word) isSubject() bool { return w.tells() && !w.inDate }

// isAmong reports whether w is in a space-separated list of words in lower case.
func (w word) isAmong(list string) bool {
	return strings.Contains(" "+list+" ", " "+strings.ToLower(w.typed)+" ")
}

// rankWeight lowers the words that would otherwise bring up passages for their sake alone.
func (w word) rankWeight() float64 {
	const faint = 0.5
	isPart := w.share < 1 && !w.unspaced
	if isPart || w.usage <= terms.Courtesy || !w.tells() && (w.inDate || w.unspaced) {
		return faint
	}
	return 1
}

// wordsOf returns the words of text[start:end]. The rest of text helps to tell names.
func wordsOf(text string, start, end int) []word {
	var words []word
	mindsCase := strings.ContainsFunc(text, unicode.IsLower)
	for token := range terms.Tokens(text[start:end]) {
		before, after := text[:start+token.Start], text[start+token.Start+len(token.Text):]
		parts := terms.Words(terms.SplitCamelCase(strings.ReplaceAll(token.Text, "\u200b", " ")))
		role, isRole := terms.RoleAt(token.Text)
		switch {
		case token.Unspaced:
			words = append(words, charactersOf(token.Text)...)
		case len(parts) > 1:
			words = append(words, wholeAndParts(token.Text, parts)...)
		case isRole && (!role.Loose || picksOne(role, words, after)):
			words = append(words, word{typed: token.Text, terms: role.Terms(), usage: terms.Uncommon, share: 1, isName: true})
		case len(parts) == 1:
			w := plainWord(token.Text)
			afterNoun := len(words) > 0 && words[len(words)-1].tells()
			if hasDigit(w.typed) && !namesByNumber(w.typed, afterNoun) {
				w.usage = terms.Everyday
			} else if hasDigit(w.typed) || w.tells() && isOwner(after) || mindsCase && isProperNoun(w, before) {
				w.isName, w.usage = true, terms.Uncommon
			}
			words = append(words, w)
		}
	}
	return words
}

// picksOne tells "my manager" and "the test database" from "package manager" and "add a test".
func picksOne(role terms.Role, before []word, after string) bool {
	if role.IsPerson {
		return len(before) > 0 && before[len(before)-1].isAmong("my our your his her their s")
	}
	next, _, _ := strings.Cut(strings.TrimPrefix(after, " "), " ")
	return word{typed: strings.TrimRight(next, "?.,")}.isAmong("env environment database db server host cluster instance account bucket url api site")
}

func plainWord(text string) word {
	return word{typed: text, terms: []string{terms.Whole(text)}, usage: terms.UsageOf(text), share: 1}
}

// asDate marks the words of a date. Only a month or weekday may mean more, as in "the Monday board".
func asDate(words []word) []word {
	for i := range words {
		w := &words[i]
		if w.inDate, w.isName = true, false; w.usage != terms.Uncommon || hasDigit(w.typed) {
			w.usage = min(w.usage, terms.Vague)
		}
	}
	return words
}

// wholeAndParts returns the words of a token that joins several. An identifier
// must be found whole. Words that only hyphens join may be written apart, but
// must all be there.
func wholeAndParts(token string, parts []string) []word {
	whole := plainWord(token)
	isIdentifier := hasDigit(token) || strings.ContainsAny(token, "_.") || terms.SplitCamelCase(token) != token
	var words []word
	if whole.isName = isIdentifier && whole.tells(); whole.isName {
		words = append(words, whole)
	}
	for _, part := range parts {
		w := plainWord(part)
		w.typed, w.terms, w.usage = token, append(w.terms, whole.terms...), min(w.usage, whole.usage, terms.Everyday)
		if w.isName = !isIdentifier && w.tells(); isIdentifier {
			w.share = 1 / float64(len(parts))
		}
		words = append(words, w)
	}
	return words
}

// charactersOf returns the words of a run of an unspaced script, and of the people's names in it.
func charactersOf(token string) []word {
	const characterShare = 0.5
	run := []rune(strings.Join(terms.Words(token), ""))
	usages := terms.UsagesIn(run)
	tells := func(i int) bool { return i >= 0 && i < len(run) && usages[i] > terms.Vague }
	var words []word
	nameEnd := 0
	for i, r := range run {
		if role, found := terms.RoleAt(string(run[i:min(i+terms.LongestRole, len(run))])); found && i >= nameEnd && (!role.Loose || !tells(i-1)) {
			nameEnd = i + utf8.RuneCountInString(role.Word)
			words = append(words, word{typed: role.Word, terms: role.Terms(), usage: terms.Uncommon, isName: true, unspaced: true})
		} else if length := terms.ChineseName(run[i:], usages[i:]); length > 0 && !tells(i-1) {
			nameEnd = i + length
			for j := i; j+2 <= nameEnd; j++ {
				words = append(words, word{typed: string(run[i:nameEnd]), terms: []string{string(run[j : j+2])}, usage: terms.Uncommon, isName: true, unspaced: true})
			}
		}
		w := word{typed: string(r), usage: usages[i], share: characterShare, unspaced: true}
		for j := max(i-1, 0); j <= i && j+2 <= len(run); j++ {
			w.terms = append(w.terms, string(run[j:j+2]))
		}
		if len(run) == 1 || tells(i) && !tells(i-1) && !tells(i+1) { // a word by itself, as 猫 is in 我的猫呢
			w.terms = append(w.terms, w.typed)
		}
		if i < nameEnd {
			w.share *= nameWeight
		}
		words = append(words, w)
	}
	return words
}

// namesByNumber tells "1042", "v2" and "room 12" from an amount, as in "add 3 tests".
func namesByNumber(text string, afterNoun bool) bool {
	const longestAmount = 2
	return afterNoun || len(text) > longestAmount || !hasDigit(text[:1])
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// isOwner reports whether the text after a word makes it one, as in "my wife's birthday".
func isOwner(after string) bool {
	return slices.ContainsFunc([]string{"'s", "’s"}, func(s string) bool { return strings.HasPrefix(after, s) })
}

// isProperNoun reports whether w has a capital that the start of a sentence does not explain.
func isProperNoun(w word, before string) bool {
	before = strings.TrimRight(before, " \t\"'“‘(*#->")
	last, _ := utf8.DecodeLastRuneInString(before)
	opensSentence := before == "" || strings.ContainsRune(".!?:\n。！？", last)
	return isCapitalised(w.typed) && w.typed != "I" && (w.usage == terms.Uncommon || !opensSentence && w.usage != terms.Courtesy)
}

func isCapitalised(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}
