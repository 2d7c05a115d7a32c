package notebook

import (
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/history"
)

// naming returns the trailers by which history finds entries.
func (w *writer) naming(entries ...notes.Entry) (trailers []memory.Trailer) {
	for _, e := range entries {
		trailers = append(trailers, memory.Trailer{Key: history.EntryTrailer, Value: e.ID})
		if e.Key != "" && !w.staysHere(e.Path) {
			trailers = append(trailers, memory.Trailer{Key: history.KeyTrailer, Value: e.Key})
		}
	}
	return trailers
}

func verbOf(action string) string {
	if action == Add {
		return "Remember"
	}
	return "Update"
}

// message is the commit's for a write of e, whose printable text is given. Unlike an ignored note, a commit syncs.
func (w *writer) message(verb string, e notes.Entry, text string) (subject string, source []memory.Trailer) {
	if subject = verb + " " + e.ID; e.Scope == notes.Session || w.staysHere(e.Path) {
		return subject, nil
	}
	if !e.Quoted {
		subject += ": " + gist(text)
	}
	if e.Source != "" {
		source = []memory.Trailer{{Key: "Source", Value: e.Source}}
	}
	return subject, source
}

// gist returns the first words of text, for a commit's subject.
func gist(text string) string {
	const longest = 48 // characters
	text = memory.OneLine(text)
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest])
		if space := strings.LastIndexByte(text, ' '); space > 0 {
			text = text[:space]
		}
		text += " …"
	}
	return text
}
