package overlap

import "slices"

// A matter is something that a person has one of at a time, and whose change is
// told in other words than its state: "lives in Rome", "moved to Oslo".
type matter struct {
	states, changes string
	synonyms        string // to look for in the index
}

var (
	home = &matter{"live living reside based", becomes, "lives based moved 住在 搬到"}
	job  = &matter{"work working employed", "joined left hired resigned", "works joined left 工作 上班 入职"}
)

// A placing is what a statement says of a matter.
type placing struct {
	*matter
	who, where []word
	isChange   bool
}

func (s statement) placing() (p placing) {
	const when = "last this week month year yesterday today recently just have since ago is 上 个 月 周 去 年 昨 今 天 最 近 刚 已 经"
	verb := indexOf(s.words, home.states)
	if s.moves {
		verb = indexOf(s.words, becomes)
	}
	if p.matter = home; verb < 0 {
		p.matter, verb = job, indexOf(s.words, job.states+" "+job.changes)
	}
	if verb < 0 || s.negated {
		return placing{}
	}
	p.who = slices.DeleteFunc(slices.Clone(s.words[:verb]), func(w word) bool { return w.class == moment || among(w.text, when) })
	p.where, p.isChange = trimStart(s.words[verb+1:], "in at for"), among(s.words[verb].text, p.changes)
	if at := indexOf(p.who, "在 从"); at > 0 { // Chinese puts the employer before the verb
		p.who, p.where = p.who[:at], p.who[at+1:]
	}
	if len(p.where) > 0 && !p.where[0].isName() { // "works late", "moved to the couch"
		return placing{}
	}
	return p
}

// changesMatterOf reports whether s gives the subject of old another home or job.
func (s statement) changesMatterOf(old statement) bool {
	was, is := old.placing(), s.placing()
	if is.matter == nil || is.matter != was.matter || !sameWords(was.who, is.who) || len(was.where) == 0 {
		return false
	}
	samePlace := len(is.where) > 0 && (startsWith(was.where, firstClause(is.where)) || startsWith(is.where, firstClause(was.where)))
	if has(s.words, "left resigned") {
		return samePlace || len(is.where) == 0
	}
	return !samePlace && (is.isChange || len(is.where) > 0)
}
