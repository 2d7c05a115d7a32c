package news

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/policy"
)

// A block is a run of lines that has the same entries wherever it stands: an item
// with all that is nested in it, a paragraph or a table, and any headings above.
type block struct {
	text        string
	line, lines int
	isShared    bool // the other version has it too
}

type heading struct {
	line, level int
	text, title string
}

// ReadBoth is Read for two versions of a file, and passes over the blocks that
// they share. An edit of a long note then costs little more than its own lines.
// The persona is read whole, since it matters there what each line stands under.
func ReadBoth(file, before, after string, persona bool) (older, newer *Version) {
	if !policy.IsNote(file) || persona || before == "" || after == "" {
		return Read(file, before, persona), Read(file, after, persona)
	}
	older, newer = &Version{Path: file, Text: before, Persona: persona}, &Version{Path: file, Text: after, Persona: persona}
	older.cut()
	newer.cut()
	markShared(older.blocks, newer.blocks)
	older.readUnshared()
	newer.readUnshared()
	return older, newer
}

// cut finds the blocks and the headings of a note.
func (v *Version) cut() {
	if v.blocks != nil || !policy.IsNote(v.Path) {
		return
	}
	front, body := markdown.CutFrontmatter(v.Text)
	var fence markdown.Tracker
	start, at := 0, len(v.Text)-len(body)
	first, number := 1, 1+len(slices.Collect(markdown.Lines(front.String())))
	hasEntry, afterBlank := false, false
	v.blocks = make([]block, 0, 1+strings.Count(body, "\n"))
	for raw := range markdown.Lines(body) {
		line := strings.TrimRight(raw, "\r\n")
		isCode := fence.Code(line)
		level, title := markdown.Heading(line)
		isText := isCode || level == 0 && !markdown.IsDivider(line)
		opens := level > 0 || isText && markdown.Indent(line) == "" && (afterBlank || isItem(line))
		if opens && hasEntry && !isCode {
			v.blocks = append(v.blocks, block{text: v.Text[start:at], line: first, lines: number - first})
			start, first, hasEntry = at, number, false
		}
		if level > 0 && !isCode {
			v.headings = append(v.headings, heading{number, level, strings.TrimSpace(line), title})
		}
		hasEntry, afterBlank = hasEntry || isText, line == ""
		at, number = at+len(raw), number+1
	}
	v.blocks = append(v.blocks, block{text: v.Text[start:], line: first, lines: number - first})
}

func isItem(line string) bool { return strings.HasSuffix(markdown.Bullet(line), " ") }

func markShared(a, b []block) {
	for len(a) > 0 && len(b) > 0 && a[0].text == b[0].text {
		a[0].isShared, b[0].isShared, a, b = true, true, a[1:], b[1:]
	}
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0 && a[i].text == b[j].text; i, j = i-1, j-1 {
		a[i].isShared, b[j].isShared, a, b = true, true, a[:i], b[:j]
	}
	// Of a block that repeats, one copy is shared. The entries of the others are compared.
	place := make(map[string]int, len(a))
	for i := range a {
		place[a[i].text] = i
	}
	for j := range b {
		if i, has := place[b[j].text]; has && !a[i].isShared {
			a[i].isShared, b[j].isShared = true, true
		}
	}
}

// readUnshared parses the blocks that are left as one note, and gives its entries their true lines.
func (v *Version) readUnshared() {
	var text strings.Builder
	ending := "\n"
	if !strings.Contains(v.Text, ending) {
		ending = "\r"
	}
	for _, b := range v.blocks {
		if !b.isShared {
			text.WriteString(b.text + ending) // the blank line keeps two paragraphs apart
		}
	}
	v.parse(text.String())
	v.above = make([]string, len(v.entries))
	next, line, shared := 0, 1, ""
	for _, b := range v.blocks {
		if b.isShared {
			shared = b.text
			continue
		}
		for ; next < len(v.entries) && v.entries[next].Line <= line+b.lines; next++ {
			v.entries[next].Line, v.above[next] = v.entries[next].Line+b.line-line, shared
		}
		line += b.lines + 1
	}
}

// Context is the text that was read, with all that can say what it means: the blocks
// beside it, and those above it in its section, except for the plain items of a list.
func (v *Version) Context() string {
	if v.above == nil {
		return v.Text
	}
	var parts []string
	isRead := func(i int) bool { return i >= 0 && i < len(v.blocks) && !v.blocks[i].isShared }
	inSection := false
	for i, b := range slices.Backward(v.blocks) {
		inSection = inSection || isRead(i)
		if isRead(i-1) || isRead(i) || isRead(i+1) || inSection && !b.isPlainItem() {
			parts = append(parts, b.text)
		}
		inSection = inSection && !strings.HasPrefix(b.text, "#")
	}
	slices.Reverse(parts)
	return strings.Join(parts, "")
}

// isPlainItem is false of one that leads up to what follows, as "- Logins:" does.
func (b block) isPlainItem() bool {
	end := strings.TrimRight(b.text, "*_ \t\r\n")
	return b.lines == 1 && isItem(b.text) && !strings.HasSuffix(end, ":") && !strings.HasSuffix(end, "：")
}
