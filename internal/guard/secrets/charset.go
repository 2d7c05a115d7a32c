package secrets

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// A charset is one way to read a file's bytes as text. The zero value is UTF-8.
type charset struct {
	decoder decoder
	marker  string // Marker in this encoding, if it is UTF-16
}

// charsetsOf returns every reading that content may need. A byte-order mark is no proof, because a shell's ">>" appends
// text in one encoding to a file in another.
func charsetsOf(content string) []charset {
	var sets []charset
	switch {
	case strings.HasPrefix(content, "\xff\xfe"):
		sets = append(sets, utf16Charset(binary.LittleEndian))
	case strings.HasPrefix(content, "\xfe\xff"):
		sets = append(sets, utf16Charset(binary.BigEndian))
	}
	switch {
	case strings.IndexByte(content, 0) >= 0:
		if order, ok := guessByteOrder(content); ok && len(sets) == 0 {
			sets = append(sets, utf16Charset(order))
		}
		return append(sets, charset{decoder: printableRuns}, charset{decoder: wideRuns})
	case strings.IndexByte(content, '\n') < 0 && strings.IndexByte(content, '\r') >= 0:
		return append(sets, charset{decoder: carriageReturns})
	case utf8.ValidString(content):
		return append(sets, charset{})
	}
	return append(sets, charset{decoder: gb18030}, charset{})
}

func isBinary(content string) bool {
	return strings.IndexByte(content, 0) >= 0 || !utf8.ValidString(content)
}

// guessByteOrder recognises UTF-16 without a mark by the side on which its zero bytes fall.
func guessByteOrder(content string) (binary.ByteOrder, bool) {
	sample := content[:min(len(content), 1024)]
	var zeros [2]int
	for i := range len(sample) {
		if sample[i] == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return binary.BigEndian, zeros[0] > 8*zeros[1] && zeros[0] > len(sample)/32
	}
	return binary.LittleEndian, zeros[1] > 8*zeros[0] && zeros[1] > len(sample)/32
}

func utf16Charset(order binary.ByteOrder) charset {
	marker := make([]byte, 2*len(Marker))
	for i := range len(Marker) {
		order.PutUint16(marker[2*i:], uint16(Marker[i]))
	}
	return charset{marker: string(marker), decoder: func(src string) (string, int) {
		if len(src) < 2 {
			return "", len(src)
		}
		// Surrogates become U+FFFD: no credential is spelt with them.
		return string(rune(order.Uint16([]byte(src[:2])))), 2
	}}
}

// gb18030 reads what Chinese editions of Windows save as "ANSI".
func gb18030(src string) (string, int) {
	if src[0] < utf8.RuneSelf || len(src) < 2 || src[1] < '@' {
		return src[:1], 1
	}
	text, err := simplifiedchinese.GB18030.NewDecoder().String(src[:2])
	if err != nil || strings.ContainsRune(text, utf8.RuneError) {
		return "?", 1
	}
	return text, 2
}

func carriageReturns(src string) (string, int) {
	if src[0] == '\r' {
		return "\n", 1
	}
	line, _, _ := strings.Cut(src, "\r")
	return line, len(line)
}

// shortestText is the shortest run of characters in a binary file that is read as text; shorter ones occur by chance.
const shortestText = 12

// printableRuns keeps the text in a binary file, as strings(1) does, and puts a separator in place of the rest.
func printableRuns(src string) (string, int) {
	if size := printablePrefix(src); size >= shortestText {
		return src[:size], size
	}
	skipped := 0
	for skipped < len(src) {
		size := printablePrefix(src[skipped:])
		if size >= shortestText {
			break
		}
		skipped = min(len(src), skipped+size+1)
	}
	return "\x00" + strings.Repeat("\n", strings.Count(src[:skipped], "\n")), skipped
}

func printablePrefix(s string) int {
	for i, r := range s {
		if r == utf8.RuneError || r == 0x7f || r < ' ' && r != '\n' && r != '\r' && r != '\t' {
			return i
		}
	}
	return len(s)
}

// wideRuns keeps the ASCII that stands between zero bytes: UTF-16 or UTF-32 inside something else.
func wideRuns(src string) (string, int) {
	isWide := func(i int) bool {
		return src[i] != 0 && src[i] < 0x7f && (i+1 == len(src) || src[i+1] == 0)
	}
	if isWide(0) {
		return src[:1], len(src) - len(strings.TrimLeft(src[1:min(len(src), 4)], "\x00")) - max(0, len(src)-4)
	}
	skipped := 1
	for skipped < len(src) && !isWide(skipped) {
		skipped++
	}
	return "\x00", skipped
}

// isWideText reports whether content is a text file in UTF-16, and not data whose zero bytes happen to fall that way.
func isWideText(content string) bool {
	cs := charsetsOf(content)[0]
	isControl := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	return cs.marker != "" && !strings.ContainsFunc(cs.decoder.apply(content), isControl)
}
