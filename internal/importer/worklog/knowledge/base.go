package knowledge

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
)

// Base is a knowledge folder held in memory, with the other documentation
// that is checked for duplicates. It writes nothing: see Changes.
type Base struct {
	dir       string
	lists     []*insightList // the first is this folder's own
	documents []*document
	taken     map[string]bool // every path in use, folded as a file system may fold it

	// Unread names the files that were not checked for duplicates, or not all of them.
	Unread []notes.Flaw
}

type insightList struct {
	file
	preamble string
	entries  []*insight
}

// Change is the new content of one file.
type Change struct {
	Path    string
	Content []byte
	// Ours is set for a document that a sync created, now or earlier.
	Ours bool
	// Locked says why the file must not be written after all, or is nil.
	Locked *notes.Flaw
}

// Load reads the Markdown under dir, which need not exist yet, and under
// docsRoot unless that is empty.
func Load(dir, docsRoot string) (*Base, error) {
	own := &insightList{file: file{path: filepath.Join(dir, insightsName)}}
	b := &Base{dir: dir, lists: []*insightList{own}, taken: map[string]bool{}}
	read := map[string]bool{} // one folder may lie inside the other
	for _, root := range []string{dir, docsRoot} {
		if root == "" {
			continue
		}
		if err := b.readFolder(root, read); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// readFolder follows links, since a file that is missed here would be overwritten.
func (b *Base) readFolder(dir string, read map[string]bool) error {
	resolved, err := filepath.EvalSymlinks(dir)
	if errors.Is(err, fs.ErrNotExist) || read[resolved] {
		return nil
	}
	read[resolved] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		b.taken[fold(path)] = true
		switch info, statErr := os.Stat(path); {
		case strings.HasPrefix(name, "."), name == "node_modules", errors.Is(statErr, fs.ErrNotExist):
		case statErr != nil:
			err = statErr
		case info.IsDir():
			err = b.readFolder(path, read)
		case info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(name), ".md"):
			err = b.readFile(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Base) readFile(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	stored, text := decode(path, content)
	if stored.locked != nil && stored.locked.LosesWords() {
		b.Unread = append(b.Unread, *stored.locked)
	}
	if !strings.EqualFold(filepath.Base(path), insightsName) {
		b.documents = append(b.documents, parseDocument(stored, text))
		return nil
	}
	list := &insightList{file: stored}
	list.preamble, list.entries = parseInsights(text)
	if strings.EqualFold(path, b.lists[0].path) {
		b.lists[0] = list
	} else {
		b.lists = append(b.lists, list)
	}
	return nil
}

// Changes returns every file that File has added or altered.
func (b *Base) Changes() []Change {
	var changes []Change
	for _, list := range b.lists {
		if list.changed {
			changes = append(changes, Change{list.path, list.encode(list.String()), false, list.locked})
		}
	}
	for _, d := range b.documents {
		if d.changed {
			changes = append(changes, Change{d.path, d.encode(d.text), strings.Contains(d.text, "\nsource: worklog-"), d.locked})
		}
	}
	return changes
}

func (l *insightList) String() string {
	var text strings.Builder
	text.WriteString(l.preamble)
	for _, entry := range l.entries {
		text.WriteString(entry.String())
	}
	return text.String()
}

// add appends an entry after a blank line.
func (l *insightList) add(entry *insight) {
	end := &l.preamble
	if len(l.entries) > 0 {
		end = &l.entries[len(l.entries)-1].tail
	} else if l.preamble == "" {
		l.preamble = "# Insights"
	}
	*end = strings.TrimRight(*end, "\n") + "\n\n"
	l.entries = append(l.entries, entry)
	l.changed = true
}

// file is where a text is stored, and how an editor saved it.
type file struct {
	path    string
	bom     string
	crlf    bool
	changed bool
	locked  *notes.Flaw
}

// decode returns a file's text with Unix line ends, or none of a file that is too large.
func decode(path string, content []byte) (file, string) {
	if flaw := notes.Oversize(path, content); flaw != nil {
		return file{path: path, locked: flaw}, ""
	}
	text := markdown.Decode(content)
	crlf := 2*strings.Count(text, "\r\n") > strings.Count(text, "\n")
	return file{path: path, bom: markdown.BOM(content), crlf: crlf, locked: notes.Misencoded(path, content)}, markdown.WithLF(text)
}

// encode saves text as the file was saved.
func (f file) encode(text string) []byte {
	if f.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(f.bom + text)
}
