package secrets

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets/detect"
)

// invisibles break a token up without showing.
var invisibles = [...]string{"\u200b", "\u200c", "\u200d", "\u2060", "\ufeff", "\u00ad"}

// escapeStarts are the first bytes of the escapes and the invisibles.
const escapeStarts = "%\\&\xc2\xe2\xef"

// escapedLines reads again, unescaped, each line that holds an escape.
func (q *search) escapedLines(text string, depth int) []hit {
	var hits []hit
	for _, line := range linesWithEscapes(text) {
		src := text[line.Start:line.End]
		found := q.text(decoder(unescape).apply(src), depth)
		decoder(unescape).mapBack(src, found)
		for _, h := range found {
			h.Start, h.End = h.Start+line.Start, h.End+line.Start
			hits = append(hits, h)
		}
	}
	return hits
}

func linesWithEscapes(text string) []detect.Span {
	var lines []detect.Span
	for _, first := range []byte(escapeStarts) {
		for at := 0; at < len(text); {
			i := strings.IndexByte(text[at:], first)
			if i < 0 {
				break
			}
			at += i + 1
			if _, size := escapeAt(text[at-1:]); size > 0 {
				rest, _, _ := strings.Cut(text[at:], "\n")
				lines = append(lines, detect.Span{Start: strings.LastIndexByte(text[:at], '\n') + 1, End: at + len(rest)})
				at += len(rest)
			}
		}
	}
	slices.SortFunc(lines, func(a, b detect.Span) int { return a.Start - b.Start })
	return slices.Compact(lines)
}

func unescape(src string) (string, int) {
	if text, size := escapeAt(src); size > 0 {
		return text, size
	}
	size := 1
	for size < len(src) && src[size] != '%' && src[size] != '\\' && src[size] != '&' && src[size] < 0xc2 {
		size++
	}
	return src[:size], size
}

// escapeAt reads an escape of a URL, JSON, Markdown or HTML, or an invisible character. Its size is 0 if there is none.
func escapeAt(src string) (text string, size int) {
	switch {
	case src == "":
	case src[0] == '%':
		if b, ok := hexAt(src, 1, 2); ok {
			return string([]byte{byte(b)}), 3 //nolint:gosec // two hex digits
		}
	case src[0] == '\\':
		return backslashAt(src)
	case src[0] == '&':
		if end := strings.IndexByte(src[:min(len(src), 10)], ';'); end > 0 {
			if text := html.UnescapeString(src[:end+1]); text != src[:end+1] {
				return text, end + 1
			}
		}
	default:
		for _, invisible := range invisibles {
			if strings.HasPrefix(src, invisible) {
				return "", len(invisible)
			}
		}
	}
	return "", 0
}

func backslashAt(src string) (text string, size int) {
	if len(src) < 2 {
		return "", 0
	}
	if r, ok := hexAt(src, 2, 4); ok && src[1] == 'u' {
		return string(r), 6
	}
	if i := strings.IndexByte("nrt", src[1]); i >= 0 {
		return "\n\r\t"[i : i+1], 2
	}
	if strings.IndexByte(`\/"'_-.*!#+=`, src[1]) >= 0 {
		return src[1:2], 2
	}
	return "", 0
}

func hexAt(s string, at, digits int) (rune, bool) {
	if len(s) < at+digits || strings.Trim(s[at:at+digits], "0123456789abcdefABCDEF") != "" {
		return 0, false
	}
	n, err := strconv.ParseUint(s[at:at+digits], 16, 16)
	return rune(n), err == nil
}
