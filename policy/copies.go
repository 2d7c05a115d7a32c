package policy

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// copyMark is what a sync tool, a file manager or an editor puts into the name of a copy.
func copyMark(remark string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)` +
			`\.sync-conflict-\d+-\d+(?:-[a-z0-9]+)?` + // Syncthing
			`| ?[(（]` + remark + `[)）]` + // Dropbox, Nextcloud, Google Drive
			`|(?: -)? (?:copy|副本|\d\d?)(?: \d\d?)?([./]|$)|\bcopy of ` + // iCloud, Finder, Explorer
			`|-(?:desktop|laptop)-[a-z0-9]{7,8}\b` + // OneDrive
			`|(?:\.bak|\.backup|\.old|\.orig)(?:[-._]?\d[-\w.]*)?$|~$`)
	})
}

// Dropbox words its remark in the owner's language, so any counts. People put
// remarks on folders of notes too, so there it takes a whole date, or a counter.
var (
	fileCopyMark = copyMark(`[^/]*`)
	noteCopyMark = copyMark(`(?:[^/]*(?:conflict|\d{4}-\d\d-\d\d)[^/]*|\d\d?)`)
)

// IsPrivateCopy reports whether a slash path is not private itself, but names
// a copy of a private file or lies in a copy of a private folder. A "!" pattern
// among the local paths says that it is no such thing.
func (p *Policy) IsPrivateCopy(path string) bool {
	mark := fileCopyMark
	if IsNote(path) || strings.HasSuffix(path, "/") {
		if !strings.ContainsAny(path, " (（") && strings.Count(path, ".") <= 1 {
			return false // most names, without the cost of the pattern
		}
		mark = noteCopyMark
	}
	original := mark().ReplaceAllString(path, "$1")
	return original != path && p.IsPrivate(original) && !p.IsPrivate(path) &&
		(len(p.local) == 0 || slices.ContainsFunc(p.local, func(list patternList) bool { return !list.takesOut(path) }))
}
