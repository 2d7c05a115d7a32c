package notebook

import (
	"slices"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
)

// Redact returns text as it may be printed: a note written by hand can hold a secret.
func (b *Book) Redact(text string) string { return b.newRedactor().Text(text) }

// RedactIn is Redact for a part of the note at path. A table's header or the
// line above a list may be all that gives a password away.
func (b *Book) RedactIn(path, text string) string {
	if b.redactors[path] == nil {
		b.redactors[path] = b.newRedactor()
		b.redactors[path].Learn("", []byte(b.corpus.Read(path).Body()))
	}
	return b.redactors[path].Text(text)
}

func (b *Book) newRedactor() *secrets.Redactor { return secrets.RedactorAllowing(b.Memory.IsAllowed) }

// maskedIn is RedactIn for an entry of a note that is not in the folder.
func (b *Book) maskedIn(note []byte, e notes.Entry) string {
	text := markdown.Decode(note)
	masked := b.Redact(text)
	if masked == text {
		return b.Redact(e.Text)
	}
	entries := notes.Parse(e.Path, []byte(masked)).Entries
	if i := slices.IndexFunc(entries, e.IsCounterpart(text, masked)); i >= 0 {
		return entries[i].Text
	}
	return secrets.Marker
}
