package notes

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// separator, alone on a line, divides the entries of Hermes' memory files.
const separator = "§"

// noBreakSpace comes with text that was pasted from a web page.
const noBreakSpace = "\u00a0"

// spaceOpening returns the length of the space or tab that opens text, or 0.
func spaceOpening(text string) int {
	if strings.HasPrefix(text, noBreakSpace) {
		return len(noBreakSpace)
	}
	return min(1, indentOf(text))
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// indentOf counts a tab as one column: only the order of indents matters here.
func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func dedent(line string, columns int) string { return line[min(columns, indentOf(line)):] }

// bulletOf returns the indent, list mark and space that open an item, or "".
func bulletOf(line string) string {
	rest := strings.TrimLeft(line, " \t")
	marks := "-*+"
	if afterDigits := strings.TrimLeft(rest, "0123456789"); afterDigits != rest {
		const longestNumber = 3 // "2024. " ends a wrapped sentence
		if len(rest)-len(afterDigits) > longestNumber {
			return ""
		}
		rest, marks = afterDigits, ".)"
	}
	if len(rest) < 2 || strings.IndexByte(marks, rest[0]) < 0 || spaceOpening(rest[1:]) == 0 {
		return ""
	}
	return line[:len(line)-len(rest)+1+spaceOpening(rest[1:])]
}

// headingOf returns the level and title of a "#" heading, or level 0.
func headingOf(line string) (level int, title string) {
	const deepest = 6
	line = dedent(line, 1)
	title = strings.TrimLeft(line, "#")
	level = len(line) - len(title)
	if level == 0 || level > deepest || title != "" && spaceOpening(title) == 0 {
		return 0, ""
	}
	return level, strings.TrimSpace(title)
}

// underlineOf returns the level that line gives to the text above it, or 0.
func underlineOf(line string) int {
	line = strings.TrimRight(line, " \t")
	switch {
	case len(line) < len("---"):
		return 0
	case strings.Trim(line, "=") == "":
		return 1
	case strings.Trim(line, "-") == "":
		return 2
	}
	return 0
}

func isRow(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "|") }

func isTableRule(line string) bool {
	return isRow(line) && strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
}

// isDivider reports whether line holds layout and no text.
func isDivider(line string) bool {
	return strings.Trim(line, "-*_= \t") == "" || strings.TrimSpace(line) == separator || isTableRule(line)
}

func opensBlock(line string) bool {
	level, _ := headingOf(line)
	return level > 0 || isDivider(line) || bulletOf(line) != "" || isRow(line) || markdown.Opening(line) != ""
}
