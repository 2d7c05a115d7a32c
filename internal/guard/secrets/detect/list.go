package detect

import (
	"strings"
	"time"
)

// readList reads the "- name: value" items under a line such as "Passwords:" or "## API keys".
func (f *finder) readList(l label) {
	const mostItems = 200
	rest := f.after(l.End, 8)
	if strings.Trim(rest, " *:：") != "" || l.strict || l.kind == key {
		return
	}
	if !strings.ContainsAny(rest, ":：") && !strings.HasPrefix(f.before(l.Start, longestHeader), "#") {
		return
	}
	l.strict, l.pair = true, l.kind == password || l.kind == login
	at := f.nextLine(l.End + len(rest))
	for items := 0; at >= 0 && items < mostItems; items++ {
		line := f.after(at, longestValue)
		item := strings.TrimLeft(line, " \t")
		if strings.HasSuffix(item, f.at(l.Span)+rest) { // the next heading, which reads its own items
			return
		}
		if strings.HasPrefix(item, "- ") || strings.HasPrefix(item, "* ") {
			f.readItem(l, at+len(line)-len(item)+2, item[2:])
		} else if item != "" || items > 0 {
			return
		}
		at = f.nextLine(at + len(line))
	}
}

func (f *finder) readItem(l label, at int, item string) {
	name, value, named := strings.Cut(item, ": ")
	if !named {
		if name, value, named = strings.Cut(item, "："); !named {
			name, value, named = strings.Cut(item, ":** ")
		}
	}
	if !named && l.kind == pin {
		if w := f.wordAt(at, ""); w.next == at+len(strings.TrimRight(item, " ")) && isRecoveryCode(w.text) {
			f.add(l.rule(), rankLabel, w.Span)
		}
		return
	}
	if !named || len(name) > longestHeader || aboutWords.among(name) || idWords.among(name) || topics.among(name) || chineseTopics.within(name) {
		return
	}
	w := f.wordAt(at+len(item)-len(strings.TrimLeft(value, " ")), "")
	if l.pair && f.takePair(l, w) || !f.endsClause(w.next) || isTicket(w.text) || isUUID(w.text) || isHex(w.text) && len(w.text) != 32 {
		return
	}
	namesUser := userWords.has(strings.Trim(name, "*")) || words(" host server db database ").has(name) || chineseUserWords.within(name)
	if l.kind == login && unmistakablePassword(w.text) && !namesUser || l.kind != login && f.isValue(l, w, assigned) && (!namesUser || unmistakablePassword(w.text)) {
		f.add(l.rule(), rankLabel, w.Span)
	}
}

// isRecoveryCode judges a word that is a whole item of a list of codes.
func isRecoveryCode(s string) bool {
	if _, notDate := time.Parse(time.DateOnly, s); notDate == nil || len(s) < 8 || madeUp(s) || isTicket(s) {
		return false
	}
	return isHex(strings.ReplaceAll(s, "-", "")) || digit.some(s) && urlSafe.all(s) && irregular(s, 40)
}

// readNamedValue reads a setting whose name is data too: "name: DB_PASSWORD" above "value: X", or define('PASSWORD', 'X').
func (f *finder) readNamedValue(l label) {
	const reach = 40
	ahead := f.text[l.End:min(len(f.text), l.End+reach)]
	if ahead == "" || strings.IndexByte("\"'\r\n", ahead[0]) < 0 {
		return
	}
	rest := strings.TrimLeft(ahead, "\"',{ \t\r\n")
	at := l.End + len(ahead) - len(rest)
	switch lead := f.text[:(urlSafe|dot).skipBack(f.text, l.Start)]; {
	case strings.HasPrefix(rest, "value:") || strings.HasPrefix(rest, "value="):
		at = blank.skip(f.text, at+len("value:"))
	case strings.HasPrefix(rest, "default = "): // a Terraform variable
		at += len("default = ")
	case strings.HasSuffix(lead, ahead[:1]) && isSecondArgument(lead, ahead[:at-l.End]):
		at--
	default:
		return
	}
	l.strict = true
	if w := f.wordAt(at, ""); f.isValue(l, w, assigned) {
		f.add(l.rule(), rankLabel, w.Span)
	}
}

// isSecondArgument reports whether only a comma and quotes stand between a name that opens a call and what follows.
func isSecondArgument(lead, between string) bool {
	between = strings.ReplaceAll(strings.ReplaceAll(between, " ", ""), "'", `"`)
	return strings.HasSuffix(lead[:len(lead)-1], "(") && strings.HasPrefix(between, `","`) && strings.Count(between, ",") == 1
}
