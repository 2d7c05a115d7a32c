package markdown

import "strings"

// Opening returns the run of backticks or tildes with which line opens a block, or "".
func Opening(line string) string {
	line = strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return "" // inline code
	}
	return line[:len(line)-len(info)]
}

// Closes reports whether line ends the block that opening began.
func Closes(line, opening string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, opening) && strings.Trim(line, opening[:1]) == ""
}

// A Tracker follows the blocks through a text, line by line. It holds the opening of the one that is open.
type Tracker string

// Code reads the next line, and reports whether it belongs to a block.
func (t *Tracker) Code(line string) bool {
	if *t == "" {
		*t = Tracker(Opening(line))
		return *t != ""
	}
	if Closes(line, string(*t)) {
		*t = ""
	}
	return true
}
