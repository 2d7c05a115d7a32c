package secrets_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

const (
	digits  = "0123456789"
	capital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	small   = "abcdefghijklmnopqrstuvwxyz"
	alnum   = capital + small + digits
)

// A faker makes random values, so that no token-shaped literal is in the source.
type faker struct{ *rand.Rand }

func newFaker(seed uint64) faker { return faker{rand.New(rand.NewPCG(seed, 1))} }

func (f faker) from(alphabet string, n int) string {
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[f.IntN(len(alphabet))]
	}
	return string(out)
}

func (f faker) words(n int, sep string) string {
	list := strings.Fields("anchor bridge candle dragon ember forest garden hammer island jungle kitten lemon marble noodle orbit pepper")
	f.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return strings.Join(list[:n], sep)
}

func (f faker) password() string {
	word := f.words(1, "")
	title := strings.ToUpper(word[:1]) + word[1:]
	return []string{
		title + f.from(digits, 3) + f.from("!#$%", 1),
		title + "@" + f.from(digits, 4),
		title + "-" + f.from(digits, 4),
		word + f.from(digits, 3),
		"K" + f.from(alnum, 9) + f.from(digits, 2),
		"r7" + f.from(alnum, 3) + f.from("!#^+", 1) + f.from(alnum, 5),
	}[f.IntN(6)]
}

var slot = regexp.MustCompile(`«(b64-|[a-zA-Z]+)(\d*)»`)

// fill replaces each «kind» in a template, and returns the secret too: what is ⟦marked⟧, or else the last value.
func (f faker) fill(template string) (text, last string) {
	text = slot.ReplaceAllStringFunc(template, func(s string) string {
		parts := slot.FindStringSubmatch(s)
		n, _ := strconv.Atoi(parts[2])
		last = f.value(parts[1], n)
		return last
	})
	if before, rest, marked := strings.Cut(text, "⟦"); marked {
		last, _, _ = strings.Cut(rest, "⟧")
		text = before + strings.Replace(rest, "⟧", "", 1)
	}
	return strings.ReplaceAll(text, "⏎", "\n"), last
}

func (f faker) value(kind string, n int) string {
	switch kind {
	case "pw":
		return f.password()
	case "strong":
		return []string{"Otter" + f.from(digits, 4) + f.from("!#$", 1), "Velvet@" + f.from(digits, 3), "q7K" + f.from(alnum, 8) + "3z"}[f.IntN(3)]
	case "words":
		return f.words(n, " ")
	case "dashed":
		return f.words(n, "-")
	case "encoded":
		return b64(f.from(alnum, n))
	case "uuid":
		h := f.value("hex", 32)
		return fmt.Sprintf("%s-%s-%s-%s-%s", h[:8], h[8:12], h[12:16], h[16:20], h[20:])
	}
	return f.from(map[string]string{
		"alnum": alnum, "digits": digits, "hex": digits + "abcdef", "HEX": digits + "ABCDEF", "b64-": alnum + "+/",
		"url": alnum + "-_", "letters": capital + small, "base": capital + "234567", "lower": small + digits, "small": small,
		"wallet": strings.NewReplacer("0", "", "O", "", "I", "", "l", "").Replace(alnum), "symbols": small + digits + "!@#$%^&*(-_=+)",
	}[kind], n)
}

func (f faker) token() string { return "ghp_" + f.from(alnum, 36) }
