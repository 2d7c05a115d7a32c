package main

import (
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/recall"
)

func runVerify(c call, book *notebook.Book) (result, error) {
	problems, err := recall.Problems(book)
	if err != nil {
		return nil, err
	}
	for _, p := range problems {
		c.line("%s  %s", heading(p.ID, p.Path, p.Line), p.Detail)
		c.quote(p.Text)
		if p.Newer != nil {
			c.line("  %s says", heading(p.Newer.ID, p.Newer.Path, p.Newer.Line))
			c.quote(p.Newer.Text)
			printWaysToSettle(c, p.ID)
		}
	}
	if len(problems) == 0 {
		c.line("no entry needs a check")
	}
	unread, err := reportUnread(c, notebook.Shelf{book})
	return struct {
		Problems []recall.Problem `json:"problems"`
		unreadNotes
	}{problems, unread}, err
}

func printWaysToSettle(c call, id string) {
	c.line("  if %s is no longer true: git memory forget %[1]s", id)
	c.line("  if both hold: git memory feedback %s helped", id)
}
