package overlap

import (
	"slices"
	"strings"
	"sync"
)

const (
	prepositions = "in on at to for from by with of via behind under over into after before since until during through per"
	changeVerbs  = "moved changed switched upgraded downgraded updated renamed migrated relocated rescheduled postponed pushed " +
		"raised lowered increased decreased reduced bumped"
	cues      = "now currently nowaday anymore quit stopped instead cancelled canceled"
	additives = "also too another additionally again extra"
	pastVerbs = "was were had did went took came got made ran sent met wrote bought sold paid spent won lost saw gave fell broke 过 了"
)

const (
	becomes   = ":to" // the verb of every statement of a change. No text splits into this word
	fieldVerb = "="   // stands for the colon of "Port: 80"
	equals    = "is " + fieldVerb + " " + becomes
)

// gloss puts the Chinese words that carry grammar into English, so that one set of rules reads both
// languages. Words that only look like them come first.
var gloss = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, g := range [][2]string{
		{"very", "非常 特别"}, {"but", "但是 可是 不过"}, {"always", "总是"}, {"still", "还是"}, {"because", "因为"}, {"as", "作为"},
		{"allergic", "过敏"}, {"expires", "过期"}, {"lifetime", "有效期"}, {"exceeds", "超过"}, {"via", "通过"}, {"feature", "功能 性能"}, {"maybe", "可能"},
		{"changed to", "改成 改为 改到 改用 换成 换到 变成 变为 调整为 调整到 更新为 升级到 升级为 推迟到 提前到 涨到 降到 迁移到"},
		{"moved to", "搬到 搬去 搬家"}, {"lives in", "居住在 住在"}, {"works", "工作 上班 任职"}, {"joined", "入职 跳槽到 跳槽去 加入了"}, {"left", "离职"},
		{"no longer", "不再"}, {"quit", "戒掉 戒"}, {"now", "现在 目前 如今"}, {"cancelled", "取消"}, {"also", "另外 也 还 又"},
		{"cannot", "禁止 不得 不准 不许"}, {"can", "可以 允许 能"}, {"enabled", "启用 开启"}, {"disabled", "禁用 关闭"},
		{"is", "设置为 设为 今年 是 为"}, {"uses", "使用 用的是"}, {"listens on", "监听"}, {"at most", "最多 至多"}, {"default", "默认"},
	} {
		for chinese := range strings.FieldsSeq(g[1]) {
			pairs = append(pairs, chinese, " "+g[0]+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

// A statement is a short text, read for what it does to an earlier one.
type statement struct {
	Claim        // a field's label is among its words
	given []word // the value that it says was given up
	moves bool   // it says "moved to"

	cued bool // it says that something has changed
	adds bool // it says "also"
	past bool // it tells of an event
}

func statementOf(text string) (s statement) {
	const longest = 1000 // bytes
	if len(text) > longest {
		return s
	}
	text = gloss().Replace(strings.ReplaceAll(text, "**", ""))
	text, announced := cutOpener(text)
	label, value, isField := cutField(text)
	if isField {
		text = label + " " + fieldVerb + " " + value
	}
	all := split(text)
	s.Claim = sentence(all)
	s.words, s.lacksSubject = joinMoments(s.words), s.lacksSubject || isField
	opening := firstClause(all)
	s.cued = announced || has(opening, cues) || strings.Contains(spell(opening), "these days") || s.negated && (has(opening, "longer") || all[len(all)-1].text == "了")
	s.adds = has(all, additives) || strings.HasSuffix(spell(all), " as well")
	if !s.readChange() {
		s.past = !s.cued && tellsOfPast(opening)
	}
	return s
}

// cutOpener takes off words that only announce a change.
func cutOpener(text string) (rest string, found bool) {
	for _, opener := range []string{"update:", "correction:", "actually,", "as of today", "as of now", "from now on", "更正:", "更新:"} {
		if len(text) > len(opener) && strings.EqualFold(text[:len(opener)], opener) {
			return strings.TrimLeft(text[len(opener):], ", "), true
		}
	}
	return text, false
}

// readChange brings "X moved from A to B" and "we moved X to B" into the form "X becomes B", and takes "instead of A" off.
func (s *statement) readChange() bool {
	if at := indexOf(s.words, "instead"); at > 0 && at+1 < len(s.words) && s.words[at+1].text == "of" {
		s.words, s.given = s.words[:at], s.words[at+2:]
		return true
	}
	verb := indexOf(firstClause(s.words), changeVerbs)
	to := verb + 1 + indexOf(s.words[verb+1:], "to")
	if verb < 0 || to == verb || to == len(s.words)-1 {
		return false
	}
	subject, value := slices.Concat(s.words[:verb], s.words[verb+1:to]), s.words[to+1:]
	if from := indexOf(subject, "from 从"); from >= 0 {
		subject, s.given = subject[:from], subject[from+1:]
	} else if from := indexOf(value, "from"); from > 0 {
		value, s.given = value[:from], value[from+1:]
	}
	subject = slices.DeleteFunc(slices.Clone(subject), func(w word) bool { return among(w.text, "have been was were is are got just 已 经 把 将") })
	if len(subject) > 1 && among(subject[0].text, "we i") {
		subject = subject[1:]
	}
	s.cued, s.moves = true, among(s.words[verb].text, "moved relocated")
	s.words = slices.Concat(subject, []word{{typed: becomes, text: becomes}}, value)
	return true
}

// tellsOfPast takes "Omar visited Japan" for an event, and "the office is closed" for a state.
func tellsOfPast(clause []word) bool {
	isPresent := func(w word) bool {
		return among(w.typed, "is are has have "+fieldVerb) || among(w.typed, predicates) && w.typed != "was"
	}
	isPast := func(w word) bool {
		isRegular := len(w.text) > len("red") && strings.HasSuffix(w.text, "ed") && !strings.HasSuffix(w.text, "eed")
		return among(w.text, pastVerbs) || isRegular && (!w.capital || w == clause[0])
	}
	return !slices.ContainsFunc(clause, isPresent) && slices.ContainsFunc(clause, isPast)
}

// isName is true for any Chinese word, which has no capitals to go by.
func (w word) isName() bool { return w.capital || w.isHan() }
