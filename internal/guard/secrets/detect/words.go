package detect

import (
	"strings"
	"unicode/utf8"
)

// words is a set of lower-case words, each with a space on both sides. As a constant it costs nothing at start-up.
type words string

func (w words) has(word string) bool {
	var buffer [24]byte
	if word == "" || len(word) >= len(buffer) {
		return false
	}
	for i := range len(word) {
		if buffer[i] = word[i]; upper.at(word, i) {
			buffer[i] += 'a' - 'A'
		}
	}
	buffer[len(word)] = ' '
	for rest, entry := string(w), string(buffer[:len(word)+1]); ; {
		at := strings.Index(rest[1:], entry)
		if at < 0 || rest[at] == ' ' {
			return at >= 0
		}
		rest = rest[at+len(entry):]
	}
}

// among reports whether any part of s, split at punctuation and at camel case, is in the set.
func (w words) among(s string) bool {
	for i := 0; i < len(s); i++ {
		if !alnum.at(s, i) {
			continue
		}
		end := alnum.skip(s, i)
		if w.has(s[i:end]) {
			return true
		}
		for part := i; part < end; {
			next := max(lower.skip(s, upper.skip(s, part)), part+1)
			if next-part > 1 && next-part < end-i && w.has(s[part:next]) {
				return true
			}
			part = next
		}
		i = end
	}
	return false
}

// within reports whether s contains any word of the set, as Chinese needs, which has no spaces.
func (w words) within(s string) bool {
	if w[1] >= utf8.RuneSelf && utf8.RuneCountInString(s) == len(s) {
		return false
	}
	for word := range strings.FieldsSeq(string(w)) {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}

// ends reports whether s ends in a word of the set.
func (w words) ends(s string) bool {
	if s == "" || strings.IndexByte(string(w), s[len(s)-1]) < 0 {
		return false
	}
	for word := range strings.FieldsSeq(string(w)) {
		if strings.HasSuffix(s, word) {
			return true
		}
	}
	return false
}
