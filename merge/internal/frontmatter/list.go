package frontmatter

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/flow"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A list is a field whose value is a flow list, [a, b], or a block list of "- " lines.
type list struct {
	names []string          // the elements, unquoted
	texts map[string]string // each as written; in a block list, its whole lines

	label      string
	flow       flow.Layout
	head, dash string // the layout of a block list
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
	gained := first.gains(old) || second.gains(old)
	for _, name := range old.names {
		// An element with fields of its own has no name to follow it by, so two
		// edits of it would come out as two elements.
		if gained && !first.has(name) && !second.has(name) && isKey(name) {
			return "", false
		}
	}
	names := slices.DeleteFunc(lines.Order(old.names, first.names, second.names), func(name string) bool {
		return old.has(name) && (!first.has(name) || !second.has(name))
	})
	if len(first.names) == 0 || len(second.names) > 0 && first.dash == old.dash && second.dash != old.dash && len(old.names) > 0 {
		first, second = second, first // the side that changed the layout decides it
	}
	return first.write(names, second)
}

func (l *list) has(name string) bool { return l.texts[name] != "" }

// gains reports whether l has an element that base lacks.
func (l *list) gains(base list) bool {
	return slices.ContainsFunc(l.names, func(other string) bool { return !base.has(other) })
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
	if len(names)*len(l.dash) > limit.Bytes {
		return "", false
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
	text, ok := l.flow.Write(texts, other.flow)
	return l.label + " " + text + "\n", ok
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
	var starts []int
	read := 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimLeft(line, " ")
		if indent := len(line) - len(trimmed); strings.HasPrefix(trimmed, "- ") && (l.dash == "" || indent+2 == len(l.dash)) {
			l.dash, starts = line[:indent+2], append(starts, read)
		} else if len(starts) == 0 {
			return *l, false
		}
		read += len(line)
	}
	starts = append(starts, len(text))
	for i, end := range starts[1:] {
		element := text[starts[i]:end]
		l.add(strings.TrimSpace(element[len(l.dash):]), element)
	}
	return *l, true
}

func (l *list) readFlow(text string) (list, bool) {
	elements, layout, ok := flow.Read(text)
	for _, element := range elements {
		l.add(element, element)
	}
	l.flow = layout
	return *l, ok
}
