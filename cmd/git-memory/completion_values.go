package main

import (
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/recall"
)

// flagValues lists what a flag takes, where that is a closed set.
func flagValues(flag string) []string {
	switch flag {
	case "--harness":
		return harness.Names()
	case "--kind":
		return notes.Kinds()
	case "--scope":
		return notes.Scopes()
	}
	return nil
}

// argumentValues does the same for a command's argument, counted from zero.
func argumentValues(command string, position int) []string {
	switch {
	case command == "completion" && position == 0:
		return []string{"bash", "zsh", "fish"}
	case command == "feedback" && position == 1:
		return recall.Verdicts()
	}
	return nil
}
