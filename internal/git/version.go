package git

import (
	"fmt"
	"sync"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git/internal/run"
)

// Version is a release of git.
type Version struct{ Major, Minor int }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// AtLeast reports whether v is that release or a later one.
func (v Version) AtLeast(major, minor int) bool {
	return v.Major > major || v.Major == major && v.Minor >= minor
}

// Installed is the version of git on PATH. It fails when that is missing, or
// older than 2.34, the first release that merges with the "ort" strategy.
var Installed = sync.OnceValues(func() (Version, error) {
	var v Version
	banner, err := run.Command("", "version").Line()
	if err != nil {
		return v, err
	}
	if _, err := fmt.Sscanf(banner, "git version %d.%d", &v.Major, &v.Minor); err != nil {
		return v, fmt.Errorf("cannot tell git's version from %q", banner)
	}
	if !v.AtLeast(2, 34) {
		return v, fault.Usage("git_too_old", fmt.Sprintf("git %s is too old: git-memory needs 2.34 or newer", v)).
			Hint("upgrade git, then run this again")
	}
	return v, nil
})
