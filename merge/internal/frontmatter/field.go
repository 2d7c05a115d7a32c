package frontmatter

import (
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/inline"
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
	parsed := fields{byKey: map[string]field{}}
	all, uses := lines.Split(text), map[string]int{}
	for start := 0; start < len(all); {
		key, keyed := markdown.Key(all[start])
		end := start + 1
		for next := end; keyed && next < len(all); next++ {
			line := strings.TrimSpace(all[next])
			if line == "" || line[0] == '#' && markdown.Column(all[next]) <= markdown.Column(all[start]) {
				continue // part of the value only if the value goes on below
			}
			if _, isKey := markdown.Key(line); isKey && markdown.Column(all[next]) <= markdown.Column(all[start]) {
				break
			}
			end = next + 1
		}
		if !keyed {
			key = all[start]
		}
		// A repeated line, such as a blank one, gets a number to tell it from the others.
		if uses[key]++; uses[key] > 1 {
			key += "\x00" + strconv.Itoa(uses[key])
		}
		parsed.keys = append(parsed.keys, key)
		parsed.byKey[key] = field{strings.Join(all[start:end], ""), start}
		start = end
	}
	return parsed
}

// cutField splits a field into its key with the colon, the rest of that line, and the lines below.
func cutField(text string) (label, value, below string) {
	first, below, _ := strings.Cut(text, "\n")
	label, value, _ = strings.Cut(strings.TrimRight(first, " \t")+" ", ": ")
	return label + ":", strings.TrimSpace(value), below
}

// mergeField merges the versions of one field, which are empty where it is absent.
func mergeField(base, ours, theirs string) (string, []clash.Clash) {
	if text, ok := diff.Pick(base, ours, theirs); ok {
		return text, nil
	}
	if ours == "" || theirs == "" {
		return ours, clash.Between(clash.EditedDeleted, base, ours, theirs)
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
		text, clashes := mergeFields(oldBelow, firstBelow, secondBelow)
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
			_, keyed := markdown.Key(line)
			return keyed
		}
	}
	return true
}
