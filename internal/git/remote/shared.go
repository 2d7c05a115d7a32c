package remote

import (
	"maps"
	"slices"
	"strings"
)

// SharedPrefix starts the branch of each memory on a remote that several share. The rest is the memory's name.
const SharedPrefix = "memories/"

// IsShared reports whether a branch holds one of a remote's several memories.
func IsShared(branch string) bool { return strings.HasPrefix(branch, SharedPrefix) }

// Memories lists the names of the memories that share the remote.
func (l Listing) Memories() (names []string) {
	for _, branch := range slices.Sorted(maps.Keys(l.Branches)) {
		if name, shared := strings.CutPrefix(branch, SharedPrefix); shared {
			names = append(names, name)
		}
	}
	return names
}

// Same reports whether two URLs are spelt alike, apart from credentials and a last slash.
func Same(a, b string) bool {
	a, _, _ = SplitPassword(a)
	b, _, _ = SplitPassword(b)
	return strings.TrimRight(a, "/") == strings.TrimRight(b, "/")
}
