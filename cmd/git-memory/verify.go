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
	}
	if len(problems) == 0 {
		c.line("no entry needs a check")
	}
	return struct {
		Problems []recall.Problem `json:"problems"`
	}{problems}, nil
}
