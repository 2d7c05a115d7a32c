package detect

import "strings"

// readURL finds a password or token before the "@" of a URL, and the secret path of a webhook.
// Queries need nothing special: "?token=" is a label like any other.
func (f *finder) readURL(cue Span) {
	url := f.after(cue.End, longestValue)
	if url == "" || url[0] == '/' || strings.HasPrefix(url, ":/") {
		return
	}
	if end := strings.IndexFunc(url, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '`' || r == '|' }); end >= 0 {
		url = url[:end]
	}
	authority, _, _ := strings.Cut(url, "/")
	if at := strings.LastIndexByte(authority, '@'); at > 0 {
		f.readUserinfo(Span{cue.End, cue.End + at})
	}
	f.readSecretPath(cue.End, url)
}

// readDSN reads "user:password@tcp(host)", which is MySQL's address in Go.
func (f *finder) readDSN(cue Span) {
	lead := f.before(cue.Start, 100)
	f.readUserinfo(Span{cue.Start - len(lead) + strings.LastIndexAny(lead, " \t\"'`=/") + 1, cue.Start})
}

// readOracleLogin reads "user/password@host".
func (f *finder) readOracleLogin(cue Span) {
	w := f.wordAt(cue.End, "")
	if from, to := strings.IndexByte(w.text, '/')+1, strings.LastIndexByte(w.text, '@'); 0 < from && from < to && givenPassword(w.text[from:to]) {
		f.add("url-credential", rankSyntax, Span{w.Start + from, w.Start + to})
	}
}

func (f *finder) readUserinfo(s Span) {
	user, pass, _ := strings.Cut(f.at(s), ":")
	switch {
	case pass != user && givenPassword(pass):
		f.add("url-credential", rankSyntax, Span{s.End - len(pass), s.End})
	case len(user) >= 20 && generated(user) && !strings.Contains(f.after(s.End, 60), "sentry"): // a Sentry DSN is public
		f.add("url-credential", rankSyntax, Span{s.Start, s.Start + len(user)})
	}
}

// givenPassword judges a value in a place where syntax allows only a password, so that plain words count too.
func givenPassword(s string) bool {
	if len(s) < shortestPassword || standsIn(s) && !drawnFromAllSymbols(s) {
		return false
	}
	return likePassword(s) || digit.all(s) || (letter|dash).all(s) && !upper.all(s) && !descriptions.has(s)
}

// secretPaths mark the URLs whose path is the credential: webhooks, push services and blockchain nodes.
var secretPaths = [...]string{
	"/hook/", "/hooks/", "/webhook/", "/webhooks/", "/webhookb2/", "hooks.slack.com/", "hooks.zapier.com/", "api.day.app/",
	"/with/key/", ".infura.io/", ".alchemy.com/v2/", ".quiknode.pro/",
}

func (f *finder) readSecretPath(start int, url string) {
	path := url[:strings.IndexAny(url+"?", "?#)]>,")]
	if hook, ok := strings.CutPrefix(path, "hooks.zapier.com/hooks/catch/"); ok { // its secret part is too short to look random
		account, id, _ := strings.Cut(hook, "/")
		if from, size := start+len(path)-len(id), alnum.skip(id, 0); digit.all(account) && size >= 5 && size < 20 && !madeUp(account+id[:size]) {
			f.add("secret-url", rankSyntax, Span{from, from + size})
		}
	}
	for _, mark := range secretPaths {
		at := strings.Index(path, mark)
		for end := len(path); at >= 0 && end > at+len(mark); {
			from := strings.LastIndexByte(path[:end], '/') + 1
			if part := strings.TrimRight(path[from:end], ".;:'*"); len(part) >= 20 && generated(part) && (len(part) != 40 || !isHex(part) || mark == ".quiknode.pro/") {
				f.add("secret-url", rankSyntax, Span{start + from, start + from + len(part)})
				return
			}
			end = from - 1
		}
	}
}

// readCookies finds the session in a Cookie header.
func (f *finder) readCookies(cue Span) {
	line := f.after(cue.End, longestValue)
	if !strings.HasPrefix(strings.TrimLeft(line, "s\"'*"), ":") && !strings.HasPrefix(line, "：") && !strings.HasPrefix(line, " ") {
		return
	}
	for at := 0; ; {
		equals := strings.IndexByte(line[at:], '=')
		if equals < 0 {
			return
		}
		at += equals + 1
		name := strings.ToLower(line[urlSafe.skipBack(line, at-1) : at-1])
		if w := f.wordAt(cue.End+at, ";"); words(" sess sid auth login ").within(name) && generated(w.text) {
			f.add("session-cookie", rankSyntax, w.Span)
		}
	}
}
