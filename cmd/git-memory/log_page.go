package main

import (
	"time"

	"github.com/git-memory/git-memory/internal/notes/history/page"
	"github.com/git-memory/git-memory/internal/term"
)

// writePage returns the path of the file that --html names.
func writePage(c call, logs []page.Memory) (string, error) {
	content, err := page.Render(logs, c.Args().First(), time.Now())
	if err != nil {
		return "", err
	}
	saved, err := page.Save(c.String("html"), content)
	if err != nil {
		return "", err
	}
	changes := 0
	for _, m := range logs {
		changes += len(m.Changes)
	}
	c.line("wrote %s to %s, which only you can read", term.Count(changes, "change"), saved.File)
	if saved.InMemory {
		c.line("it stays on this device: git ignores it here")
	} else if saved.InRepo != "" {
		notice("warning: the page is in the git repo " + saved.InRepo + ", and holds your notes: do not commit it")
	}
	return saved.File, nil
}
