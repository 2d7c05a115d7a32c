package notebook

import (
	"strings"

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

func (b *Book) newRedactor() *secrets.Redactor {
	return secrets.New().Redactor(func(f secrets.Finding) bool {
		allowed, err := b.Memory.IsAllowed(f.Fingerprint)
		return allowed && err == nil
	})
}

// maskedIn is RedactIn for an entry of a note that is not in the folder.
func (b *Book) maskedIn(note []byte, e notes.Entry) string {
	text := markdown.Decode(note)
	masked := b.Redact(text)
	if masked == text {
		return b.Redact(e.Text)
	}
	sameLines := strings.Count(masked, "\n") == strings.Count(text, "\n")
	for _, other := range notes.Parse(e.Path, []byte(masked)).Entries {
		if other.Text == e.Text && !sameLines || other.Line == e.Line && sameLines {
			return other.Text
		}
	}
	return secrets.Marker
}
