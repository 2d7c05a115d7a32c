package detect

import (
	"slices"
	"strings"
)

const (
	requests        words = " need send give paste provide share tell whats "
	chineseRequests words = " 提供 多少 什么 啥 发我 给我 告诉 发一下 需要 "
	// replies may come before the value in an answer.
	replies        words  = " sure ok okay yes yeah yep here here's you go "
	chineseReplies string = "好的嗯哦是就这个给你用试"
)

// readAnswer takes the value from the reply to a line that asks for it:
//
//	Ada: what's the admin password again?
//	Bob: it's X
func (f *finder) readAnswer(l label) {
	const reach, longestSpeaker = 80, 48
	lead, rest := f.before(l.Start, reach), f.after(l.End, reach)
	if l.kind >= login || l.strict || len(rest) == reach {
		return
	}
	at := f.nextLine(l.End + len(rest))
	if at >= 0 && f.after(at, 1) == "" {
		at = f.nextLine(at)
	}
	if at < 0 || !mayHoldPassword(f.after(at, looseReach)) || !asksFor(lead, rest) {
		return
	}
	speaker := strings.ReplaceAll(f.after(at, longestSpeaker), "：", ":  ") // of the same length
	if end := max(strings.LastIndex(speaker, ": "), strings.LastIndex(speaker, ":**")); end >= 0 {
		if aboutWords.among(speaker[:end]) || idWords.among(speaker[:end]) {
			return
		}
		at += end + 1
	}
	l.strict = true
	for w := range f.wordsIn(Span{at, at + len(f.after(at, looseReach))}) {
		if replies.has(w.text) || handovers.has(w.text) {
			continue
		}
		isPlain := !strings.ContainsFunc(f.text[at:w.Start], func(r rune) bool { return r >= '一' && r <= '龥' && !strings.ContainsRune(chineseReplies, r) })
		if isPlain && f.isValue(l, w, assigned) && f.standsAsValue(l, w) && (unmistakablePassword(w.text) || generated(w.text) || !isProductName(w.text)) {
			f.add(l.rule(), rankLabel, w.Span)
		}
		return
	}
}

// asksFor reports whether the words around a label ask for its value, and not for something about it.
func asksFor(lead, rest string) bool {
	line := lead + " " + rest
	_, what, _ := strings.Cut(strings.ToLower(lead), "what")
	isBare := strings.ContainsAny(rest, "?？") && strings.Trim(rest, "?？ 呢") == "" && strings.Count(strings.TrimSpace(lead), " ") <= 1 && !strings.HasSuffix(lead, "your ")
	asks := isBare || requests.among(lead) || chineseRequests.within(line) ||
		slices.ContainsFunc([]string{"'s ", "’s ", " is ", " was "}, func(verb string) bool { return strings.HasPrefix(what, verb) })
	return asks && !topics.among(rest) && !aboutWords.among(rest) && !hashWords.among(lead) && !words(" which where who when ").among(lead) &&
		!chineseTopics.within(line) && !strings.Contains(line, "哪")
}
