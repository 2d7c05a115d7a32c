package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	joiners     = "-_."
	longestName = 64 // bytes; anything longer is data, and its start is enough to find it
)

// A Token is a stretch of text as it was typed: a word, a name of joined words
// such as "web-01" or "loadInvoice", a run of an unspaced script, or an emoji.
type Token struct {
	Text     string
	Start    int // in bytes
	Unspaced bool
}

// Tokens returns the tokens of text, in order.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		start, end, open := 0, 0, gap
		for i, r := range text + " " {
			current := classOf(r)
			if current == gap && (open == letter && strings.ContainsRune(joiners, r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)) {
				continue // part of the token only if more of it follows
			}
			if current != open || current == symbol {
				if open != gap && !yield(Token{text[start:end], start, open == unspaced}) {
					return
				}
				start, open = i, current
			}
			end = i + utf8.RuneLen(r)
		}
	}
}

// Joined returns what Of misses in text's names of joined words. wholes has each
// as one term, which is the same for "loadInvoice", "load_invoice" and
// "load-invoice". parts has the words of those in camelCase.
func Joined(text string) (wholes, parts []Term) {
	for token := range Tokens(text) {
		if token.Unspaced {
			continue
		}
		if spaced := SplitCamelCase(token.Text); spaced != token.Text && len(token.Text) <= longestName {
			parts = append(parts, Of(spaced)...)
		} else if !strings.ContainsAny(token.Text, joiners) {
			continue
		}
		wholes = append(wholes, Term{Text: Whole(token.Text)})
		for piece := range strings.SplitSeq(token.Text, ".") { // "load_invoice" in "load_invoice.py"
			if piece != token.Text && strings.ContainsAny(piece, joiners) {
				wholes = append(wholes, Term{Text: Whole(piece)})
			}
		}
	}
	return wholes, parts
}

// Whole returns the one term for a token. Numbers stay apart: "1.2" is not "12".
func Whole(token string) string {
	var whole string
	words := Words(SplitCamelCase(token))
	for _, word := range words {
		if whole != "" && isDigit(whole[len(whole)-1]) && isDigit(word[0]) {
			whole += "-"
		}
		if whole += word; len(whole) > longestName {
			break
		}
	}
	if len(words) > 1 && len(words[len(words)-1]) <= len("es") && len(whole) <= longestName {
		return whole // a stem would take "zone-es" for "zone-e"
	}
	return stem(whole)
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// SplitCamelCase puts a space between the words of "parseHTTPHeader". It leaves
// "URLs" as it is.
func SplitCamelCase(text string) string {
	var spaced strings.Builder
	copied, previous := 0, ' '
	for i, r := range text {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) ||
			(unicode.IsUpper(previous) || unicode.IsDigit(previous)) && opensInLowerCase(text[i+utf8.RuneLen(r):])) {
			spaced.WriteString(text[copied:i] + " ")
			copied = i
		}
		previous = r
	}
	if copied == 0 {
		return text
	}
	return spaced.String() + text[copied:]
}

func opensInLowerCase(text string) bool {
	tail := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLower))]
	return tail != "" && tail != "s"
}
