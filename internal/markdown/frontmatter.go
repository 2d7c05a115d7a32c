package markdown

import "strings"

// Frontmatter is the block of YAML at the top of a note. Its parts join up to
// the text that was read, and are all empty if the note has none.
type Frontmatter struct{ Open, YAML, Close string }

func (f Frontmatter) String() string { return f.Open + f.YAML + f.Close }

// CutFrontmatter splits a note's text into its frontmatter and its body.
func CutFrontmatter(text string) (f Frontmatter, body string) {
	f = Enclosed(text)
	if strings.TrimSpace(f.Open) != "---" || f.Close == "" || isProse(f.YAML) {
		return Frontmatter{}, text
	}
	return f, text[len(f.String()):]
}

// Enclosed returns all that could be meant as frontmatter: whatever follows an
// opening "---", up to the closing line or else the end of the text.
func Enclosed(text string) (f Frontmatter) {
	if start := text[len(Indent(text)):]; !strings.HasPrefix(start, "---") || strings.HasPrefix(start, "----") {
		return f
	}
	end := 0
	for line := range Lines(text) {
		if mark := strings.TrimSpace(line); end == 0 {
			f.Open = line
		} else if (mark == "---" || mark == "...") && Column(line) <= Column(f.Open) {
			f.Close = line
			break
		}
		end += len(line)
	}
	f.YAML = text[len(f.Open):end]
	return f
}

// isProse tells text between two rules from fields.
func isProse(block string) bool {
	first, keyed := "", false // first is the first line that is neither blank nor a comment
	for line := range Lines(block) {
		if line = strings.TrimSpace(line); first == "" && !strings.HasPrefix(line, "#") {
			first = line
		}
		_, isKey := Key(line)
		keyed = keyed || isKey
	}
	if !keyed || strings.Contains(block, MarkerOpen) {
		return !IsBlank(block)
	}
	if strings.ContainsAny(block[:1], "\r\n") && (first[0] < 'a' || first[0] > 'z') {
		return true // after a blank line, "Note: …" is a paragraph
	}
	return !strings.ContainsAny(first, ":{") || Bullet(first) != ""
}

// Key returns the key that a line of YAML sets.
func Key(line string) (key string, ok bool) {
	line = strings.TrimSpace(strings.ReplaceAll(line, noBreakSpace, " "))
	key, _, found := strings.Cut(line+" ", ": ")
	return Unquote(strings.TrimSpace(key)), found && line[0] != '#' && !strings.HasPrefix(line, "- ")
}

// Unquote takes a pair of quotation marks off a YAML scalar.
func Unquote(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}
