package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// handovers come right before a value, whatever the rest of the sentence does.
	handovers words = " is was now still it's its use type enter try like probably maybe just being "
	typing    words = " type typed enter entered paste "
	// topics make the label part of another subject: "the password manager is X".
	topics words = " manager managers reset resets hashing auth authentication login strength change changes rotation recovery" +
		" storage store flow form input screen dialog validation check generator feature test tests branch ticket bug "

	chineseHandovers words = " 是 为 為 成 用 输入 輸入 填 填写 这里： "
	chineseTopics    words = " 函数 方法 接口 工单 文件 策略 规则 长度 算法 字段 变量 功能 页面 模块 分支 管理器 错误 加密 哈希 签名 编号 提交 版本 保存 存在 存放 用户名 "
	looseReach             = 160
)

// readLoosely is for sentences whose grammar readSentence cannot follow. It takes a word that looks like nothing but a
// password, if the word before it introduces a value.
func (f *finder) readLoosely(l label) {
	if l.strict || l.kind != password && l.kind < login || !mayHoldPassword(f.after(l.End, looseReach)) {
		return
	}
	if next := blank.skip(f.text, l.End); topics.has(f.text[next:letter.skip(f.text, next)]) {
		return
	}
	previous := ""
	for w := range f.wordsIn(Span{l.End, f.sentenceEnd(l)}) {
		lead := strings.TrimRight(f.text[l.End:w.Start], " `\"'*“「")
		if l.pair && strings.HasSuffix(lead, "：") && f.takePair(l, w) {
			return
		}
		if surelyPassword(w.text) {
			if handsOver(l, lead, previous, w) && !chineseTopics.within(lead) && f.standsAsValue(l, w) {
				f.add(rulePassword, rankLabel, w.Span)
				return
			}
		} else if (aboutWords.has(w.text) || idWords.has(w.text)) && !handovers.has(w.text) || strings.HasSuffix(w.text, "_token") { // what follows belongs to that word
			return
		}
		previous = w.text
	}
}

// handsOver judges the words between a label and w, of which previous is the last in English.
func handsOver(l label, lead, previous string, w word) bool {
	if !strings.HasSuffix(lead, previous) {
		previous = ""
	}
	with := previous == "with" || previous == "using"
	switch {
	case unmistakablePassword(w.text):
		return l.kind == password || with || previous == "and" || typing.has(previous) || chineseHandovers.ends(lead)
	case changesSubject(lead), l.kind != password && isProductName(w.text):
		return false
	case l.kind == password:
		return handovers.has(previous) || with && strings.Contains(lead, "protected") || chineseHandovers.ends(lead)
	case l.kind == lock:
		return with || typing.has(previous) || chineseHandovers.ends(lead)
	default: // the word after "log in with" is more often the user
		return previous == "and" && strings.Contains(lead, "@") || strings.HasSuffix(lead, "输入")
	}
}

// changesSubject reports whether a clause about something else has begun: "…, and the host is X".
func changesSubject(lead string) bool {
	comma := strings.LastIndex(lead, "，")
	return containsAny(lead, " and the ", " but the ", " when the ", " if the ", " because ", ", the ", ", which ") ||
		comma >= 0 && strings.Trim(lead[comma:], "，输入"+chineseLinks+chineseFillers) != ""
}

// standsAsValue reports whether w is neither an id nor the start of a longer name, as in "with Yubikey5 tokens".
func (f *finder) standsAsValue(l label, w word) bool {
	if isTicket(w.text) || isSnakeCase(w.text) || likeHash(w.text) || f.namesHash(l, w) {
		return false
	}
	rest := strings.TrimLeft(f.after(w.next, 16), " ")
	r, _ := utf8.DecodeRuneInString(rest)
	return f.endsClause(w.next) || unmistakablePassword(w.text) || unicode.Is(unicode.Han, r) && !chineseTopics.within(rest) ||
		words(" and but or now again to into when if at ").has(rest[:letter.skip(rest, 0)])
}

// readTyped takes a value that comes early in the clause: "enter X at the password prompt", "用 admin 和 X 登录".
func (f *finder) readTyped(l label) {
	start, previous := f.clauseStart(l), ""
	for w := range f.wordsIn(Span{start, l.Start}) {
		lead := strings.TrimRight(f.text[start:w.Start], " `\"'*“「")
		typed := typing.has(previous) || l.kind != password && strings.HasSuffix(lead, "输入") // "输入 X 的密码" names an account
		var taken bool
		switch l.kind {
		case password:
			taken = typed && surelyPassword(w.text) || unmistakablePassword(w.text) && !idWords.among(lead)
		case secret:
			taken = typed && mixed(w.text) && generated(w.text)
		default:
			taken = (typed || strings.EqualFold(previous, "use") || words(" 用 和 ").ends(lead)) && unmistakablePassword(w.text)
		}
		if taken && w.End < l.Start && f.standsAsValue(l, w) {
			f.add(l.rule(), rankLabel, w.Span)
			return
		}
		previous = w.text
	}
}

// sentenceEnd also stops where the label comes again.
func (f *finder) sentenceEnd(l label) int {
	line, _, _ := strings.Cut(f.after(l.End, looseReach), f.at(l.Span))
	for _, stop := range [...]string{". ", "; ", "? ", "|", "。", "；", "？"} {
		line, _, _ = strings.Cut(line, stop)
	}
	return l.End + len(line)
}

func (f *finder) clauseStart(l label) int {
	line := f.before(l.Start, looseReach/2)
	for _, stop := range [...]string{f.at(l.Span), ". ", "; ", ", ", ": ", "|", "。", "；", "，"} {
		if at := strings.LastIndex(line, stop); at >= 0 {
			line = line[at+len(stop):]
		}
	}
	return l.Start - len(line)
}
