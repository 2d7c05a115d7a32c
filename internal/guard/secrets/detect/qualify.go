package detect

import "strings"

// qualify decides what a word with several meanings means here. qualifier is the word before it.
func (f *finder) qualify(l label, word, qualifier string, compound bool) (label, bool) {
	isSetting := upper.all(f.at(l.Span)) && pad.at(f.text, l.End)
	innocent := innocentKeys.has(qualifier) && (!isSetting || !serviceKeys.has(qualifier))
	switch word {
	case "key":
		if strings.HasSuffix(f.text[:l.Start], `"_`) { // a database's own field, like "_id"
			return l, false
		}
		return f.qualifyKey(l, qualifier), !innocent && !strings.EqualFold(qualifier, "deploy") // a deploy key is public
	case "token":
		l.vague = !secretKeys.has(qualifier) || strings.EqualFold(qualifier, "app")
		return l, !innocent
	case "secret":
		l.chosen = true
	case "pass":
		l.strict = true
		lead := f.before(l.Start, 60)
		joined := dash.at(lead, len(lead)-1) && alnum.at(lead, len(lead)-2) // "two-pass", "proxy_pass"
		l.inName = l.inName || joined && !systems.has(qualifier) && !userWords.has(qualifier)
		startsLine := strings.Trim(lead, " \t-*\"") == "" && f.at(l.Span) != "PASS"
		return l, compound || startsLine || systems.has(qualifier) || userWords.among(lead)
	case "pin":
		return l, f.at(l.Span) == "PIN" || words(" sim card phone door bank my his her the ").has(qualifier)
	case "code":
		return l, codeKinds.has(qualifier)
	case "combination":
		return l, codeKinds.among(f.before(l.Start, 16))
	case "seed":
		return l, words(" totp otp 2fa mfa ").has(qualifier)
	case "sig", "appid":
		return l, strings.HasSuffix(f.text[:l.Start], "&") || strings.HasSuffix(f.text[:l.Start], "?")
	case "access", "refresh": // the two tokens of OAuth, as JSON names them
		return l, !compound && strings.HasPrefix(f.text[l.End:], `":`)
	case "pat", "ak":
		l.strict = !upper.all(f.at(l.Span))
		return l, !l.strict || dash.at(f.text, l.Start-1)
	case "auth", "sk":
		l.strict, l.vague = true, true
	}
	return l, true
}

func (f *finder) qualifyKey(l label, qualifier string) label {
	switch {
	case networks.has(qualifier), qualifier == "" && words(" wifi fi ssid wlan ").among(f.before(l.Start, 60)):
		l.kind = password
	case secretKeys.has(qualifier):
		l.kind, l.chosen = secret, words(" encryption shared preshared secret ").has(qualifier)
	default:
		l.vague = true
		l.field = strings.Trim(f.before(l.Start, 3), " \t-*\"'{,|") == ""
	}
	return l
}
