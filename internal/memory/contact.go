package memory

import (
	"os"
	"time"

	"github.com/git-memory/git-memory/internal/git/remote"
)

// The time of a contact is the file's own. Setting that spares each sync and push a write to the disk.
type contact struct {
	Remote string `json:"remote"`
}

var contactRecord = Record[contact]{"contact.json", 1}

// NoteContact records that the remote at url has just answered. A failure is not worth stopping for.
func (m *Memory) NoteContact(url string) {
	if file, ok := m.contactWith(url); !ok || os.Chtimes(file, time.Time{}, time.Now()) != nil {
		_ = contactRecord.Save(m, contact{remote.Public(url)})
	}
}

// LastContact is when the remote at url last answered, or zero if that is not known.
func (m *Memory) LastContact(url string) time.Time {
	file, ok := m.contactWith(url)
	if info, err := os.Stat(file); ok && err == nil {
		return info.ModTime().UTC().Truncate(time.Second)
	}
	return time.Time{}
}

func (m *Memory) contactWith(url string) (file string, ok bool) {
	last, err := contactRecord.Load(m)
	file, _ = m.CachePath(contactRecord.Name) // Load has made its folder, or failed
	return file, err == nil && url != "" && remote.Same(last.Remote, remote.Public(url))
}
