package detect

import "strings"

// follows lists, for each letter, the letters that commonly come next in English. Words keep to these pairs 98% of the
// time, and random letters 46%.
var follows = [26]string{
	"abcdfgiklmnprstuvwyz", "aeilorsuy", "acehiklorstuy", "abdegilorsuy", "abcdefghiklmnopqrstuvwxy", "aefilorstuy",
	"aeghilnorsu", "aeimortu", "abcdefgklmnoprstvxz", "aeou", "aeins", "acdefilopstuvy", "abeilmopsuy",
	"acdefghiklmnostuvy", "abcdfgiklmnoprstuvwx", "adeghiloprstuy", "u", "acdefgiklmnoprstuvwy", "acefhiklmnopqstuwy",
	"acdefhiloprstuwy", "abcdefgilmnprst", "aeio", "aehinors", "ceipt", "eimnopst", "aei",
}

func commonPair(s string, i int) bool {
	return letter.at(s, i) && letter.at(s, i+1) && strings.IndexByte(follows[s[i]|0x20-'a'], s[i+1]|0x20) >= 0
}

// oddPairs counts the neighbouring characters in s that words and names seldom put together, and all that could be.
func oddPairs(s string) (odd, all int) {
	for i := range len(s) - 1 {
		a, b := classes[s[i]]&alnum, classes[s[i+1]]&alnum
		if a == 0 || b == 0 || a|b == digit {
			continue
		}
		all++
		switch {
		case (a|b)&digit != 0:
			odd++
		case a == lower && b == upper:
			if startsWord := lower.at(s, i+2) && lower.at(s, i+3) && commonPair(s, i+1); !startsWord {
				odd++
			}
		case !commonPair(s, i):
			odd++
		}
	}
	return odd, all
}

// irregular reports whether at least the given percentage of the pairs in s are odd.
// Random base62 scores about 70, random letters of one case 54, and a name in camel case under 20.
func irregular(s string, percent int) bool {
	odd, all := oddPairs(s)
	return odd >= 3 && odd*100 >= all*percent
}

// random reports whether s looks like the output of a generator.
func random(s string) bool {
	if isHex(s) {
		return letter.some(s) && digit.some(s) && !madeUp(s)
	}
	percent := 35
	if len(s) < 24 {
		percent = 42
	}
	return irregular(s, percent) && !madeUp(s)
}

// mixed reports whether s has letters of both cases, which hashes and most identifiers lack.
func mixed(s string) bool { return lower.some(s) && upper.some(s) }
