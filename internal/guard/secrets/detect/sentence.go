package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A link is how firmly a sentence ties a word to a label.
type link int

const (
	unlinked link = iota
	adjacent      // password X
	stated        // the password is X
	assigned      // password: X
)

const (
	linkVerbs    words = " is was are were be equals becomes became remains stays reads it's its that's "
	prepositions words = " for of on at in to from that which used with as "
	// fillers may stand between a label and its value without changing the subject.
	fillers words = " now still currently just simply actually always also temporarily literally has had been will should" +
		" must the new old one it value here this again back today yesterday i we you he she they me us my our gave sent use" +
		" uses using got basic bearer token bot api "

	// The same for Chinese, by character.
	chineseLinks   = "是为為成用即叫填"
	chineseFillers = "了改换換设設置定更新已经經被现現在目前还還就都也统一默认初始暂时临重如下的值修变依然仍旧均则应该写我他她给你这个串过刚直接使请码"

	sentenceReach, sentenceWords = 200, 14
)

// A sentence is the state of reading on from a label.
type sentence struct {
	*finder
	label label
	at    int
	link  link
	// aside is set within a phrase that only narrows the label: "password for the staging database".
	aside bool
	// words counts the words passed.
	words int
	// changed is set once a verb makes "to" a link: "reset to X".
	changed bool
	stops   string
}

func (f *finder) readSentence(l label) {
	s := sentence{finder: f, label: l, at: l.End, link: adjacent}
	switch lead := strings.TrimRight(f.text[:urlSafe.skipBack(f.text[:l.Start], l.Start)], " "); {
	case strings.HasSuffix(lead, "?") || strings.HasSuffix(lead, "&"):
		s.stops, s.label.field = "&#)>", false
	case strings.HasSuffix(lead, ";"):
		s.stops = ";"
	}
	if closer := f.after(s.at, 3); closer != "" && strings.IndexByte("`\"'", closer[0]) >= 0 {
		if closer == closer[:1]+" |" && closer[0] != '`' && !strings.HasPrefix(f.before(l.Start, longestRow), "|") {
			return // a pipe or a union of types, not a table
		}
		s.at++
		if closer[0] == '\'' && lower.at(closer, 1) { // "the password's X"
			s.at, s.link = s.at+1, stated
		}
	}
	for s.at < min(len(f.text), l.End+sentenceReach) && s.words < sentenceWords {
		if s.passPunctuation() {
			continue
		}
		if !s.passWord() {
			break
		}
	}
	if l.kind == secret && !l.strict {
		f.readNearby(l)
	}
}

// passPunctuation moves past one mark that is not a value, noting what it says of the next word.
func (s *sentence) passPunctuation() bool {
	rest := s.text[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	spaced := blank.at(rest, size)
	switch {
	case r == '\n':
		return s.passLineBreak()
	case r == '<' && markupLen(rest) > 0:
		if size = markupLen(rest); strings.HasPrefix(rest, "<td") {
			s.link = max(s.link, stated)
		}
	case r == '】' && s.at == s.label.End:
		s.link = assigned
	case unicode.IsSpace(r), r == ']' && s.link == adjacent, r == '）', r == ')' && s.link <= adjacent:
	case r == '*' && (s.at == s.label.End || !blank.at(s.text, s.at-1) && s.closesEmphasis()), r == '_' && s.closesEmphasis():
		size = len(rest) - len(strings.TrimLeft(rest, "*_"))
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "=>"):
		size, s.link = 2, stated
	case r == ':' || r == '=' || r == '：' || r == '＝' || r == '>' && s.at == s.label.End:
		s.link, s.aside = assigned, false
	case r == '|' || r == '→' || r == '—' || r == '–' || r == '-' && spaced || r == '>' && s.link == assigned:
		s.link = max(s.link, stated)
	case r == ',' && s.at == s.label.End && !spaced: // a row of CSV
	case (r == ',' || r == '，') && s.link <= adjacent:
		s.link = unlinked
	case r == '(' && s.link == stated:
	case (r == '(' || r == '（') && s.link <= adjacent && (r != '(' || s.at > s.label.End && s.text[s.at-1] != '_'): // "password(" is a call
		s.aside = true
	default:
		return false
	}
	s.at += size
	return true
}

// markupLen measures the HTML tag that s starts with, if it is one that only formats text.
func markupLen(s string) int {
	name, _, closed := strings.Cut(s[1:min(len(s), 10)], ">")
	if !closed || !words(" b strong i em u code kbd span td th dt dd ").has(strings.TrimPrefix(name, "/")) {
		return 0
	}
	return len(name) + len("<>")
}

// closesEmphasis reports whether the stars at the cursor close "**Password:**", and do not open a value.
func (s *sentence) closesEmphasis() bool {
	rest := s.after(s.at, 80)
	tail := strings.TrimLeft(rest, "*_")
	return len(rest)-len(tail) <= 2 && (!alnum.at(tail, 0) || len(rest)-len(tail) == 2 && !strings.Contains(tail, rest[:2]))
}

// passLineBreak goes on to a value that stands alone under "Password:" or a heading, perhaps in a code block.
func (s *sentence) passLineBreak() bool {
	if s.link < stated && (s.words > 0 || !strings.HasPrefix(s.before(s.label.Start, 32), "#")) {
		return false
	}
	for at := s.at + 1; at < min(len(s.text), s.at+sentenceReach); {
		line := s.after(at, longestValue)
		value := strings.TrimLeft(line, " \t>")
		if value != "" && !strings.HasPrefix(value, "```") {
			value = strings.TrimPrefix(value, "- ")
			w := s.wordAt(at+len(line)-len(value), "")
			if w.text == "" || s.label.pair && s.takePair(s.label, w) || !w.quoted && strings.ContainsAny(strings.TrimRight(w.text, "="), ":=") || !s.endsClause(w.next) {
				return false // takePair has added it, or the line is a setting or a sentence
			}
			s.at, s.link, s.label.strict, s.words = at+len(line)-len(value), assigned, true, sentenceWords-1
			return true
		}
		at += len(line) + 1
	}
	return false
}

// passWord takes the word at the cursor as the value, or moves past it. It reports whether to read on.
func (s *sentence) passWord() bool {
	if r, _ := utf8.DecodeRuneInString(s.text[s.at:]); unicode.Is(unicode.Han, r) {
		return s.passChinese()
	}
	if s.repeatsLabel(s.label, s.at) {
		return false
	}
	w := s.wordAt(s.at, s.stops)
	if w.text == "" || s.takeValue(w) {
		return false
	}
	s.at = w.next
	s.words++
	switch {
	case s.label.strict && s.link != assigned, aboutWords.has(w.text):
		return false
	case linkVerbs.has(w.text):
		s.link, s.aside = stated, false
	case changeVerbs.has(w.text):
		s.changed = true
	case (w.text == "to" || w.text == "from" || w.text == "as") && (s.changed || changeVerbs.among(s.before(s.label.Start, 48))):
		s.link, s.aside = stated, true
	case fillers.has(w.text):
		if s.link == adjacent && s.label.kind != secret {
			s.link = unlinked
		}
	case prepositions.has(w.text) && s.link <= adjacent, s.aside:
		s.link, s.aside = unlinked, true
	default:
		return false
	}
	return true
}

func (s *sentence) passChinese() bool {
	s.words++
	last := rune(0)
	for limit := s.at + sentenceReach; s.at < limit; {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		switch {
		case !unicode.Is(unicode.Han, r):
			return last != '在' // 密码在 X says where it is kept
		case strings.ContainsRune(chineseLinks, r):
			s.link, s.aside = stated, false
		case s.aside || strings.ContainsRune(chineseFillers, r):
			if s.link == adjacent && r != '码' {
				s.link = unlinked
			}
		default:
			return false
		}
		s.at, last = s.at+size, r
	}
	return false
}

func (s *sentence) takeValue(w word) bool {
	if s.label.pair && s.takePair(s.label, w) {
		return true
	}
	if s.link == unlinked || s.words > 0 && isSnakeCase(w.text) || s.aside && s.startsClause(w.next) || !s.isValue(s.label, w, s.link) {
		return false
	}
	s.add(s.label.rule(), rankLabel, w.Span)
	if rest := s.after(w.next, 8); s.aside && strings.HasPrefix(rest, " to ") { // "changed from X to Y"
		s.at = w.next + len(" to ")
		s.passWord()
	}
	return true
}

// startsClause reports whether a link follows i, which makes the word before it part of the subject.
func (s *sentence) startsClause(i int) bool {
	rest := strings.TrimLeft(s.after(i, 12), " )）*")
	return strings.HasPrefix(rest, "is ") || strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：")
}
