package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Separator is the line that divides the entries of Hermes' memory files.
const Separator = "§"

// MarkerOpen and MarkerClose enclose the comment that gives a remembered entry its id.
const (
	MarkerOpen  = "<!-- mem:"
	MarkerClose = " -->"
)

// noBreakSpace comes with text that was pasted from a web page.
const noBreakSpace = "\u00a0"

// IsBlank reports whether line holds only white space.
func IsBlank(line string) bool { return strings.TrimSpace(line) == "" }

// IsSeparator reports whether line is a Separator.
func IsSeparator(line string) bool { return strings.TrimSpace(line) == Separator }

// Indent returns the spaces and tabs that line starts with.
func Indent(line string) string {
	end := 0
	for end < len(line) && (line[end] == ' ' || line[end] == '\t') {
		end++
	}
	return line[:end]
}

// Column returns the width of a line's Indent.
func Column(line string) (column int) {
	for _, c := range []byte(Indent(line)) {
		if column++; c == '\t' {
			column = (column + 3) / 4 * 4
		}
	}
	return column
}

// cutSpace takes off the one space that must follow a mark, unless the line ends there.
func cutSpace(text string) (rest string, ok bool) {
	if text != "" && (text[0] == ' ' || text[0] == '\t') {
		return text[1:], true
	}
	rest, ok = strings.CutPrefix(text, noBreakSpace)
	return rest, ok || text == "" || text[0] == '\n'
}

// Bullet returns the indent, the mark or number, and the space that open a list item, or "".
func Bullet(line string) string {
	const longestNumber = 3 // "2024. " ends a wrapped sentence
	text := line[len(Indent(line)):]
	rest, marks := strings.TrimLeftFunc(text, func(r rune) bool { return '0' <= r && r <= '9' }), "-*+"
	if rest != text {
		marks = ".)"
	}
	if rest == "" || len(text)-len(rest) > longestNumber || strings.IndexByte(marks, rest[0]) < 0 {
		return ""
	}
	if words, ok := cutSpace(rest[1:]); ok {
		return line[:len(line)-len(words)]
	}
	return ""
}

// Heading returns the level and title of a line that starts with "#", or level 0.
func Heading(line string) (level int, title string) {
	const deepest = 6
	rest := strings.TrimLeft(line, "#")
	title, spaced := cutSpace(rest)
	if level = len(line) - len(rest); level == 0 || level > deepest || !spaced {
		return 0, ""
	}
	return level, strings.TrimSpace(title)
}

// Underlined returns the heading level that the next line gives to line, or 0.
func Underlined(line, next string) int {
	const longestTitle = 60
	line, next = strings.TrimSpace(line), strings.TrimSpace(next)
	switch end, _ := utf8.DecodeLastRuneInString(line); {
	case len(next) < len("---"):
		return 0
	case next == "---" && (unicode.IsPunct(end) || len(line) > longestTitle):
		return 0 // under a sentence, three dashes are meant as a rule between log entries
	case strings.Trim(next, "=") == "":
		return 1
	case strings.Trim(next, "-") == "":
		return 2
	}
	return 0
}

// IsRule reports whether line is a horizontal rule, such as "---" or "* * *".
func IsRule(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || strings.IndexByte("-*_", line[0]) < 0 {
		return false
	}
	return strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}

// IsRow reports whether line starts as a table's row does.
func IsRow(line string) bool { return strings.HasPrefix(line[len(Indent(line)):], "|") }

// IsDelimiterRow reports whether line is the row of dashes under a table's header.
func IsDelimiterRow(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \t\n") == ""
}

// IsDivider reports whether line holds no text: it is blank, or only layout.
func IsDivider(line string) bool {
	return IsBlank(strings.Trim(line, "-*_= \t")) || IsSeparator(line) || IsRow(line) && IsDelimiterRow(line)
}

// CutMarker splits text around an entry's marker. inside is the marker's version and fields.
func CutMarker(text string) (before, inside, after string, found bool) {
	before, rest, _ := strings.Cut(text, MarkerOpen)
	inside, after, found = strings.Cut(rest, MarkerClose)
	if !found || before != "" && !strings.ContainsAny(before[len(before)-1:], " \t\n") {
		return text, "", "", false
	}
	return before, inside, after, true
}
