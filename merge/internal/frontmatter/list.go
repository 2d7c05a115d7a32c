package frontmatter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A list is a field whose value is a flow list, [a, b], or a block list of "- " lines.
type list struct {
	names []string          // the elements, unquoted
	texts map[string]string // each as written; in a block list, its whole lines

	label            string
	open, comma, end string // the layout of a flow list
	head, dash       string // the layout of a block list
}

// mergeLists merges lists as sets: an element stays unless a side removed it.
func mergeLists(base, ours, theirs string) (string, bool) {
	old, oldOK := parseList(base)
	first, firstOK := parseList(ours)
	second, secondOK := parseList(theirs)
	if !firstOK || !secondOK {
		return "", false
	}
	if _, value, below := cutField(base); !oldOK {
		// One value that both sides turned into a list.
		old = list{texts: map[string]string{}}
		if old.add(value, value); below != "" {
			return "", false
		}
	}
	for _, name := range old.names {
		// An element with fields of its own has no name to follow it by, so two
		// edits of it would come out as two elements.
		if _, keyed := markdown.Key(name); keyed && (!first.has(name) && second.changes(old, name) || !second.has(name) && first.changes(old, name)) {
			return "", false
		}
	}
	names := slices.DeleteFunc(mergeOrder(old.names, first.names, second.names), func(name string) bool {
		return old.has(name) && (!first.has(name) || !second.has(name))
	})
	if len(first.names) == 0 || len(second.names) > 0 && first.dash == old.dash && second.dash != old.dash && len(old.names) > 0 {
		first, second = second, first // the side that changed the layout decides it
	}
	return first.write(names, second)
}

func (l *list) has(name string) bool { return l.texts[name] != "" }

// changes reports whether l dropped an element of base and gained another.
func (l *list) changes(base list, name string) bool {
	return !l.has(name) && slices.ContainsFunc(l.names, func(other string) bool { return !base.has(other) })
}

func (l *list) add(value, text string) {
	if name := markdown.Unquote(value); !l.has(name) {
		l.names, l.texts[name] = append(l.names, name), text
	}
}

// write lays names out as l does, taking from other the elements that l lacks.
func (l *list) write(names []string, other list) (string, bool) {
	if len(names) == 0 {
		return l.label + " []\n", true
	}
	texts := make([]string, len(names))
	for i, name := range names {
		if texts[i] = l.texts[name]; l.has(name) {
			continue
		}
		text := other.texts[name]
		if l.dash != other.dash {
			text = strings.TrimSpace(strings.TrimPrefix(text, other.dash))
			if strings.Contains(text, "\n") || l.dash == "" && text == name && strings.ContainsAny(text, ",[]{}#") {
				return "", false
			}
			if l.dash != "" {
				text = l.dash + text + "\n"
			}
		}
		texts[i] = text
	}
	if l.dash != "" {
		return l.head + strings.Join(texts, ""), true
	}
	return l.label + " " + l.open + strings.Join(texts, cmp.Or(l.comma, other.comma, ", ")) + l.end + "\n", true
}

func parseList(field string) (list, bool) {
	label, value, below := cutField(field)
	l := list{label: label, texts: map[string]string{}, head: field[:len(field)-len(below)]}
	switch {
	case value == "" || value[0] == '#':
		return l.readBlock(below)
	case value[0] == '[' && !strings.HasPrefix(value, "[["): // [[a wiki link]] is one value
		return l.readFlow(strings.TrimSpace(value + "\n" + below))
	}
	return l, false
}

func (l *list) readBlock(text string) (list, bool) {
	var elements []string
	for line := range strings.Lines(text) {
		trimmed := strings.TrimLeft(line, " ")
		switch {
		case strings.HasPrefix(trimmed, "- ") && (l.dash == "" || markdown.Column(line) == markdown.Column(l.dash)):
			l.dash, elements = line[:len(line)-len(trimmed)+2], append(elements, line)
		case len(elements) == 0:
			return *l, false
		default:
			elements[len(elements)-1] += line
		}
	}
	for _, element := range elements {
		l.add(strings.TrimSpace(element[len(l.dash):]), element)
	}
	return *l, true
}

func (l *list) readFlow(text string) (list, bool) {
	l.open = text[:len(text)-len(strings.TrimLeft(text[1:], " \n"))]
	start, depth, quote := len(l.open), 0, byte(0)
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (i == start || strings.IndexByte(" [{'", text[i-1]) >= 0):
			quote = c
		case c == '#' && (text[i-1] == ' ' || text[i-1] == '\n'):
			return *l, false
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ']'):
			element := strings.TrimRight(text[start:i], " \n")
			if element != "" {
				l.add(element, element)
			}
			if c == ']' {
				l.end = text[start+len(element):]
				return *l, true
			}
			start = len(text) - len(strings.TrimLeft(text[i+1:], " \n"))
			l.comma, i = cmp.Or(l.comma, text[i:start]), start-1
		}
	}
	return *l, false
}
