package main

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

const toTheMinute = "2006-01-02 15:04"

func heading(id, file string, line int) string {
	return term.InertLine(fmt.Sprintf("%s  %s:%d", id, file, line))
}

// keyed puts an entry's key before its text, which alone may be just "5432".
func keyed(key, text string) string {
	if key == "" {
		return text
	}
	return key + " = " + text
}

func runSearch(c call, shelf notebook.Shelf) (result, error) {
	query, err := textArgument(c, shelf[0].Memory)
	if err != nil {
		return nil, err
	}
	results, err := shelf.Search(query, c.Int("limit"))
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		c.line("%s", heading(r.ID, path.Join(r.Folder, r.Path), r.Line))
		c.quote(keyed(r.Key, r.Text))
	}
	if len(results) == 0 {
		c.line("nothing found")
	}
	unread, err := reportUnread(c, shelf)
	return struct {
		Results []notebook.Hit `json:"results"`
		unreadNotes
	}{results, unread}, err
}

// unreadNotes is part of each answer that a note could be missing from.
type unreadNotes struct {
	Unread []notebook.Unread `json:"unread,omitempty"`
}

func reportUnread(c call, shelf notebook.Shelf) (unreadNotes, error) {
	const most = 5
	unread, err := shelf.Unread()
	var warnings []string
	for _, u := range unread {
		u.Path = path.Join(u.Folder, u.Path)
		warnings = append(warnings, u.Warning())
	}
	c.each("warning: %s", term.Abridge(warnings, most))
	return unreadNotes{unread}, err
}

// runShow prints the text alone, so that a script can read a key's value.
func runShow(c call, book *notebook.Book) (result, error) {
	e, err := book.Find(c.Args().First(), c.String("scope"))
	if err != nil {
		return nil, err
	}
	e.Text, e.Source = book.RedactIn(e.Path, book.Whole(e)), book.Redact(e.Source)
	c.verbatim = true
	c.lines("%s", e.Text)
	return e, nil
}

type listedEntry struct {
	notes.Entry
	Folder string `json:"folder,omitempty"`
}

// runList takes a path to be the nearest memory's.
func runList(c call, shelf notebook.Shelf) (result, error) {
	if c.NArg() > 0 {
		shelf = shelf[:1]
	}
	listed := []listedEntry{}
	for _, book := range shelf {
		entries, err := book.ListUnder(c.Args().First())
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if e.Scope == cmp.Or(c.String("scope"), e.Scope) && e.Kind == cmp.Or(c.String("kind"), e.Kind) {
				e.Text, e.Source = book.RedactIn(e.Path, e.Text), book.Redact(e.Source)
				listed = append(listed, listedEntry{e, shelf.FolderOf(book)})
			}
		}
	}
	printEntries(c, listed)
	unread, err := reportUnread(c, shelf)
	return struct {
		Entries []listedEntry `json:"entries"`
		unreadNotes
	}{listed, unread}, err
}

func printEntries(c call, listed []listedEntry) {
	const widest = 100
	last := ""
	for _, e := range listed {
		if file := path.Join(e.Folder, e.Path); file != last {
			last = file
			c.line("%s", file)
		}
		text := keyed(e.Key, strings.Join(strings.Fields(e.Text), " "))
		if runes := []rune(text); len(runes) > widest {
			text = string(runes[:widest]) + "…"
		}
		c.line("  %s  %s", e.ID, text)
	}
	if len(listed) == 0 {
		c.line("no entries")
	}
}
