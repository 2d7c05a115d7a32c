package terms

import (
	"slices"
	"strings"
)

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// Respellings returns the sorted terms of the words one slip away from word:
// two letters swapped, or one dropped, added or mistyped. A short word has none,
// nor has one with a digit. Its first letter is taken as meant, since few slips
// are there and many other words are.
func Respellings(word string) []string {
	const shortest, longest = 4, 24
	if word = fold(word); len(word) < shortest || len(word) > longest || strings.Trim(word, alphabet) != "" {
		return nil
	}
	var found []string
	for i := 1; i <= len(word); i++ {
		head, tail := word[:i], word[i:]
		for _, letter := range alphabet {
			found = append(found, stem(head+string(letter)+tail))
			if tail != "" {
				found = append(found, stem(head+string(letter)+tail[1:]))
			}
		}
		if tail != "" {
			found = append(found, stem(head+tail[1:]), stem(head[:i-1]+tail[:1]+head[i-1:]+tail[1:]))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
