package machine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
)

// A name is "global", "HARNESS/profile", "HARNESS/agent/LEAF" or "HARNESS/project/LEAF". Names
// are stored on the remote, so the way that they are made must never change.

// leafForm keeps a leaf fit for a branch and for a folder, on a disk that ignores letter case too.
var leafForm = regexp.MustCompile(`^[a-z0-9]+([._-]+[a-z0-9]+)*$`)

const longestLeaf = 80

func isLeaf(word string) bool {
	return len(word) <= longestLeaf && leafForm.MatchString(word) && !strings.Contains(word, "..") && !strings.HasSuffix(word, ".lock")
}

// leafFor is a label for people, and a hash that tells two things with one label apart.
func leafFor(label, identity string) string {
	const longestLabel = 48
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	label = strings.Join(words, "-")
	sum := sha256.Sum256([]byte(identity))
	return strings.TrimLeft(fmt.Sprintf("%s-%x", strings.TrimRight(label[:min(len(label), longestLabel)], "-"), sum[:5]), "-")
}

func nameOf(h *harness.Harness, kind harness.Kind, leaf string) string {
	return path.Join(h.Name, string(kind), leaf)
}

func memberAt(site harness.Site, leaf string) Member {
	if site.Kind == harness.Global {
		return Member{Name: string(site.Kind), Kind: site.Kind, Folder: files.Real(site.Folder)}
	}
	return Member{Name: nameOf(site.Harness, site.Kind, leaf), Kind: site.Kind, Harness: site.Harness.Name, Folder: files.Real(site.Folder)}
}

// parseName gives a site without its folder. ok is false for a name that only a later release knows.
func parseName(name string) (site harness.Site, leaf string, ok bool) {
	if name == string(harness.Global) {
		return harness.GlobalSite(), "", true
	}
	owner, rest, _ := strings.Cut(name, "/")
	kind, leaf, _ := strings.Cut(rest, "/")
	all := harness.WithCommon()
	i := slices.IndexFunc(all, func(h *harness.Harness) bool { return h.Name == owner })
	if site.Kind = harness.Kind(kind); i < 0 {
		return site, "", false
	}
	site.Harness = all[i]
	return site, leaf, site.Kind == harness.Profile && leaf == "" || (site.Kind == harness.Agent || site.Kind == harness.Project) && isLeaf(leaf)
}

// absent describes a memory that is only on the remote.
func absent(name string) Member {
	site, _, ok := parseName(name)
	if !ok || site.Kind == harness.Global {
		return Member{Name: name, Kind: site.Kind}
	}
	return Member{Name: name, Kind: site.Kind, Harness: site.Harness.Name}
}

func agentLeaf(name string) string {
	if isLeaf(name) {
		return name
	}
	return leafFor(name, name)
}

// projectLeaves lists what the project in dir may be known by, the best first: its
// origin's URL; else its first commit; else its path below home.
func projectLeaves(dir string) (leaves []string) {
	repo := projectRepo(dir)
	if repo == nil {
		return []string{pathLeaf(dir)}
	}
	within, _ := filepath.Rel(repo.Root, files.Real(dir))
	within = norm.NFC.String(filepath.ToSlash(within))
	if config, err := repo.Config(); err == nil {
		for _, identity := range remote.Identities(config, originOf(config)) {
			_, name, _ := strings.Cut(identity, "/")
			leaves = append(leaves, leafFor(path.Join(path.Base(path.Dir(name)), path.Base(name), within), "url "+identity+" "+within))
		}
	}
	if len(leaves) > 0 {
		return leaves
	}
	if first := repo.FirstCommit(); first != "" {
		return []string{leafFor("commit "+within, "commit "+first+" "+within)}
	}
	return []string{pathLeaf(dir)}
}

func originOf(config *git.Config) string {
	name := memory.Origin
	if remotes := config.Local().Subsections("remote", "url"); len(remotes) == 1 {
		name = remotes[0]
	}
	return cmp.Or(config.All("remote." + name + ".url")...)
}

func pathLeaf(dir string) string {
	if within, err := filepath.Rel(home(), dir); err == nil && filepath.IsLocal(within) {
		dir = filepath.Join("home", within)
	}
	return leafFor(norm.NFC.String(filepath.Base(dir)), "path "+norm.NFC.String(filepath.ToSlash(dir)))
}

func home() string {
	dir, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return files.Real(dir)
}

func isHome(dir string) bool { return files.Same(home(), dir) }
