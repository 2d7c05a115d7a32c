package policy

import (
	"regexp"
	"strings"
	"sync"
)

// copyMark is what a sync tool, a file manager or an editor puts into the name
// of a copy. Dropbox words its remark in the owner's language, so any counts.
var copyMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` +
		`\.sync-conflict-\d+-\d+(?:-[a-z0-9]+)?` + // Syncthing
		`| ?[(（][^/]*[)）]` + // Dropbox, Nextcloud, Google Drive
		`|(?: -)? (?:copy|副本|\d\d?)(?: \d\d?)?([./]|$)` + // iCloud, Finder, Explorer
		`|(?:\.bak|\.backup|\.old|\.orig)(?:[-._]?\d[-\w.]*)?$|~$`)
})

// IsPrivateCopy reports whether a slash path is not private itself, but names
// a copy of a private file or lies in a copy of a private folder.
func (p *Policy) IsPrivateCopy(path string) bool {
	if IsNote(path) && !strings.ContainsAny(path, " (（") && strings.Count(path, ".") == 1 {
		return false // most names, without the cost of the pattern
	}
	original := copyMark().ReplaceAllString(path, "$1")
	return original != path && p.IsPrivate(original) && !p.IsPrivate(path)
}
