package notes

import (
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/markdown"
)

// indentOf counts bytes, which is what an edit adds or takes away.
func indentOf(line string) int { return len(markdown.Indent(line)) }

func dedent(line string, columns int) string { return line[min(columns, indentOf(line)):] }

// bulletOf passes over a mark that ends its line: "42." there is the end of a wrapped sentence.
func bulletOf(line string) string {
	if bullet := markdown.Bullet(line); bullet != strings.TrimRightFunc(bullet, unicode.IsSpace) {
		return bullet
	}
	return ""
}

// headingOf allows one space of indent. Two put a line inside a list item.
func headingOf(line string) (level int, title string) { return markdown.Heading(dedent(line, 1)) }

func opensBlock(line string) bool {
	level, _ := headingOf(line)
	return level > 0 || markdown.IsDivider(line) || bulletOf(line) != "" || markdown.IsRow(line) || markdown.Opening(line) != ""
}
