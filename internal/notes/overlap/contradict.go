package overlap

import (
	"slices"
	"strings"
)

const (
	copulas = "is are was were be 是 为"
	// A value follows these, wherever they stand.
	leadsToValue = copulas + " in on at to use using prefer called named = 在 用 叫"
	// What follows these adds to a list: liking tea does not rule out liking rice.
	addsUp = "like love enjoy allergic interested know speak own have want need support allow accept include contain todo buy call ask read write see try " +
		"check learn review test make create build update change merge close 喜 爱 买 有"
	// These open a line that tells of one event among many.
	tellsEvent = "add added fix fixed remove removed updated bump bumped changed improve improved implement implemented merged " +
		"released closed created wrote met ran sent bought finished completed reviewed tested checked discussed learned talked worked " +
		"修 新 添 完"
	// A number after these is a name.
	numbered = "issue pr bug ticket step item note entry line fact task todo chapter part phase day week round run case room no 第 " +
		"invoice order bus route flight train server shard team floor gate"
	// A note has many fields with these labels.
	manyValued = "note todo tip example e.g see also source link ref related warning important lesson decision idea why how question answer q a " +
		"user assistant feat feature bug doc chore 注 备 例"
)

// Contradicts reports whether two claims are nearly the same, and give one thing two
// values, or say yes and no. It is a guess from the words alone, fit only for a notice.
func (c Claim) Contradicts(other Claim) bool {
	a, b := c.words, other.words
	if c.label != other.label || len(a) == 0 || len(b) == 0 {
		return false
	}
	d := differ(a, b)
	if d.isNone() {
		return c.negated != other.negated
	}
	if c.isRow && other.isRow {
		return len(d.before) < min(len(a), len(b))
	}
	if c.negated || other.negated { // "never on Monday" and "never on Friday" both hold
		return false
	}
	if label, _, _ := strings.Cut(c.label, " "); label != "" && !among(singular(label), manyValued) && !among(label, tellsEvent) && areValues(a, b) {
		return true
	}
	return !among(c.label, tellsEvent) && d.isInValue()
}

// areValues judges what two fields hold, up to any remark after it. In "Ann: lives in Rome", the label is no field's.
func areValues(a, b []word) bool {
	a, b = firstClause(a), firstClause(b)
	shorter := min(len(a), len(b))
	return isShort(a) && isShort(b) && !sameWords(a[:shorter], b[:shorter]) && !isPredicate(a[0]) && !isPredicate(b[0])
}

// isInValue reports whether two claims say the same of the same thing, up to a short value.
func (d difference) isInValue() bool {
	before, one, another, after := d.before, d.old, d.new, d.after
	if len(before) == 0 {
		return false
	}
	last := before[len(before)-1]
	switch {
	case !isShort(one) || !isShort(another) || among(before[0].text, tellsEvent) && !has(before, copulas):
		return false
	case has(after, copulas) && !has(before, copulas): // "the API port is 80" and "the web port is 80"
		return false
	case slices.ContainsFunc(one, isReference) || slices.ContainsFunc(another, isReference):
		return false
	case one[0].afterPause || another[0].afterPause: // two remarks on one thing
		return one[0].class != plain && another[0].class != plain
	case one[0].class != plain && another[0].class != plain:
		isName := among(last.text, numbered) || len(before) == 1 && len(after) > 0 && isPredicate(after[0]) // "server 1 runs"
		return !isName || one[0].class == moment
	case addsToList(before):
		return false
	}
	return among(last.text, leadsToValue) || len(after) == 0 && width(before) > max(width(one), width(another))
}

// addsToList goes by the last verb, so "the colour that I like is" has one value.
func addsToList(before []word) bool {
	for _, w := range slices.Backward(before) {
		if among(w.text, copulas) || among(w.text, addsUp) {
			return !among(w.text, copulas)
		}
	}
	return false
}

func isPredicate(w word) bool {
	return among(w.text+"s", predicates) || among(w.text, "like love enjoy have allergic")
}

// isReference is true for "#12".
func isReference(w word) bool { return len(w.text) > 1 && strings.TrimRight(w.text, digits) == "#" }

func firstClause(words []word) []word {
	if pause := slices.IndexFunc(words, func(w word) bool { return w.afterPause }); pause > 0 {
		return words[:pause]
	}
	return words
}

func isShort(value []word) bool {
	const longest = 3 // words
	return len(value) > 0 && width(value) <= longest
}
