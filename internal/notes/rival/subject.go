package rival

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

var (
	// generalHeadings name no subject.
	generalHeadings = strings.Fields("notes facts memory memories remembered preferences general misc other inbox about profile user personal details context 笔记 记忆 备注 其他")
	// namingLabels open a record, and say whose it is.
	namingLabels = strings.Fields("name id person who title subject job task project service client date time 姓名 名称 任务 日期 时间")
)

// sameSubject reports whether two lines can be about one thing, from what they stand under.
func (v versions) sameSubject(a, b *line) bool {
	one, another := particular(a.under), particular(b.under)
	for len(one) > 0 && len(another) > 0 && one[0] == another[0] {
		one, another = one[1:], another[1:]
	}
	switch {
	case a.entry.Kind == notes.Event || b.entry.Kind == notes.Event || slices.ContainsFunc(slices.Concat(one, another), isDated):
		return false
	case a.section != b.section && slices.Equal(a.entry.Headings, b.entry.Headings): // a log repeats its heading
		return false
	case len(one) == 0 || len(another) == 0:
		return true
	}
	return a.claim().StandsAlone() && b.claim().StandsAlone() && (!v.inOwnEntry(a) || !v.inOwnEntry(b))
}

func particular(under []string) []string {
	return slices.DeleteFunc(slices.Clone(under), func(title string) bool {
		return slices.Contains(generalHeadings, strings.ToLower(strings.Trim(title, "*: ")))
	})
}

func isDated(title string) bool { return overlap.IsStamped(title) || !notes.DateIn(title).IsZero() }

// titles are the plain lines that do a heading's job: "**Ann**", and under it "Allergies:".
type titles struct{ name, label string }

// over returns what l stands under, and notes whether it is a title itself.
func (t *titles) over(l *line, following []string) []string {
	isPlain := l.entry.Form == notes.Paragraph
	opens := isPlain && l.number == l.entry.Line
	isBold := strings.HasPrefix(l.text, "**") && strings.HasSuffix(l.text, "**")
	isLabel := strings.HasSuffix(strings.TrimRight(l.text, "*"), ":") || strings.HasSuffix(l.text, "：")
	switch {
	case opensRecord(l.text, following):
		*t = titles{name: l.text}
	case isPlain && isLabel:
		defer func() { t.label = l.text }()
		t.label = ""
	case isPlain && (isBold || overlap.IsStamped(l.text)), opens && introduces(l.text, following):
		defer func() { t.name = l.text }()
		*t = titles{}
	case opens:
		t.label = ""
	}
	under := slices.Clip(l.entry.Headings)
	for _, title := range []string{t.name, t.label} {
		if title != "" {
			under = append(under, title)
		}
	}
	return under
}

// opensRecord is true for "Name: Ann" above another field.
func opensRecord(text string, following []string) bool {
	label := labelOf(text)
	return slices.Contains(namingLabels, label) && len(following) > 0 && !slices.Contains([]string{"", label}, labelOf(following[0]))
}

// introduces reports whether the first line of a paragraph has fields or a list below it.
func introduces(text string, following []string) bool {
	next := slices.IndexFunc(following, func(raw string) bool { return !markdown.IsBlank(raw) })
	if next < 0 || labelOf(text) != "" || next > 0 && strings.HasSuffix(text, ".") {
		return false
	}
	return labelOf(following[next]) != "" || markdown.Bullet(following[next]) != ""
}

// labelOf is a quick look for a field's label, since it is asked of every line.
func labelOf(raw string) string {
	const longest = 40 // bytes
	text := bare(raw)
	colon := strings.IndexAny(text[:min(len(text), longest)], ":：")
	return strings.ToLower(strings.Trim(text[:max(colon, 0)], "* "))
}
