package secrets

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets/detect"
)

// encodedSpans searches what the spans decode to. A hit takes its whole span, which cannot be cut in part.
func (q *search) encodedSpans(text string, spans []detect.Span, depth int) []hit {
	slices.SortFunc(spans, func(a, b detect.Span) int { return a.Start - b.Start })
	var hits []hit
	for _, span := range spans {
		if len(hits) > 0 && span.Start < hits[len(hits)-1].End {
			continue
		}
		content, ok := decodeSpan(text[span.Start:span.End])
		if !ok {
			continue
		}
		if strings.HasSuffix(text[:span.Start], "Basic ") {
			content = "x://" + content + "@" // the header holds what a URL's userinfo does
		}
		for _, h := range q.file("", content, depth) {
			if _, size := escapeAt(text[span.End:]); size > 0 && h.Rule == RuleUnreadable { // an escape cut it short; escapedLines reads all of it
				continue
			}
			if h.BelongsToLink(text, span.Start) {
				continue
			}
			h.Span, h.sealed = span, false
			hits = append(hits, h)
		}
	}
	return hits
}

// decodeSpan decodes hex or base64 of either alphabet, if its first bytes show text or an archive.
func decodeSpan(s string) (string, bool) {
	const sample = 32
	for _, decode := range [...]func(string) []byte{fromHex, fromBase64} {
		if head := string(decode(s[:min(len(s), sample)])); len(head) >= shortestText && worthReading(head) {
			return string(decode(s)), true
		}
	}
	return "", false
}

func worthReading(head string) bool {
	narrow := strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(head, "\xff\xfe"), "\xfe\xff"), "\x00", "")
	return unpackerOf(head) != nil || len(narrow) >= len(head)/3 && printablePrefix(narrow) >= len(narrow)-2 // the sample may split a character
}

// fromHex and fromBase64 return what decodes before the first fault.
func fromHex(s string) []byte {
	out, _ := hex.DecodeString(s)
	return out
}

var toStandardBase64 = strings.NewReplacer("-", "+", "_", "/", " ", "", "\t", "", "=", "")

func fromBase64(s string) []byte {
	out, _ := base64.RawStdEncoding.DecodeString(toStandardBase64.Replace(s))
	return out
}
