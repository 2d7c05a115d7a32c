package detect

import (
	"slices"
	"strings"
)

// A class is a set of kinds of byte.
type class uint16

const (
	lower class = 1 << iota
	upper
	digit
	dash  // - _
	slash // + /
	dot   // . ~
	pad   // =
	blank // space, tab

	letter  = lower | upper
	alnum   = letter | digit
	urlSafe = alnum | dash
	base64  = alnum | slash
	inRun   = alnum | dash | slash | dot | pad
)

var classes = func() (table [256]class) {
	for c, members := range map[class]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		dash: "-_", slash: "+/", dot: ".~", pad: "=", blank: " \t",
	} {
		for _, b := range []byte(members) {
			table[b] = c
		}
	}
	return table
}()

// at reports whether s has a byte of the class at i. Any i is safe.
func (c class) at(s string, i int) bool { return uint(i) < uint(len(s)) && classes[s[i]]&c != 0 }

// skip returns the end of the run of the class that starts at i.
func (c class) skip(s string, i int) int {
	for c.at(s, i) {
		i++
	}
	return i
}

// skipBack returns the start of the run of the class that ends at i.
func (c class) skipBack(s string, i int) int {
	for c.at(s, i-1) {
		i--
	}
	return i
}

func (c class) all(s string) bool { return s != "" && c.skip(s, 0) == len(s) }

func (c class) some(s string) bool {
	for i := range len(s) {
		if c.at(s, i) {
			return true
		}
	}
	return false
}

// anyPart reports whether test accepts one of the parts into which the separators cut s.
func anyPart(s, separators string, test func(part string) bool) bool {
	for start, end := 0, 0; end <= len(s); end++ {
		if end == len(s) || !alnum.at(s, end) && strings.IndexByte(separators, s[end]) >= 0 {
			if end > start && test(s[start:end]) {
				return true
			}
			start = end + 1
		}
	}
	return false
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func isHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdefABCDEF") == "" }

const uuidLen = 36

func isUUID(s string) bool {
	return len(s) == uuidLen && s[8] == '-' && s[13] == '-' && s[23] == '-' && isHex(strings.ReplaceAll(s, "-", ""))
}

// uuidIn returns the first UUID in s, or "".
func uuidIn(s string) string {
	for i := 0; i+uuidLen <= len(s); i++ {
		if isUUID(s[i : i+uuidLen]) {
			return s[i : i+uuidLen]
		}
	}
	return ""
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// before returns what precedes i on its line, up to reach bytes.
func (f *finder) before(i, reach int) string {
	s := f.text[max(0, i-reach):i]
	return s[strings.LastIndexByte(s, '\n')+1:]
}

// after returns what follows i on its line, up to reach bytes.
func (f *finder) after(i, reach int) string {
	s, _, _ := strings.Cut(f.text[i:min(len(f.text), i+reach)], "\n")
	return strings.TrimSuffix(s, "\r")
}

// nextLine returns the start of the line after the line break at i, or -1 if there is none.
func (f *finder) nextLine(i int) int {
	for _, lineBreak := range [...]string{"\n", "\r\n"} {
		if strings.HasPrefix(f.text[i:], lineBreak) {
			return i + len(lineBreak)
		}
	}
	return -1
}

// lastWord returns the letters that end s, past any punctuation of a name, and the last part of them in camel case.
func lastWord(s string) string {
	s = strings.TrimRight(s, " \t_-.*`'\"")
	start := lower.skipBack(s, len(s))
	if start == len(s) {
		return s[(upper|digit).skipBack(s, start):]
	}
	if upper.at(s, start-1) {
		start--
	}
	return s[start:]
}
