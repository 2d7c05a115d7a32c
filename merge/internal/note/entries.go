package note

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// An added node is one that a side put under a parent, with its part in the entry
// that it belongs to. A run is what the side added in one place: one entry or more.
type added struct {
	*node
	startsRun, endsRun bool
	opens, closes      bool // an entry
	listed             bool // it and all above it in its run are items, rows or plain lines
	led                bool // its entry starts with a label, a date or a divider
	belowFacts         bool // all above it in its run are entries of one line
}

// isWholeFact reports whether the node is an entry by itself, as an item is in a
// list that no new line introduces.
func (a added) isWholeFact() bool { return a.listed && a.opens && a.closes }

// mayOpen is opens, when the other side shows that an addition can start with this node.
func (a added) mayOpen() bool {
	if a.opens || a.belowFacts {
		return true
	}
	startsParagraph := a.Kind == outline.Rule || a.Kind == outline.Text && a.Gap != ""
	return !a.Prev.IsLabel() && (startsParagraph || !a.led && a.Kind != outline.Item)
}

// readEntries finds the entries in the nodes that each side added under one parent.
// field is the label that starts a record there, or "".
func readEntries(nodes [2][]*node, field string) (text [2][]added) {
	for s, rest := range nodes {
		for len(rest) > 0 {
			count := 1
			for count < len(rest) && rest[count].Prev == rest[count-1] {
				count++
			}
			text[s], rest = append(text[s], readRun(rest[:count], field)...), rest[count:]
		}
	}
	return text
}

func readRun(nodes []*node, field string) []added {
	run := make([]added, len(nodes))
	last := len(nodes) - 1
	rulesClose := nodes[0].Kind != outline.Rule && nodes[last].Kind == outline.Rule
	lead, listed := "", true
	for i, n := range nodes {
		shape, opens := leadShape(n, field), false
		listed = listed && isOneToALine(n)
		switch {
		case i == 0:
			opens = true
		case n.Kind == outline.Rule || n.Prev.Kind == outline.Rule:
			opens = (n.Prev.Kind == outline.Rule) == rulesClose
		case introduces(n.Prev):
		case isDatedReport(n):
			opens = true
		case lead != "" && (lead != field && lead != "name" || fieldLabel(n) != ""): // a record ends with its fields
			opens = shape == lead && (listed || n.Gap != "")
		default:
			opens = listed || n.Kind == outline.Text && n.Gap != ""
		}
		if opens {
			lead, run[max(0, i-1)].closes = shape, i > 0
		}
		run[i] = added{node: n, startsRun: i == 0, endsRun: i == last, opens: opens, closes: i == last, listed: listed, led: lead != ""}
		run[i].belowFacts = i == 0 || run[i-1].isWholeFact() && run[i-1].belowFacts
	}
	return run
}

func isOneToALine(n *node) bool {
	switch n.Kind {
	case outline.Item, outline.Entry:
		return true
	case outline.Row:
		return n.First == nil
	default:
		return n.Kind == outline.Text && n.Gap == "" && !isDivider(n)
	}
}

// leadShape tells the ways of starting an entry apart, since the next entry starts
// in the same way. It is "" if what follows n need not belong to it.
func leadShape(n *node, field string) string {
	switch words := n.Words(); {
	case n.Kind == outline.Entry || n.Kind == outline.Row:
		return ""
	case isDivider(n):
		return words
	case isDated(n):
		return dateShape(n)
	case n.First != nil:
		return "" // it leads its own children
	case outline.IsBold(words):
		return "**"
	case outline.EndsInColon(words):
		return ":"
	case n.IsName():
		return "title"
	case n.Kind == outline.Item && strings.HasPrefix(strings.TrimSpace(n.Text), "1. "):
		return "1."
	case field != "" && fieldLabel(n) == field:
		return field
	case namesRecord(n):
		return "name"
	}
	return ""
}

// namesRecord reports whether n is a name or title, with a field on the next line.
func namesRecord(n *node) bool {
	const mostWords = 3
	return n.Next.Continues() && n.Next.Gap == "" && fieldLabel(n.Next) != "" && fieldLabel(n) == "" && strings.Count(n.Words(), " ") < mostWords
}

// recordField returns the label that two additions start with if they are records:
// their first fields differ in a value.
func recordField(nodes [2][]*node) string {
	for i := 0; i < min(len(nodes[0]), len(nodes[1])) && fieldLabel(nodes[0][i]) != ""; i++ {
		if sharedField(nodes[0][i], nodes[1][i]) != "" {
			return fieldLabel(nodes[0][0])
		} else if nodes[0][i].Key != nodes[1][i].Key {
			break
		}
	}
	return ""
}

// sharedField returns the label of two lines such as "Name: Ann" and "Name: Bob", or "".
func sharedField(first, second *node) string {
	if label := fieldLabel(first); label == fieldLabel(second) && first.Key != second.Key {
		return label
	}
	return ""
}

// fieldLabel returns the "Name" of "Name: Ann", or "".
func fieldLabel(n *node) string {
	const longest = 30
	words := n.Words()
	return words[:max(0, strings.IndexAny(words[:min(len(words), longest)], ":："))]
}
