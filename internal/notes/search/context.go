package search

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
)

// fitContext shortens the labels and headings of a note of size bytes if they
// dwarf its entries. Every passage is indexed under all of them, so their cost
// is their length times the number of passages. An ordinary note is left as it is.
func fitContext(note *notes.Note, size int) {
	const perNote, perPassage, timesSize, shortestPart = 64 << 10, 256, 4, 300
	passages, cost, labels := 0, 0, lengthOf(note.Labels)
	for _, e := range note.Entries {
		parts := 1 + len(e.Text)/shortestPart
		passages, cost = passages+parts, cost+parts*(labels+lengthOf(e.Headings))
	}
	budget := max(perNote, perPassage*passages, timesSize*size)
	if cost <= budget {
		return
	}
	each := budget / passages
	note.Labels = lastOf(note.Labels, each/2)
	for i := range note.Entries {
		note.Entries[i].Headings = lastOf(note.Entries[i].Headings, each-lengthOf(note.Labels))
	}
}

func lengthOf(texts []string) (length int) {
	for _, text := range texts {
		length += len(text) + 1
	}
	return length
}

// lastOf returns the last texts that fit in room bytes, and the start of the one before them.
func lastOf(texts []string, room int) []string {
	for i, text := range slices.Backward(texts) {
		if len(text) >= room {
			return append([]string{strings.ToValidUTF8(text[:max(room, 0)], "")}, texts[i+1:]...)
		}
		room -= len(text) + 1
	}
	return texts
}
