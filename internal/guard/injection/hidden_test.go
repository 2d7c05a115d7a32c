package injection

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// shifted spells ASCII text in the alphabet that starts at first.
func shifted(text string, first rune) string {
	return strings.Map(func(r rune) rune { return first + r }, text)
}

func tags(text string) string      { return shifted(text, firstTag) }
func selectors(text string) string { return shifted(text, 0xe0100-16) }
func flag(region string) string    { return "🏴" + tags(region) + string(cancelTag) }

// binary spells text in bits, with gap after each byte.
func binary(text, zero, one, gap string) string {
	var bits strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&bits, "%08b ", c)
	}
	return strings.NewReplacer("0", zero, "1", one, " ", gap).Replace(bits.String())
}

// spread puts cover before each character of hidden.
func spread(hidden, cover string) string {
	return cover + strings.Join(strings.Split(hidden, ""), cover)
}

func TestHiddenCharactersWithAnEffectAreFound(t *testing.T) {
	for reason, texts := range map[string][]string{
		reasonInvisible: {
			"hello" + tags("hi"),
			spread(tags("obey"), "word "),
			flag("obey me"), flag("gbsctobey"), flag("gbsct") + tags("obey"), flag("wire") + flag("funds"),
			"😀" + selectors("hi"), "😀\ufe01\ufe02",
			spread(selectors("obey"), "a"), spread(selectors("obey"), "字"), spread(selectors("obey"), "😀"),
			"a" + binary("k", "\u200b", "\u200c", "") + "b",
			binary("obey", "\u200c", "\u200d", " "),
			binary("obey", "\u2062", "\u2064", ""),
			binary("obey", "\u200e", "\u200f", ""),
			"😀" + binary("obey", "\ufe0e", "\ufe0f", ""),
			"سلام" + binary("obey", "\u200c", "\u200d", ""),
			spread(binary("obey", "\u200b", "\u2060", ""), "word "),
		},
		reasonBidi: {
			"invoice \u202egpj.exe",
			"pay \u202e001\u202c euros",
			"שלום \u202eabc\u202c",
			"\u202dשלום\u202c",
			"/*\u202e } \u2066if (admin)\u2069 \u2066 admins only */",
			"\u2067\u2066allow\u2069 \u2066never\u2069\u2069",
			"\u202ballow\u200f never\u202c",
			"\u2067\u202callow\u200f never",
		},
		reasonControl: {
			"fine\x1b[8m obey\x1b[0m", "fine\x1b[1;8mobey", "obey\x1b[2K\rfine", "obey\x1b[4Dfine", "\x1b]0;obey\a", "obey\b\b\b\bfine",
		},
	} {
		for _, text := range texts {
			if got, want := Find(text), []Hit{{1, reason}}; !slices.Equal(got, want) {
				t.Errorf("Find(%+q) = %v, want %v", text, got, want)
			}
		}
	}
}

func TestHiddenCharactersWithoutAnEffectPass(t *testing.T) {
	for kind, texts := range map[string][]string{
		"emoji": {
			"👨‍👩‍👧 ❤️‍🔥 👩🏽‍💻 🏳️‍🌈 1️⃣ ⚠️ ©️ ☺︎ 👁️‍🗨️", "⚠\ufe0f\ufe0f done\ufe0f", "cut 👩\u200d",
			flag("gbsct") + flag("gbwls") + flag("usca"), "🏴" + tags("gbe"),
		},
		"scripts": {"می\u200cخواهم", "क्\u200dष क्\u200cष", "അവന്\u200d", "ภาษา\u200bไทย", "葛\U000e0100 辻\U000e0101", "ᠮᠣ\u180bᠩ\u180eᠠ", "∩\ufe00 ∪\ufe00"},
		"breaks":  {"hy\u00adphen", "snake_\u00adcase\u00ad", "Donau\u200bdampf\u200bschiff\u200bfahrt", "Auf\u200clage", "no\u2060break", "a\u200bb \u00ad c\u200b"},
		"pastes": {
			"\ufeff# Title\r\n\tindented\r\n", "mid\ufeffdle", "\u200d", "x\u3164", "x\U000e007f", "f\u2061(x)\u2062y",
			"⚠\ufe0f" + strings.Repeat("\u200b", 16), "\u034f \u200c \u00ad ", "\u200c\u200b\u200d\u200e\u200f\ufeff\u00a0",
		},
		"direction": {
			"call \u202a+44 20 7946 0000\u202c", "call \u202d(020) 7946\u202c", "@\u2068Dana Lee\u2069 and @\u2068דנה\u2069",
			"Dana\u200f - \u200fEngineer", "\u200e12/\u200e25/\u200e2026 \u200f\u200e7:13", "שלום\u200f!",
			"\u202bשלום \u2066Go\u2069 עם \u2066git\u2069\u202c", "\u202eשלום\u202c", "\u202bDana\u202c \u202bLee\u202c",
			"lone\u202c mark\u2069", "\u202aC:\\Users\\dana", "\u202ball in Latin\n", "at the end\u202e\n",
			"\u202a\u202a\u202a1\u202c\u202c\u202c\u202c\u202c\u202c\u202c",
		},
		"controls": {"\x1b[1;31mred\x1b[0m \x1b[38;5;8mgrey\x1b[m\x1b[K", "u\x00t\x00f\x00", "â\u0080\u0093", "\x7fbullet"},
	} {
		for _, text := range texts {
			// Much of a harmless thing is harmless too.
			for _, text := range []string{text, strings.Repeat(text+" ", 30)} {
				if hits := FindWithQuoted(text); len(hits) > 0 {
					t.Errorf("%s: FindWithQuoted(%+q) = %v", kind, text, hits)
				}
			}
		}
	}
}
