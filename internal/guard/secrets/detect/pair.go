package detect

import "strings"

// takePair reads "admin / X", "admin:X" and "as admin with X".
func (f *finder) takePair(l label, user word) bool {
	value := f.afterUser(user)
	if value.text == "" && f.at(l.Span) == "账密" && blank.at(f.text, user.next) { // the label itself promises two words
		value = f.wordAt(blank.skip(f.text, user.next), "")
	}
	isStyleRule := strings.HasPrefix(user.text, "{") && strings.Contains(value.text, ";") // ".login{top:8px;left:4px}"
	if isStyleRule || strings.HasPrefix(user.text, "$") || strings.Contains(value.text, "/") || strings.Count(value.text, ":") > 1 || strings.Count(value.text, ",") > 1 || !surelyPassword(value.text) || isHex(strings.ReplaceAll(value.text, ":", "")) || isUUID(value.text) {
		return false
	}
	// "Account: acme/billing2024" is a path, so a plain value needs more than a slash before it.
	if plain := !mixed(value.text) && !hasSymbol(value.text) && !irregular(value.text, 30); plain && l.kind == login && f.text[value.Start-1] == '/' {
		return false
	}
	f.add(rulePassword, rankLabel, value.Span)
	return true
}

func (f *finder) afterUser(user word) word {
	rest := f.after(user.next, 16)
	if cut := strings.IndexAny(user.text, "/:"); cut > 0 {
		return user.cut(cut + 1)
	}
	if sep := strings.TrimLeft(rest, " "); strings.HasPrefix(sep, "/") {
		return f.wordAt(blank.skip(f.text, user.next+len(rest)-len(sep)+1), "")
	}
	for _, link := range [...]string{" with ", " using "} {
		if strings.HasPrefix(rest, link) && strings.HasSuffix(strings.TrimRight(f.text[:user.Start], "`\"'"), " as ") {
			return f.wordAt(user.next+len(link), "")
		}
	}
	return word{}
}

// readArguments reads a call that the label names: setPassword("X"), or login("user", "X") and auth=("user", "X").
func (f *finder) readArguments(l label) {
	rest := f.after(l.End, 8)
	open := strings.TrimLeft(rest, " =")
	if !strings.HasPrefix(open, "(") || rest[0] == ' ' && !strings.Contains(rest, "=") {
		return
	}
	w := f.wordAt(l.End+len(rest)-len(open)+1, ",")
	if l.kind != password && strings.HasPrefix(f.text[w.next:], ",") {
		if !w.quoted && digit.all(w.text) && len(w.text) < 5 { // a row's number, where a user's name would be
			return
		}
		w = f.wordAt(blank.skip(f.text, w.next+1), "")
	} else if l.kind != password || !changeVerbs.has(lastWord(f.before(l.Start, 8))) {
		return
	}
	if l.kind != password && l.kind != login && !strings.EqualFold(f.at(l.Span), "auth") || !w.quoted || isSnakeCase(w.text) {
		return
	}
	if surelyPassword(w.text) || len(w.text) >= 12 && alnum.all(w.text) && mixed(w.text) && irregular(w.text, 30) {
		f.add(rulePassword, rankLabel, w.Span)
	}
}

// readSuperuser reads "admin / X" and "root:X", which need no label if X is unmistakable.
func (f *finder) readSuperuser(cue Span) {
	if inRun.at(f.text, cue.Start-1) {
		return
	}
	value := f.afterUser(f.wordAt(cue.Start, ""))
	spaced := blank.at(f.text, value.Start-1)
	if unmistakablePassword(value.text) && !strings.ContainsAny(value.text, "/:?=") && (spaced || hasSymbol(value.text) || len(value.text) <= 16) {
		f.add(rulePassword, rankLabel, value.Span)
	}
}
