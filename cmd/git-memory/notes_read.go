package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/search"
	"github.com/git-memory/git-memory/internal/term"
)

const toTheMinute = "2006-01-02 15:04"

func heading(id, path string, line int) string {
	return term.InertLine(fmt.Sprintf("%s  %s:%d", id, path, line))
}

// keyed puts an entry's key before its text, which alone may be just "5432".
func keyed(key, text string) string {
	if key == "" {
		return text
	}
	return key + " = " + text
}

func runSearch(c call, book *notebook.Book) (result, error) {
	query, err := textArgument(c, book.Memory)
	if err != nil {
		return nil, err
	}
	results, err := book.Search(query, c.Int("limit"))
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		c.line("%s", heading(r.ID, r.Path, r.Line))
		c.quote(keyed(r.Key, r.Text))
	}
	if len(results) == 0 {
		c.line("nothing found")
	}
	return struct {
		Results []search.Result `json:"results"`
	}{results}, nil
}

// runShow prints the text alone, so that a script can read a key's value.
func runShow(c call, book *notebook.Book) (result, error) {
	e, err := book.Find(c.Args().First(), c.String("scope"))
	if err != nil {
		return nil, err
	}
	e.Text, e.Source = book.Redact(book.Whole(e)), book.Redact(e.Source)
	c.lines("%s", e.Text)
	return e, nil
}

func runList(c call, book *notebook.Book) (result, error) {
	const widest = 100
	entries, err := book.ListUnder(c.Args().First())
	if err != nil {
		return nil, err
	}
	listed, path := []notes.Entry{}, ""
	for _, e := range entries {
		if e.Scope != cmp.Or(c.String("scope"), e.Scope) || e.Kind != cmp.Or(c.String("kind"), e.Kind) {
			continue
		}
		e.Text, e.Source = book.Redact(e.Text), book.Redact(e.Source)
		listed = append(listed, e)
		if e.Path != path {
			path = e.Path
			c.line("%s", path)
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
	return struct {
		Entries []notes.Entry `json:"entries"`
	}{listed}, nil
}

func runHistory(c call, book *notebook.Book) (result, error) {
	past, err := book.History(c.Args().First())
	if err != nil {
		return nil, err
	}
	for _, v := range past.Versions {
		who := v.Author
		if v.Device != "" {
			who += " on " + v.Device
		}
		c.lines("%.10s  %s  %s  %s", v.Rev, v.Time.Local().Format(toTheMinute), who, v.Subject)
		if v.Source != "" {
			c.quote(strings.TrimSpace("source: " + v.Source + " " + v.Detail))
		}
		if v.Deleted {
			c.quote("(deleted)")
		} else if v.Text != "" {
			c.quote(v.Text)
		}
	}
	if len(past.Versions) == 0 {
		c.line("no version of it has been committed")
	}
	return past, nil
}
