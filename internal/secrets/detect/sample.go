package detect

import (
	b64 "encoding/base64"
	"iter"
	"net/url"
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
	if words(" EXAMPLE xample xxxxx XXXXX ... ").within(s) {
		return true
	}
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '-' || r == '_' }) {
		if standIns.has(part) {
			return true
		}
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

// isSample reports whether the value at s has nothing of its owner's in it, like "ValidPass123!" or "admin123".
// An encoded value is judged by the text that it holds.
func (f *finder) isSample(s Span) bool {
	const reach = 80
	value := f.at(s)
	if text, ok := decodedText(value); ok {
		value = text
	} else if text, err := url.PathUnescape(value); err == nil {
		value = text
	}
	if len(value) > 64 || digit.all(value) {
		return countingLen(value) == len(value)
	}
	if value = withoutLeet(value); hasRandomPart(value) {
		return false
	}
	near := strings.ToLower(f.text[max(0, s.Start-reach):s.Start] + " " + f.text[s.End:min(len(f.text), s.End+reach/2)])
	if before, _, repeated := strings.Cut(near, strings.ToLower(f.at(s))); repeated && namesUser(before) && letter.all(value) {
		return true
	}
	near = strings.ReplaceAll(near, strings.ToLower(f.at(s)), " ") // a password that is typed twice is no less one
	inCode := s.Start > 0 && strings.IndexByte(`"'=`, f.text[s.Start-1]) >= 0
	namesItself := selfNames.within(strings.ToLower(value))
	ownDigits, years, counts := 0, 0, false
	var own []string
	for part := range partsOf(value) {
		switch folded := strings.ToLower(part); {
		case countingLen(part) == len(part):
			counts = true
		case isYear(part):
			years++
		case digit.all(part):
			ownDigits += len(part)
		case references.has(part), words(" test demo ").has(folded[:min(len(folded), 4)]), folded == "change", words(" pass pwd ").ends(folded):
			namesItself = true
		case !stockWords.has(part) && (len(part) < 4 || !inCode || !strings.Contains(near, folded)): // else it repeats the user or the product
			own = append(own, part)
		}
	}
	switch {
	case namesItself && len(own) == 0:
		return ownDigits <= 2
	case ownDigits > 1 || years > 0 || irregular(strings.Join(own, ""), 45) || len(own) > 3 && irregular(f.at(s), 35):
		return false
	case namesItself && !inCode && alnum.all(value):
		rest := withoutStockWords(own)
		return len(rest) < 8 || strings.Contains(near, rest)
	}
	// "zhang123" is somebody's password, unless it is called a default or stands in a test.
	letters := strings.Join(own, "")
	isDefault := words(" default 默认 ").within(near) && lower.all(letters) || inCode && words(" test example demo ").within(near)
	return namesItself || letters == "" || isDefault || !hasSymbol(value) && counts && (len(letters) <= 2 || len(value) > 20 && madeUp(value))
}

// withoutStockWords joins the parts, and takes out the words that samples are made of.
func withoutStockWords(parts []string) string {
	rest := strings.ToLower(strings.Join(parts, ""))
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
