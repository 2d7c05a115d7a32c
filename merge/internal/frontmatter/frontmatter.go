// Package frontmatter merges the YAML block at the top of a note key by key,
// keeping its comments and layout.
package frontmatter

import (
	"errors"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/structured"
)

// Merge returns the merged block. Where the sides clash, it has ours.
func Merge(base, ours, theirs markdown.Frontmatter) (string, []clash.Clash) {
	if block, ok := diff.Pick(base, ours, theirs); ok {
		return block.String(), nil
	}
	old, first, second := lines.IndentAlike(base.YAML, ours.YAML, theirs.YAML)
	fields, clashes := mergeFields(old, first, second, 1)
	clash.Shift(clashes, 1, 1)
	if _, err := structured.YAML(fields); errors.As(err, new(limit.Error)) {
		return ours.String(), []clash.Clash{{Reason: err.Error()}}
	} else if err != nil && isYAML(ours.YAML) && isYAML(theirs.YAML) {
		return ours.String(), append(clashes, clash.Between(clash.BreaksTheWhole, base.String(), ours.String(), theirs.String())...)
	}
	if fields == "" && (ours.Open == "" || theirs.Open == "") {
		return "", clashes
	}
	if ours.Open == "" {
		ours = theirs
	}
	return markdown.Frontmatter{Open: ours.Open, YAML: fields, Close: ours.Close}.String(), clashes
}

func isYAML(text string) bool {
	_, err := structured.YAML(text)
	return err == nil
}

func mergeFields(base, ours, theirs string, depth int) (string, []clash.Clash) {
	old, first, second := parseFields(base), parseFields(ours), parseFields(theirs)
	var merged strings.Builder
	var clashes []clash.Clash
	for _, key := range lines.Order(old.keys, first.keys, second.keys) {
		a, b := first.byKey[key], second.byKey[key]
		text, found := mergeField(old.byKey[key].text, a.text, b.text, depth)
		merged.WriteString(text)
		clashes = append(clashes, clash.Shift(found, a.line, b.line)...)
	}
	return merged.String(), clashes
}
