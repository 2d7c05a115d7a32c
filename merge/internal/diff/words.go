package diff

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words cuts text into words, runs of spaces and single other characters, which
// join up to the text again. A date, time or version is one word. In scripts
// that are written without spaces, each character is a word.
func Words(text string) []string {
	var words []string
	for text != "" {
		size := wordSize(text)
		words, text = append(words, text[:size]), text[size:]
	}
	return words
}

// Squeeze returns text with one space for each run of spaces, tabs and line
// endings, and none at its ends.
func Squeeze(text string) string {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "  ") || strings.IndexByte(text, '\t') >= 0 || strings.IndexByte(text, '\n') >= 0 {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }), " ")
	}
	return text
}

func wordSize(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	if first == ' ' || first == '\t' {
		return len(text) - len(strings.TrimLeft(text, " \t"))
	}
	for spaced := inSpacedWord(first); size < len(text); {
		r, width := utf8.DecodeRuneInString(text[size:])
		switch {
		case r >= utf8.RuneSelf && unicode.IsMark(r):
		case spaced && (inSpacedWord(r) || joinsDigits(text, size)):
		default:
			return size
		}
		size += width
	}
	return size
}

func joinsDigits(text string, i int) bool {
	return strings.IndexByte(".,:/-", text[i]) >= 0 && i+1 < len(text) && isDigit(text[i-1]) && isDigit(text[i+1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inSpacedWord(r rune) bool { return IsWordRune(r) && !IsUnspaced(r) }

// IsWordRune reports whether r is a letter or a digit.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsUnspaced reports whether r is of a script that puts no spaces between words.
func IsUnspaced(r rune) bool {
	return r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
}
