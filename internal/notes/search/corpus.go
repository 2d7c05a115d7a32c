package search

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search/scan"
	"github.com/git-memory/git-memory/policy"
)

const ignoreFile = ".gitignore"

// list returns the files to index. Their stamps also cover the rules for what
// is hidden, so that a change of rules has every file judged again.
func (c Corpus) list() []scan.File {
	all := append(scan.Tree(c.Root, c.wanted), scan.One(c.Root, c.Session)...)
	rules := hash(c.Rules) + uint64(c.MaxBytes)
	files := all[:0]
	for _, file := range all {
		if path.Base(file.Path) == ignoreFile {
			content, _ := os.ReadFile(c.abs(file.Path)) // git passes over an unreadable one too
			rules += hash(file.Path + string(content))
		} else {
			files = append(files, file)
		}
	}
	for i, file := range files {
		if file.Stamp != scan.Unsettled {
			files[i].Stamp = scan.Mix(file.Stamp, rules) | 1
		}
	}
	return files
}

func (c Corpus) wanted(file string, isDir bool) bool {
	name := path.Base(file)
	if c.Within != nil && file == name && !slices.Contains(c.Within, name) {
		return false
	}
	if strings.Contains(file, ".memory/") {
		return holdsUnits(file, isDir)
	}
	if isDir {
		return name != ".git" && name != "node_modules"
	}
	return policy.IsNote(name) || notes.IsPlainText(name) || name == ignoreFile
}

func (c Corpus) abs(file string) string { return filepath.Join(c.Root, filepath.FromSlash(file)) }

// Read parses a file of the corpus as it is now. One that is gone has no entries.
func (c Corpus) Read(file string) *notes.Note {
	content, flaw := c.content(file)
	return c.parse(file, content, flaw)
}

// content reads no more of a file than shows that it is too large for a note. One that is gone is empty.
func (c Corpus) content(file string) ([]byte, *notes.Flaw) {
	content, err := readStart(c.abs(file), notes.MaxBytes+1)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &notes.Flaw{Path: file, Reason: notes.Unreadable, Detail: "cannot be read: " + cmp.Or(errors.Unwrap(err), err).Error()}
	} else if c.MaxBytes > 0 && int64(len(content)) > c.MaxBytes {
		return content, &notes.Flaw{Path: file, Reason: notes.TooLarge, Detail: fmt.Sprintf("is over the policy's file_bytes, %d", c.MaxBytes)}
	}
	return content, nil
}

func readStart(file string, most int64) ([]byte, error) {
	if info, err := os.Stat(file); err != nil || info.Size() <= most {
		return os.ReadFile(file)
	}
	opened, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	start := make([]byte, most)
	n, err := io.ReadFull(opened, start)
	return start[:n], err
}

func (c Corpus) parse(file string, content []byte, flaw *notes.Flaw) *notes.Note {
	var note *notes.Note
	switch {
	case flaw != nil:
		return notes.Skipped(flaw, content)
	case policy.IsNote(file):
		note = notes.Parse(file, content)
	case notes.IsPlainText(file):
		note = notes.ParseText(file, content)
	default:
		return c.readUnit(file)
	}
	if file != c.Session {
		note.Labels = append(note.Labels, strings.TrimSuffix(file, path.Ext(file)))
	}
	for i := range note.Entries {
		// Where an entry is kept decides whether it syncs, whatever its marker says.
		if e := &note.Entries[i]; file == c.Session {
			e.Scope = notes.Session
		} else if e.Scope == notes.Session {
			e.Scope = notes.Workspace
		}
	}
	return note
}

// hash is FNV-1a, without the allocations of hash/fnv: it runs for every path.
func hash(s string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * prime
	}
	return h
}

// Each unit of dynamic memory is one file, so units are indexed as notes are:
// by what changed, and at no cost when there are none.
const unitsFolder = layout.Store + "/" + layout.Units + "/"

// holdsUnits filters the paths inside a ".memory" folder.
func holdsUnits(file string, isDir bool) bool {
	if !isDir {
		return path.Ext(file) == ".json" && strings.Contains("/"+file, "/"+unitsFolder)
	}
	return strings.HasSuffix(file, layout.Store) || strings.Contains(file+"/", unitsFolder)
}

// readUnit returns a note with the file's unit as its entry, if that is active.
// A damaged file is passed over: `git memory dynamic test` reports it.
func (c Corpus) readUnit(file string) *notes.Note {
	note := &notes.Note{Path: file}
	root, name, _ := strings.Cut(file, layout.Store+"/")
	head, err := record.Folder(c.abs(root + layout.Store)).ReadHead(name)
	if err != nil || head.Unit == nil || head.Unit.Status != unit.Active {
		return note
	}
	u := head.Unit
	note.Labels = slices.Concat(u.Queries, u.TagTexts())
	note.Entries = []notes.Entry{{
		Meta: notes.Meta{ID: u.ID, Kind: notes.Fact, Scope: notes.Workspace},
		Text: u.Content, Path: file, Line: 1, Form: notes.Unit,
	}}
	return note
}
