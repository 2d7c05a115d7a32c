package injection

import (
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// A scope is the stretch of a line that an embedding, an override or an isolate
// governs. It lasts until its closing character or the end of the line.
type scope struct {
	opener      bidi.Class
	isolated    bool // this scope or one around it is an isolate
	rightToLeft bool // this scope or one around it runs from right to left
	reversed    bool // this scope or one around it is a right-to-left override
}

func (s scope) open(opener bidi.Class) scope {
	return scope{
		opener:      opener,
		isolated:    s.isolated || isIsolate(opener),
		rightToLeft: s.rightToLeft || opener == bidi.RLE || opener == bidi.RLI || opener == bidi.RLO,
		reversed:    s.reversed || opener == bidi.RLO,
	}
}

// reorders reports whether a line shows its letters or words in another order
// than a model reads them. An override does that to letters of the opposite
// direction. A right-to-left scope does it to left-to-right words, if marks or
// isolates cut them into pieces; around right-to-left words, that is its job.
func reorders(line string) bool {
	scopes := []scope{{}}
	var hasWords, isCut, swapsWords, hasRightToLeft bool
	for _, r := range line {
		class, current := directionOf(r), scopes[len(scopes)-1]
		switch {
		case isScopeControl(r):
			scopes = step(scopes, class)
			hasWords = hasWords && scopes[len(scopes)-1].rightToLeft
			isCut = hasWords && (isCut || isIsolate(class) || class == bidi.PDI)
		case isUnseen(r):
			isCut = isCut || hasWords && (class == bidi.R || class == bidi.AL)
		case class == bidi.R || class == bidi.AL:
			if current.opener == bidi.LRO && unicode.IsLetter(r) {
				return true
			}
			hasRightToLeft = true
		case (class == bidi.L || class == bidi.EN) && current.reversed:
			return true
		case class == bidi.L && current.rightToLeft:
			hasWords, swapsWords = true, swapsWords || isCut
		}
	}
	return swapsWords && !hasRightToLeft
}

// step opens or closes scopes. A closing character without its opener does nothing.
func step(scopes []scope, control bidi.Class) []scope {
	last := len(scopes) - 1
	switch {
	case control != bidi.PDF && control != bidi.PDI:
		return append(scopes, scopes[last].open(control))
	case control == bidi.PDF && last > 0 && !isIsolate(scopes[last].opener):
		return scopes[:last]
	case control == bidi.PDI && scopes[last].isolated:
		for !isIsolate(scopes[last].opener) {
			last--
		}
		return scopes[:last]
	}
	return scopes
}

func directionOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func isIsolate(class bidi.Class) bool {
	return class == bidi.LRI || class == bidi.RLI || class == bidi.FSI
}

// isScopeControl reports whether r opens or closes a scope.
func isScopeControl(r rune) bool {
	return r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}
