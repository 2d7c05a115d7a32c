package detect

import "strings"

const chineseAboutWords words = " 哈希 指纹 校验 摘要 编号 提交 公钥 地址 文档 链接 "

// readNearby takes a long random string later in the sentence of a label, whatever the grammar between them.
func (f *finder) readNearby(l label) {
	const reach, shortest = 100, 24
	line := f.after(l.End, reach+longestValue)
	line, _, _ = strings.Cut(line, f.at(l.Span)+"=")
	if own, next, _ := strings.Cut(line, `",`); strings.Contains(next, `":`) { // the next field of JSON has a name of its own
		line = own
	}
	for i := 0; i < min(len(line), reach); i++ {
		end := inRun.skip(line, i)
		value := strings.TrimRight(line[i:end], ".")
		if len(value) >= shortest && (i == 0 || strings.IndexByte("\\%@#?&", line[i-1]) < 0) && generated(value) {
			between := line[:i]
			if id := digit.skipBack(line, i-1); hasOwnName(between) || id < i-1 && madeUp(line[id:i+len(value)]) { // it is named otherwise, or ends a made-up token
				return
			}
			w := word{Span: Span{l.End + i, l.End + i + len(value)}, text: value}
			// A value in one case may be a hash, unless it is what the sentence says the secret is.
			said := strings.HasSuffix(strings.TrimRight(between, " `"), " is") && !topics.among(between) && !isUUID(value) && !f.namesHash(l, w)
			if (mixed(value) || (len(value) == 32 || said) && (f.endsClause(w.End) || strings.HasPrefix(line[end:], "`"))) && !f.isPublic(l, w) &&
				(!strings.Contains(between, "，") || !changesSubject(between) || mixed(value)) &&
				!containsAny(between, ". ", "。", "://", "ssh-") && !strings.Contains(strings.TrimRight(value, "="), "=") &&
				!idWords.among(between) && !aboutWords.among(between) && !chineseAboutWords.within(between) {
				f.add(l.rule(), rankShape, w.Span)
			}
			return
		}
		i = end
	}
}

// hasOwnName reports whether lead ends in a flag or a field, "-enc " or "data:", that calls what follows something else.
func hasOwnName(lead string) bool {
	start := urlSafe.skipBack(lead, len(lead)-1)
	if start < 1 || start == len(lead)-1 {
		return false
	}
	name := lead[start:]
	isFlag := lead[start-1] == ' ' && name[0] == '-' && len(name) > 3 && strings.HasSuffix(name, " ")
	return (isFlag || lead[start-1] == ',' && strings.HasSuffix(name, ":")) && !secretWords.among(name) && !references.among(name)
}

// readBackwards takes a value that comes before its label: "use X as the password", "X 是新密码".
func (f *finder) readBackwards(l label) {
	const reach = 60
	if l.strict || l.kind == key {
		return
	}
	next := blank.skip(f.text, l.End)
	if words(" hash hashes policy manager ").has(f.text[next:letter.skip(f.text, next)]) || !mayHoldPassword(f.before(l.Start, looseReach/2)) {
		return
	}
	f.readTyped(l)
	if l.kind >= login {
		return
	}
	lead := f.text[max(l.Start-reach, f.clauseStart(l)):l.Start]
	for _, joint := range [...]string{" as ", " is the ", " is my ", " is our ", " is his ", " is her ", " is your ", " for the ", "作为", "当作", "是"} {
		at := strings.LastIndex(lead, joint)
		if at < 0 {
			continue
		}
		between := lead[at+len(joint):]
		rest := f.after(l.End, 24)
		if strings.Count(between, " ") > 3 || strings.ContainsAny(between, ",.;:，。；：") ||
			!f.endsClause(l.End) && !prepositions.has(rest[blank.skip(rest, 0):letter.skip(rest, blank.skip(rest, 0))]) {
			continue
		}
		w := f.wordBefore(l.Start - len(lead) + at)
		if l.strict = true; f.isValue(l, w, assigned) && !namesIdentifier(f.before(w.Start, vendorReach)) && (joint != " for the " || w.quoted) {
			f.add(l.rule(), rankLabel, w.Span)
		}
		return
	}
}

// wordBefore returns the word that ends at i, without its quotes.
func (f *finder) wordBefore(i int) word {
	lead := strings.TrimRight(f.before(i, longestValue), " 就")
	end := i - len(f.before(i, longestValue)) + len(lead)
	start := len(strings.TrimRightFunc(lead, func(r rune) bool { return r > ' ' && r <= '~' }))
	if start == len(lead) {
		return word{}
	}
	return f.wordAt(end-len(strings.TrimLeft(lead[start:], "(")), "")
}
