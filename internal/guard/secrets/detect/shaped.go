package detect

import "strings"

const ruleJWT, ruleTelegram = "jwt", "telegram-bot-token"

// dotted returns the URL-safe parts, joined by dots, that start at i: at most n, and where they end.
func (f *finder) dotted(i, n int) (parts []string, end int) {
	text := f.text[:min(len(f.text), i+longestToken)]
	for {
		end = urlSafe.skip(text, i)
		parts = append(parts, text[i:end])
		if len(parts) == n || !strings.HasPrefix(text[end:], ".") || !urlSafe.at(text, end+1) {
			return parts, end
		}
		i = end + 1
	}
}

func (f *finder) readJWT(at int) bool {
	if !strings.HasPrefix(f.text[at:], "eyJ") {
		return false
	}
	parts, end := f.dotted(at, 3)
	if len(parts) < 3 || len(parts[2]) < shortestRun || !random(parts[2]) {
		return false
	}
	f.add(ruleJWT, rankToken, Span{at, end})
	return true
}

// readShapedToken knows the tokens that have a shape but no prefix.
func (f *finder) readShapedToken(at int) bool {
	text := f.text
	switch size := alnum.skip(text, at) - at; {
	case strings.HasSuffix(text[:at], ":") && text[at] == 'A':
		id, end := digit.skipBack(text, at-1), urlSafe.skip(text, at)
		if digits := at - 1 - id; digits >= 6 && digits <= 16 && end-at >= 34 && end-at <= 36 && random(text[at:end]) {
			f.add(ruleTelegram, rankToken, Span{id, end})
			return true
		}
	case size == 32 && isHex(text[at:at+size]):
		if p, end := f.dotted(at, 2); len(p) == 2 && len(p[1]) == 16 && mixed(p[1]) && random(p[1]) {
			f.add("zhipu-api-key", rankToken, Span{at, end})
			return true
		}
		if region := at + len("-us") + size; strings.HasPrefix(text[at+size:], "-us") && digit.at(text, region) && random(text[at:at+size]) {
			f.add("mailchimp-api-key", rankToken, Span{at, digit.skip(text, region)})
			return true
		}
	case size == 84 && text[at+52:at+58] == "JQQJ99" && random(text[at:at+52]):
		f.add("azure-key", rankToken, Span{at, at + size})
		return true
	case at >= 16 && text[at-1] == '!' && text[at-16:at-13] == "00D" && isRandomRun(text, at, urlSafe|dot, 80, 58):
		_, end := f.dotted(at, 8)
		f.add("salesforce-access-token", rankPlace, Span{at - 16, end}) // ranked last, so that a label's match wins
	case size == 17 && strings.HasPrefix(text[at:], "pat"):
		if p, end := f.dotted(at, 2); len(p) == 2 && len(p[1]) == 64 && isHex(p[1]) && random(p[1]) {
			f.add("airtable-access-token", rankToken, Span{at, end})
			return true
		}
	case size >= 23 && size <= 28 && strings.IndexByte("MNO", text[at]) >= 0:
		if p, end := f.dotted(at, 3); len(p) == 3 && len(p[1]) == 6 && len(p[2]) >= 27 && random(p[2]) {
			f.add("discord-bot-token", rankToken, Span{at, end})
			return true
		}
	}
	return false
}
