package terms

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Role is an everyday word that picks out one person or environment, as a name does.
type Role struct {
	Word     string // as it stands in the text
	IsPerson bool
	// Loose is set for a word that often means something else, as in "package manager" and "a test".
	Loose bool

	synonyms string
}

// In these lists, "/" joins synonyms and "?" marks a loose word.
var (
	//go:embed words/people.txt
	people string
	//go:embed words/environments.txt
	environments string
)

var roles = sync.OnceValue(func() map[string]Role {
	all := map[string]Role{}
	for _, list := range []string{people, environments} {
		for synonyms := range strings.FieldsSeq(list) {
			for word := range strings.SplitSeq(synonyms, "/") {
				word, loose := strings.CutSuffix(word, "?")
				all[word] = Role{IsPerson: list == people, Loose: loose, synonyms: synonyms}
			}
		}
	}
	return all
})

// LongestRole is the most characters that a role has in an unspaced script.
const LongestRole = 4

// RoleAt returns the role that text opens with.
func RoleAt(text string) (Role, bool) {
	for token := range Tokens(text) {
		if token.Start > 0 {
			break
		}
		if !token.Unspaced {
			word := fold(token.Text)
			role, found := roles()[word]
			if !found {
				role, found = roles()[strings.TrimSuffix(word, "s")]
			}
			role.Word = token.Text
			return role, found
		}
		run := []rune(token.Text)
		for n := min(LongestRole, len(run)); n > 0; n-- {
			if role, found := roles()[string(run[:n])]; found {
				role.Word = string(run[:n])
				return role, true
			}
		}
	}
	return Role{}, false
}

// Terms returns a term for each of the role's synonyms.
func (r Role) Terms() []string {
	var found []string
	for word := range strings.SplitSeq(strings.ReplaceAll(r.synonyms, "?", ""), "/") {
		if run := []rune(word); run[0] < utf8.RuneSelf {
			found = append(found, Whole(word))
		} else {
			found = append(found, string(run[:min(2, len(run))]))
		}
	}
	return found
}
