package recall

import (
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/provenance"
	"github.com/git-memory/git-memory/internal/term"
)

// A Problem is a reason to check an entry.
type Problem struct {
	notebook.Ref
	Problem string `json:"problem"` // source_changed, source_missing, expired, outdated or dead_link
	Detail  string `json:"detail"`
	// Newer is the entry that may outdate it.
	Newer *notebook.Ref `json:"newer,omitempty"`
}

// Problems lists the entries whose source changed or vanished, that expired, that
// another may outdate, or that link to a file which is not there.
func Problems(book *notebook.Book) ([]Problem, error) {
	const mostLinks = 20 // of one entry, since each problem repeats its text
	entries, err := book.List()
	if err != nil {
		return nil, err
	}
	names, outdating := namesOf(entries), book.OutdatingEach(entries)
	problems, now := []Problem{}, time.Now()
	expiredFile := ""
	for _, e := range entries {
		ref := sync.OnceValue(func() notebook.Ref { return book.Ref(e) })
		add := func(problem, detail string) {
			problems = append(problems, Problem{Ref: ref(), Problem: problem, Detail: book.Redact(detail)})
		}
		if state := book.Sources.Check(e.Meta); state == provenance.Changed {
			add("source_changed", e.Source+" "+sourceTrouble(state))
		} else if state == provenance.Missing {
			add("source_missing", e.Source+" "+sourceTrouble(state))
		}
		if e.Expired(now) && (e.Marked || e.Path != expiredFile) { // a note's lines expire with it
			add("expired", "expired on "+e.Expires.Format(time.DateOnly))
			if e.Form == notes.File {
				expiredFile = e.Path
			}
		}
		if later := outdating[e.Place()]; len(later) > 0 {
			add("outdated", "the entry "+later[0].ID+" may outdate it")
			problems[len(problems)-1].Newer = new(book.Ref(later[0]))
		}
		dead := slices.DeleteFunc(e.Links(), func(link notes.Link) bool {
			return link.ByName && names[nameOf(link.Target)] || leadsToFile(book.Memory.Root, e.Path, link)
		})
		for i, link := range dead {
			if i == mostLinks {
				add("dead_link", "and "+term.Count(len(dead)-i, "more dead link"))
				break
			}
			add("dead_link", "no file is at "+link.Target)
		}
	}
	return problems, nil
}

// namesOf returns what a [[wiki link]] can call the notes.
func namesOf(entries []notes.Entry) map[string]bool {
	names := map[string]bool{}
	for _, e := range entries {
		names[nameOf(e.Path)] = true
	}
	return names
}

func nameOf(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.ToLower(path.Base(file)), ".md"), "_", "-")
}

// leadsToFile tries the link from its note, from the top of the memory, and as it stands.
func leadsToFile(root, note string, link notes.Link) bool {
	places := []string{path.Join(root, path.Dir(note), link.Target), path.Join(root, link.Target)}
	if path.IsAbs(link.Target) {
		places = append(places, link.Target)
	} else if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(link.Target, "~/") {
		places = append(places, home+link.Target[1:])
	}
	return slices.ContainsFunc(places, func(place string) bool {
		_, err := os.Stat(place)
		if err != nil {
			_, err = os.Stat(place + ".md")
		}
		return err == nil
	})
}
