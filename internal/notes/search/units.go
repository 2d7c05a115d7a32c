package search

import (
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/notes"
)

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
