package note

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// introduces reports whether n is there for the sake of what follows it.
func introduces(n *node) bool {
	return isDivider(n) && !strings.HasPrefix(n.Words(), "</") || n.IsLabel()
}

// isLead reports whether n is a line that an entry starts with, such as "**09:00**" or "Steps:".
func isLead(n *node) bool { return n.IsLabel() || n.IsName() || n.Kind == outline.Text && isDated(n) }

// mayOpenSection reports whether n is a rule, or an anchor or comment on a line of its own.
func mayOpenSection(n *node) bool {
	text := n.Words()
	encloses := func(start, end string) bool { return strings.HasPrefix(text, start) && strings.HasSuffix(text, end) }
	isAnchor := encloses("<a ", ">") || encloses("<!--", "-->") || encloses("(", ")=") || encloses("{#", "}")
	return n.Kind == outline.Rule || n.Kind == outline.Text && n.Gap != "" && isAnchor
}

// isDatedReport reports whether n is a long line that gives its own date near its start.
func isDatedReport(n *node) bool {
	const near = 60
	return n.Kind == outline.Text && len(n.Text) >= outline.BeyondChance && stamp.HasDate(n.Text[:near])
}

// isDivider reports whether n is a rule, a line of HTML, or other bare markup.
func isDivider(n *node) bool {
	text := n.Words()
	isTag := strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && !strings.HasPrefix(text, "<!--") && !strings.Contains(text, "://")
	return n.Kind == outline.Rule || n.Kind == outline.Text && (isTag || !strings.ContainsFunc(text, diff.IsWordRune))
}

// definedLabel returns the footnote or link reference that n defines, or "".
func definedLabel(n *node) string {
	label, target, found := strings.Cut(n.Text, "]: ")
	if !found || label == "" || label[0] != '[' || strings.Contains(label, "]") {
		return ""
	}
	if isLink := len(strings.Fields(target)) == 1 && strings.Contains(target, "/"); isLink || strings.HasPrefix(label, "[^") {
		return label
	}
	return ""
}

func isDated(n *node) bool { return dateOf(n) != "" }

// dateShape returns how a dated node is written up to its first digit, and which mark follows the digits.
func dateShape(n *node) string {
	mark := strings.TrimLeft(dateOf(n), "0123456789")[:1]
	if n.Kind == outline.Item {
		return "item " + mark
	}
	return n.Text[:strings.IndexAny(n.Text, "0123456789")] + mark
}

// dateOf returns the date, or time of day, that n starts with.
func dateOf(n *node) string {
	text := strings.TrimLeft(n.Words(), "*_[(|` ")
	rest := strings.TrimLeft(text, "0123456789")
	digits := len(text) - len(rest)
	starts := func(mark string) bool { return strings.HasPrefix(rest, mark) }
	if digits == 4 && slices.ContainsFunc([]string{"-", "/", "年"}, starts) || digits > 0 && digits <= 2 && starts(":") {
		after := strings.TrimLeft(rest, "0123456789-/:.T 年月日")
		return on24HourClock(strings.TrimSpace(text[:len(text)-len(after)]), after)
	}
	return ""
}

// on24HourClock applies the "am" or "pm" that after may start with.
func on24HourClock(date, after string) string {
	start := strings.LastIndexByte(date, ' ') + 1
	half := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	if !strings.EqualFold(half, "am") && !strings.EqualFold(half, "pm") {
		return date
	}
	if clock, err := time.Parse("3:04PM", date[start:]+strings.ToUpper(half)); err == nil {
		return date[:start] + clock.Format("15:04")
	}
	return date
}
