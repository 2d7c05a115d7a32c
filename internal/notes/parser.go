package notes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A parser walks a note's lines once. It reads only the block structure that
// tells entries apart, and keeps exact line spans, which edits depend on.
type parser struct {
	*Note
	defaults Meta
	isPlain  bool
	outline  outline
	indents  []int           // of each line; a blank one is inside any item
	unclosed map[string]bool // fences known to have no end
}

func (p *parser) run() *Flaw {
	p.indents = make([]int, len(p.lines))
	items := 0
	for i, line := range p.lines {
		if p.indents[i] = indentOf(line); markdown.IsBlank(line) {
			p.indents[i] = math.MaxInt
		} else if bulletOf(line) != "" || markdown.IsRow(line) {
			items++
		}
	}
	p.Entries = slices.Grow(p.Entries, items) // an Entry is large, so growing by steps is most of the cost
	for i := p.body; i < len(p.lines); {
		start := i
		if i = p.block(i); p.outline.isTooDeep() {
			return &Flaw{p.Path, TooDeep, fmt.Sprintf("nests a list more than %d levels deep, at line %d", maxNesting, start+1)}
		}
	}
	p.nameUnmarked()
	return nil
}

// nameUnmarked derives ids from the path and the words. It passes over an id
// that a marker holds, so that updating one of two like lines renames neither.
func (p *parser) nameUnmarked() {
	taken, repeats := map[string]bool{}, make(map[string]int, len(p.Entries))
	for _, e := range p.Entries {
		if e.Marked {
			taken[e.ID] = true
		}
	}
	for i := range p.Entries {
		for e := &p.Entries[i]; !e.Marked && (e.ID == "" || taken[e.ID] && e.Form != File); {
			words := strings.Join(strings.Fields(e.Text), " ")
			e.ID = Digest(p.Path, words, strconv.Itoa(repeats[words]))
			repeats[words]++
		}
	}
}

// block reads what starts at line i and returns the index of the line after it.
func (p *parser) block(i int) int {
	line := p.line(i)
	if bullet := bulletOf(line); bullet != "" {
		if end := p.markerLine(i, bullet); end > 0 {
			return p.add(Item, i, end, bullet)
		} else if !markdown.IsDivider(line) {
			return p.add(Item, i, p.textEnd(i, bullet), bullet)
		}
	}
	if markdown.IsDivider(line) {
		if indentOf(line) == 0 && (markdown.IsRule(line) || markdown.IsSeparator(line)) {
			p.outline.leave(depthOf(line, nameRank))
		}
		return i + 1
	}
	if level, title := headingOf(line); level > 0 {
		return p.heading(level, title, i, i+1)
	}
	if end := p.fenceEnd(i); end > 0 {
		return p.add(Code, i, end, "")
	}
	if level := markdown.Underlined(line, p.line(i+1)); level > 0 && !strings.Contains(line, markdown.MarkerOpen) {
		return p.heading(level, strings.TrimSpace(line), i, i+2)
	}
	if !markdown.IsRow(line) {
		return p.add(Paragraph, i, p.textEnd(i, ""), "")
	}
	isHeader := markdown.IsRow(p.line(i+1)) && markdown.IsDelimiterRow(p.line(i+1))
	if isHeader && markdown.IsRow(p.line(i+2)) {
		p.outline.enter(ancestor{depth: depthOf(line, blockRank), text: line})
		return i + 2
	}
	p.add(Row, i, i+1, "")
	p.Entries[len(p.Entries)-1].isHeader = isHeader
	return i + 1
}

func (p *parser) heading(level int, title string, start, end int) int {
	p.sections = append(p.sections, section{title, start})
	p.outline.enter(ancestor{depth: level, text: title})
	next := p.skip(end, markdown.IsDivider)
	if nextLevel, _ := headingOf(p.line(next)); next == len(p.lines) || nextLevel > 0 && nextLevel <= level {
		p.add(Title, start, end, "")
	}
	return end
}

// skip returns the index of the first line from i on that is not of a kind.
func (p *parser) skip(i int, isKind func(line string) bool) int {
	for i < len(p.lines) && isKind(p.line(i)) {
		i++
	}
	return i
}

// fenceEnd returns the end of the code block that opens at line i, or 0. A
// fence that never closes is plain text, so that it cannot swallow later entries.
func (p *parser) fenceEnd(i int) int {
	const mostUnclosed = 32 // each costs a look at the rest of the note
	opening := markdown.Opening(p.line(i))
	if opening == "" || p.unclosed[opening] || len(p.unclosed) > mostUnclosed {
		return 0
	}
	for j := i + 1; j < len(p.lines); j++ {
		if markdown.Closes(p.line(j), opening) && indentOf(p.line(j)) <= indentOf(p.line(i))+1 {
			return j + 1
		}
	}
	p.unclosed[opening] = true
	return 0
}

// markerLine returns the end of the item at line i if it closes with a marker
// on a line of its own, as an entry of several lines does; otherwise 0.
func (p *parser) markerLine(i int, bullet string) int {
	for j := i + 1; j < len(p.lines) && p.indents[j] > p.indents[i]; j++ {
		if p.indents[j] == len(bullet) && strings.HasPrefix(p.lines[j][len(bullet):], markdown.MarkerOpen) {
			return j + 1
		}
	}
	return 0
}

// textEnd returns the end of the wrapped text that starts at line i.
func (p *parser) textEnd(i int, bullet string) int {
	for {
		marked := strings.Contains(p.line(i), markdown.MarkerOpen)
		i++
		if next := p.line(i); opensBlock(next) || marked && indentOf(next) <= indentOf(bullet) {
			return i
		}
	}
}

func (p *parser) add(form Form, start, end int, bullet string) int {
	e := Entry{Meta: p.defaults, Path: p.Path, Line: start + 1, Form: form, end: end, bullet: bullet}
	lines := []string{p.line(start)[len(bullet):]}
	for i := start + 1; i < end; i++ {
		lines = append(lines, dedent(p.line(i), len(bullet)))
	}
	if (form == Item || form == Paragraph) && !p.isPlain {
		p.takeMarker(&e, lines)
	}
	e.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	if e.Marked {
		e.Text = unescape(e.Text)
	}

	depth := depthOf(p.line(start), blockRank)
	if form == Row {
		depth++ // a row is under its header
	}
	p.outline.leave(depth)
	e.Headings = p.outline.over(form)
	if form == Item {
		p.outline.enter(ancestor{depth: depth, text: lines[0]})
	}
	if form == Paragraph {
		p.readLabels(e)
	}
	if e.Text != "" {
		p.Entries = append(p.Entries, e)
	}
	return end
}

// takeMarker moves the last marker in lines into e.
func (p *parser) takeMarker(e *Entry, lines []string) {
	for i := len(lines) - 1; i >= 0; i-- {
		text, meta, found, err := cutMarker(lines[i])
		if err != nil {
			p.Locked = fmt.Errorf("%s:%d: %w", p.Path, e.Line+i, err)
		}
		if found {
			lines[i], e.Meta, e.Marked = text, meta, true
			return
		}
	}
}
