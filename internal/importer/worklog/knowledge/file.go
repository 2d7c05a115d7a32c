package knowledge

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// file is where a text is stored, and how an editor saved it.
type file struct {
	path    string
	bom     string
	crlf    bool
	changed bool
}

// decode returns a file's text with Unix line ends.
func decode(path string, content []byte) (file, string) {
	text := markdown.Decode(content)
	crlf := 2*strings.Count(text, "\r\n") > strings.Count(text, "\n")
	return file{path: path, bom: markdown.BOM(content), crlf: crlf}, markdown.WithLF(text)
}

// encode saves text as the file was saved, except that UTF-16, which git cannot merge, becomes UTF-8.
func (f file) encode(text string) []byte {
	if f.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(f.bom + text)
}
