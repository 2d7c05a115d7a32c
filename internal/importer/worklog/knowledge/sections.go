package knowledge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
)

// section is one part of a document. The introduction has no heading.
type section struct {
	heading string
	body    string
	isProse bool // it took the text because no label named it
}

// outline lists the sections of a kind of document, in order, and the one
// that takes a text with no labels.
func outline(kind Kind) (headings []string, main string) {
	switch kind {
	case Decision:
		return []string{"Context", "Decision", "Consequences", "References"}, "Decision"
	case Reference:
		return []string{"", "References"}, ""
	default:
		return []string{"", "Prerequisites", "Steps", "Troubleshooting", "References"}, "Steps"
	}
}

// headingFor maps a label in a row's text to the section that it opens.
func headingFor(kind Kind, label string) (heading string, ok bool) {
	label = strings.ToLower(label)
	among := func(labels string) bool { return slices.Contains(strings.Split(labels, ","), label) }
	switch {
	case among("references,reference,links,see also,参考"):
		return "References", true
	case kind == Decision && among("context,problem,background,situation,motivation,背景,问题"):
		return "Context", true
	case kind == Decision && among("decision,solution,choice,rationale,决定,决策"):
		return "Decision", true
	case kind == Decision && among("consequences,consequence,impact,outcome,result,trade-offs,tradeoffs,影响,后果"):
		return "Consequences", true
	case kind == Guide && among("prerequisites,prerequisite,requirements,requires,before you start,前提"):
		return "Prerequisites", true
	case kind == Guide && among("steps,procedure,instructions,solution,commands,步骤"):
		return "Steps", true
	case kind == Guide && among("troubleshooting,gotchas,gotcha,pitfalls,common issues,known issues,warnings,故障排除"):
		return "Troubleshooting", true
	}
	return "", false
}

var (
	// "## Context", "**Context**", "**Context:** text" or "Context: text".
	labelPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:#+\s+)?\**(\pL[\pL -]{0,20}?)(?:\**\s*$|\**[:：](?:\*\*)?\s*(.*)$)`)
	})
	// A label that follows a sentence on the same line.
	inlineLabelPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:[.!?] +|[。！？；] *)(\**([A-Z][a-z-]+|\p{Han}{2,4})\**[:：])`)
	})
)

// sections divides a row's text among the sections of a document, by the
// labels in it. Nothing is added, and only a label that repeats its heading
// is dropped.
func sections(text string, kind Kind) []section {
	headings, main := outline(kind)
	bodies := map[string][]string{}
	var unlabelled []string
	var current string
	var isAside bool // the current label's text was on the label's own line
	var open markdown.Tracker
	add := func(line string) {
		if current == "" {
			unlabelled = append(unlabelled, line)
		} else {
			bodies[current] = append(bodies[current], line)
		}
	}
	for line := range strings.SplitSeq(text, "\n") {
		if open.Code(line) {
			add(line)
			continue
		}
		if kind == Guide && isAside && len(bodies[main]) == 0 && (strings.HasPrefix(line, "1. ") || strings.HasPrefix(line, "1) ")) {
			current = main
		}
		for _, part := range splitAtLabels(line, kind) {
			if match := labelPattern().FindStringSubmatch(part); match != nil {
				if heading, ok := headingFor(kind, match[1]); ok {
					current, isAside = heading, match[2] != "" && !strings.HasSuffix(match[2], ":")
					if strings.EqualFold(match[1], heading) {
						part = match[2]
					}
				}
			}
			add(part)
		}
	}
	opening := main
	if len(bodies[main]) > 0 {
		opening = headings[0]
	}
	bodies[opening] = append(unlabelled, bodies[opening]...)

	all := make([]section, len(headings))
	for i, heading := range headings {
		body, _ := embed(strings.TrimSpace(strings.Join(bodies[heading], "\n")))
		all[i] = section{heading, body, heading == opening && opening == main}
	}
	return all
}

// splitAtLabels breaks "Context: a. Decision: b." before each later label.
func splitAtLabels(line string, kind Kind) []string {
	var parts []string
	start := 0
	for _, at := range inlineLabelPattern().FindAllStringSubmatchIndex(line, -1) {
		if _, ok := headingFor(kind, line[at[4]:at[5]]); ok {
			parts = append(parts, strings.TrimRight(line[start:at[2]], " "))
			start = at[2]
		}
	}
	return append(parts, line[start:])
}
