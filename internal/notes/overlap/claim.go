package overlap

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	auxiliaries = "do doe did alway usually still longer anymore 要 再"
	pronouns    = "he she it they his her its their this 他 她 它"
	negations   = "not no never cannot without rarely seldom hardly avoid stop stopped quit former formerly 不 没 无 别 非 未 勿 禁"
	// Verbs that open a line about whoever its heading names.
	predicates = "is was has lives works likes loves dislikes hates prefers uses wants needs speaks owns runs drives knows expires costs " +
		"born based located allergic married aged 住 喜 对"
)

// A Claim is one line, prepared for Contradicts.
type Claim struct {
	label        string // what a field such as "Port: 8080" is called, or ""
	isRow        bool   // of a table, whose label is its first cell
	words        []word // after the label, and without the negations
	negated      bool
	lacksSubject bool
}

// ClaimOf reads a line of prose, without its bullet. A log's line claims nothing.
func ClaimOf(line string) Claim {
	const longest = 1000 // bytes
	if len(line) > longest || IsStamped(line) {
		return Claim{}
	}
	line = norm.NFKC.String(strings.ReplaceAll(line, "：", ": "))
	if cells, isRow := strings.CutPrefix(line, "|"); isRow {
		first, others, _ := strings.Cut(cells, "|")
		c := field(first, strings.ReplaceAll(others, "|", " "))
		c.isRow = c.label != ""
		return c
	}
	if box := len("[ ] "); len(line) > box && line[0] == '[' && line[2] == ']' {
		line = "todo " + line[box:]
	}
	if label, value, ok := cutField(strings.ReplaceAll(line, "**", "")); ok {
		return field(label, value)
	}
	return sentence(split(line))
}

func field(label, value string) Claim {
	c := sentence(split(value))
	c.label, c.lacksSubject = spell(split(label)), true
	return c
}

func cutField(line string) (label, value string, ok bool) {
	const longestLabel = 40 // bytes
	for _, mark := range []string{": ", "="} {
		label, value, ok = strings.Cut(line, mark)
		if ok && len(label) <= longestLabel && strings.TrimSpace(label) != "" && !strings.ContainsAny(label, ",;:?[") && strings.Count(label, "`")%2 == 0 {
			return label, value, true
		}
	}
	return "", "", false
}

func sentence(all []word) (c Claim) {
	paused := false
	for i, w := range all {
		paused = paused || w.afterPause
		if len(all) > 1 { // "Enabled: no" has a value
			var negates bool
			w.text, negates = positive(w)
			c.negated = c.negated != negates
		}
		if len(all) > 1 && (w.text == "" || among(w.text, auxiliaries) || isFiller(all, i) && !among(w.typed, copulas)) {
			continue
		}
		if len(c.words) == 0 {
			c.lacksSubject = among(w.typed, pronouns) || among(w.typed, predicates) || i > 0 && strings.HasPrefix(all[0].typed, "does")
		}
		w.afterPause, paused = paused && len(c.words) > 0, false
		c.words = append(c.words, w)
	}
	return c
}

// positive takes the negation out of a word, which may leave nothing of it.
func positive(w word) (text string, negates bool) {
	switch w.typed {
	case "can't", "cannot":
		return "can", true
	case "won't":
		return "will", true
	case "dislike", "dislikes", "hate", "hates":
		return "like", true
	case "has":
		return "have", false
	}
	if verb, ok := strings.CutSuffix(w.text, "n't"); ok {
		text, _ = positive(word{typed: verb, text: singular(verb)})
		return text, true
	} else if w.negates() {
		return "", true
	}
	return w.text, false
}

func (w word) negates() bool { return strings.HasSuffix(w.text, "n't") || among(w.text, negations) }

// Key sorts a claim next to those that it may contradict. It is the same for claims that say the same.
func (c Claim) Key() string {
	var key strings.Builder
	key.WriteString(c.label + ":")
	for _, w := range c.words {
		key.WriteString(w.text + " ")
	}
	if c.negated {
		key.WriteString("!")
	}
	return key.String()
}

// StandsAlone is false for "Lives in Rome" and "Port: 80", which are about whatever they stand under.
func (c Claim) StandsAlone() bool { return !c.lacksSubject }

// IsStamped reports whether a line is a log's: it opens with a date or a time of day, or has a time to the second.
func IsStamped(line string) bool {
	const opening = 24 // bytes
	line = strings.TrimLeft(line, "| ")
	for i := 1; i+len(":00:0") <= len(line); i++ {
		if line[i] == ':' && line[i+3] == ':' && strings.Trim(line[i-1:i+5], digits+":") == "" {
			return true
		}
	}
	if line = line[:min(len(line), opening)]; !strings.ContainsAny(line, digits) {
		return false
	}
	words := split(line)
	hasDigit := func(i int) bool { return i < len(words) && strings.ContainsAny(words[i].text, digits) }
	isMoment := func(i int) bool { return i < len(words) && words[i].class == moment }
	return isMoment(0) && (hasDigit(0) || hasDigit(1)) || hasDigit(0) && isMoment(1)
}
