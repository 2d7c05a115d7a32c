package detect

import (
	b64 "encoding/base64"
	"strings"
)

// isHarmlessValue checks a match that only its label or its place marks. To count, it must be whole, no sample,
// and in no place that is made for public values.
func (f *finder) isHarmlessValue(m Match) bool {
	if m.Rank <= rankToken {
		return false
	}
	return f.shortened(m.End) || f.isSample(m.Span) || f.inPublicLink(m.Start) || f.inIDColumn(m.Start) ||
		(m.Rule == ruleLabelled || m.Rule == rulePrefixed) && f.inServedPage(m.Start)
}

// isHarmlessToken checks a provider's token, which counts unless its own text says that it opens nothing.
func (f *finder) isHarmlessToken(m Match) bool {
	switch {
	case m.Rule == ruleModelKey:
		return len(m.Value) < shortestModelKey && f.shortened(m.End)
	case m.Rule == ruleTelegram:
		bot, _, _ := strings.Cut(m.Value, ":")
		return countingLen(bot) >= min(len(bot), 9)
	case m.Rule == ruleJWT:
		return isPublicJWT(m.Value) || f.inPublicLink(m.Start)
	case isKeyID(m.Rule):
		return f.inPublicLink(m.Start)
	}
	return false
}

// isPublicJWT reports whether the claims are a manual's, or grant only what any visitor may do.
func isPublicJWT(token string) bool {
	_, rest, _ := strings.Cut(token, ".")
	payload, _, _ := strings.Cut(rest, ".")
	claims, _ := b64.RawURLEncoding.DecodeString(payload)
	return words(` "1234567890" "role":"anon" supabase-demo `).within(string(claims))
}

// shortened reports whether an ellipsis or a mask follows i, so that only part of a value is shown.
func (f *finder) shortened(i int) bool {
	rest := f.text[i:]
	if strings.HasPrefix(rest, "***") {
		return strings.HasPrefix(rest, "****") || !strings.Contains(f.before(i, longestValue), "***") // else it closes emphasis
	}
	return strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "•")
}
