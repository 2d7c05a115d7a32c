package frontmatter

import (
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/inline"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A field is a key's line with the lines of its value, or a comment of its own.
type field struct {
	text string
	line int
}

type fields struct {
	keys  []string
	byKey map[string]field
}

func parseFields(text string) fields {
	var keys []string
	var all []field
	for line := 0; text != ""; {
		first, _, _ := strings.Cut(text, "\n")
		size := min(len(first)+1, len(text))
		key, keyed := markdown.Key(first)
		if keyed {
			size += valueSize(first, text[size:])
		} else {
			key = text[:size]
		}
		keys, all = append(keys, key), append(all, field{text[:size], line})
		line, text = line+strings.Count(text[:size], "\n"), text[size:]
	}
	parsed := fields{lines.Numbered(keys), make(map[string]field, len(all))}
	for i, key := range parsed.keys {
		parsed.byKey[key] = all[i]
	}
	return parsed
}

// valueSize returns how many bytes of the text below a key's line belong to its value.
func valueSize(keyLine, below string) (size int) {
	column, deeper, read := markdown.Column(keyLine), markdown.Indent(keyLine)+" ", 0
	for line := range strings.Lines(below) {
		read += len(line)
		// A nested line is passed once for each level above it, so it is not read in full.
		nested := strings.HasPrefix(line, deeper) || markdown.Column(line) > column
		if strings.TrimRightFunc(line, unicode.IsSpace) == "" || !nested && strings.TrimSpace(line)[0] == '#' {
			continue // part of the value only if the value goes on below
		}
		if !nested && isKey(line) {
			break
		}
		size = read
	}
	return size
}

func isKey(line string) bool {
	_, keyed := markdown.Key(line)
	return keyed
}

// cutField splits a field into its key with the colon, the rest of that line, and the lines below.
func cutField(text string) (label, value, below string) {
	first, below, _ := strings.Cut(text, "\n")
	label, value, _ = strings.Cut(strings.TrimRight(first, " \t")+" ", ": ")
	return label + ":", strings.TrimSpace(value), below
}

// mergeField merges the versions of one field, which are empty where it is absent.
func mergeField(base, ours, theirs string, depth int) (string, []clash.Clash) {
	if text, ok := diff.Pick(base, ours, theirs); ok {
		return text, nil
	}
	if ours == "" || theirs == "" {
		return ours, clash.Between(clash.EditedDeleted, base, ours, theirs)
	}
	if depth > limit.Depth {
		return ours, []clash.Clash{{Reason: limit.ErrDepth.Error()}}
	}
	if text, ok := mergeLists(base, ours, theirs); ok {
		return text, nil
	}

	_, oldValue, oldBelow := cutField(base)
	_, firstValue, firstBelow := cutField(ours)
	_, secondValue, secondBelow := cutField(theirs)
	sameHead := firstValue == secondValue && (oldValue == firstValue || oldBelow == "")
	head := ours[:len(ours)-len(firstBelow)]
	switch {
	case oldBelow+firstBelow+secondBelow == "":
		if text, ok := inline.Stamps(base, ours, theirs); ok {
			return text, nil
		}
		switch first, second := markdown.Unquote(firstValue), markdown.Unquote(secondValue); {
		case first == second, base != "" && second == markdown.Unquote(oldValue):
			return ours, nil
		case base != "" && first == markdown.Unquote(oldValue):
			return theirs, nil
		}
	case sameHead && firstValue == "" && isMapping(oldBelow) && isMapping(firstBelow) && isMapping(secondBelow):
		text, clashes := mergeFields(oldBelow, firstBelow, secondBelow, depth+1)
		return head + text, clash.Shift(clashes, 1, 1)
	case sameHead && oldBelow != "" && strings.IndexAny(firstValue, "|>") == 0:
		text, clashes := lines.Merge(oldBelow, firstBelow, secondBelow, lines.Blocks)
		return head + text, clash.Shift(clashes, 1, 1)
	}
	return ours, clash.Between(clash.Field, base, ours, theirs)
}

func isMapping(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return isKey(line)
		}
	}
	return true
}
