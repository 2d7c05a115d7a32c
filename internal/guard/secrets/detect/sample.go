package detect

import (
	b64 "encoding/base64"
	"iter"
	"net/url"
	"slices"
	"strings"
)

const (
	// standIns are what a placeholder calls itself.
	standIns words = " your example sample placeholder dummy fake redacted changeme replace insert here masked removed "
	// selfNames make a value speak of a credential instead of being one, wherever they stand in it.
	selfNames words = " passw passphrase secret example sample placeholder changeme changeit "
	// stockWords are the roles, products and first guesses that tutorials use as passwords.
	stockWords words = " admin administrator root user guest owner default local dev super secure strong new old wrong" +
		" postgres postgresql mysql mariadb mongo mongodb oracle rabbitmq redis minio minioadmin oauth basic" +
		" hello world welcome letmein qwerty qwe asdf hunter tiger xyz foobar "
)

// madeUp reports whether s is what people type in place of a token: repeats, counting, or a word that says so.
func madeUp(s string) bool {
	if containsAny(s, "EXAMPLE", "xample", "xxxxx", "XXXXX", "...") || anyPart(s, "-_", standIns.has) {
		return true
	}
	typed, counted := 0, 0
	for i := 2; i < len(s); i++ {
		step := s[i] - s[i-1]
		alternates := i >= 3 && s[i]-s[i-2] == 1 && s[i-1]-s[i-3] == 1
		if step <= 1 && s[i-1]-s[i-2] == step || alternates {
			typed++
		}
	}
	for i := 0; i < len(s); i++ {
		if size := countingLen(s[i:]); size >= 6 && s[i] != s[i+1] {
			return true
		} else if size > 0 {
			counted, i = counted+size, i+size-1
		}
	}
	return typed*100 >= len(s)*35 || counted*2 > len(s) || counted*3 > max(len(s), 24) && mixed(s)
}

// countingLen measures the "123", "aBc" or "000" that s starts with. It is 0 for fewer than three characters.
func countingLen(s string) int {
	if len(s) < 3 || !alnum.at(s, 0) {
		return 0
	}
	step := func(i int) byte {
		if s[i-1] == '9' && s[i] == '0' {
			return 1
		}
		return (s[i] | 0x20) - (s[i-1] | 0x20)
	}
	size := 1
	for size < len(s) && step(size) == step(1) && step(1) <= 1 {
		size++
	}
	if size < 3 {
		return 0
	}
	return size
}

// isSample reports whether the value at s is made only of stock words and counting, like "ValidPass123!" or "admin123".
// An encoded value is judged by the text that it holds.
func (f *finder) isSample(s Span) bool {
	const reach, longest = 80, 64
	value := withoutEncoding(f.at(s))
	if len(value) > longest || digit.all(value) {
		return countingLen(value) == len(value)
	}
	if isTokenStub(value) {
		return true
	}
	if value = withoutLeet(value); hasRandomPart(value) {
		return false
	}
	near := strings.ToLower(f.text[max(0, s.Start-reach):s.Start] + " " + f.text[s.End:min(len(f.text), s.End+reach/2)])
	if before, _, repeated := strings.Cut(near, strings.ToLower(f.at(s))); repeated && namesUser(before) && letter.all(value) {
		return true
	}
	near = strings.ReplaceAll(near, strings.ToLower(f.at(s)), " ") // a copy of the value is not evidence of a sample
	inCode := s.Start > 0 && strings.IndexByte(`"'=`, f.text[s.Start-1]) >= 0
	m := makeupOf(value)
	if inCode { // a manual reuses the name of its user or its product
		m.words = slices.DeleteFunc(m.words, func(w string) bool { return len(w) >= 4 && strings.Contains(near, strings.ToLower(w)) })
	}
	own := strings.Join(m.words, "")
	switch {
	case m.namesItself && own == "":
		return m.digits <= 2
	case m.digits > 1 || m.hasYear || irregular(own, 45) || len(m.words) > 3 && irregular(f.at(s), 35):
		return false
	case m.namesItself && !inCode && alnum.all(value):
		rest := withoutStockWords(own)
		return len(rest) < 8 || strings.Contains(near, rest)
	case m.namesItself, own == "", m.counts && !hasSymbol(value) && (len(own) <= 2 || len(value) > 20 && madeUp(value)):
		return true
	}
	// "zhang123" is somebody's password, unless it is called a default or stands in a test.
	return lower.all(own) && words(" default 默认 ").within(near) || inCode && speaksOfTests(near)
}

// A makeup is what a password is made of, once the stock words are taken out.
type makeup struct {
	words   []string
	digits  int // outside years and counting
	hasYear bool
	// counts is set for "123" or "abc".
	counts bool
	// namesItself is set for a word such as "password" or "test".
	namesItself bool
}

func makeupOf(value string) makeup {
	m := makeup{namesItself: selfNames.within(strings.ToLower(value))}
	for part := range partsOf(value) {
		switch folded := strings.ToLower(part); {
		case countingLen(part) == len(part):
			m.counts = true
		case isYear(part):
			m.hasYear = true
		case digit.all(part):
			m.digits += len(part)
		case references.has(part), speaksOfTests(folded), folded == "change", words(" pass pwd ").ends(folded):
			m.namesItself = true
		case !stockWords.has(part):
			m.words = append(m.words, part)
		}
	}
	return m
}

// speaksOfTests reports whether a word of s, in lower case, starts like "testuser". "latest" does not.
func speaksOfTests(s string) bool {
	for part := range partsOf(s) {
		if words(" test demo ").has(part[:min(len(part), 4)]) || strings.HasPrefix(part, "example") {
			return true
		}
	}
	return false
}

// isTokenStub recognises a git host's prefix with too little after it to be a token, as in "ghp_old".
func isTokenStub(s string) bool {
	kind, rest, _ := strings.Cut(strings.Replace(s, "-", "_", 1), "_")
	return words(" ghp gho ghs glpat ").has(kind) && len(rest) < shortestRun
}

func withoutEncoding(s string) string {
	if text, ok := decodedText(s); ok {
		return text
	}
	if text, err := url.PathUnescape(s); err == nil {
		return text
	}
	return s
}

// withoutStockWords takes out the words that samples are made of, even where no capital divides them.
func withoutStockWords(s string) string {
	rest := strings.ToLower(s)
	for word := range strings.FieldsSeq(string(references + stockWords)) {
		rest = strings.ReplaceAll(rest, word, "")
	}
	return rest
}

// namesUser reports whether lead ends in the label of a user or a database.
func namesUser(lead string) bool {
	lead = strings.TrimRight(lead, " :：=*`'\"")
	return words(" user username name db database 用户名 账号 ").ends(lead)
}

// partsOf yields the words and numbers of s, split at camel case too.
func partsOf(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(s); {
			end := max(digit.skip(s, i), lower.skip(s, upper.skip(s, i)))
			if end > i && !yield(s[i:end]) {
				return
			}
			i = max(end, i+1)
		}
	}
}

// withoutLeet turns "P@ssw0rd" into "Password".
func withoutLeet(s string) string {
	plain := []byte(s)
	for i := range plain {
		if at := strings.IndexByte("@4310$", s[i]); at >= 0 && letter.at(string(plain[max(0, i-1):i]), 0) && (lower.at(s, i+1) || strings.HasPrefix(s[i:], "$$")) {
			plain[i] = "aaeios"[at]
		}
	}
	return string(plain)
}

func isYear(s string) bool { return len(s) == 4 && digit.all(s) && s >= "2000" && s < "2040" }

// decodedText returns what s is base64 for, if that is one line of ASCII.
func decodedText(s string) (string, bool) {
	data, err := b64.StdEncoding.DecodeString(s)
	text := strings.TrimSuffix(string(data), "\n")
	return text, err == nil && len(text) >= 4 && mixed(s) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}
