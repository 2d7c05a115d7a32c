package harness

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
)

// projectNaming is how a harness with one memory per project names that project's folder.
type projectNaming int

const (
	bySlug   projectNaming = iota + 1 // the project's path, with a dash for all but ASCII letters and digits
	byMarker                          // any name, with the project's path in markerFile
)

const (
	markerFile = ".project_root"
	// A longer slug is cut short, and ends in a hash that is the harness's own.
	longestSlug = 200
)

// projectFolder is the memory of the project that dir belongs to, or "".
func (h *Harness) projectFolder(dir string) string {
	if h.projects == 0 || h.home() == "" {
		return ""
	}
	perProject, memory := path.Split(h.memories[0])
	perProject = strings.TrimSuffix(perProject, "/")
	top := repoTop(dir)
	if h.projects == bySlug {
		if top != "" {
			dir = top
		}
		name := slug(dir)
		// A repo is a project even on a new device, where the harness has not seen it yet.
		if folder := h.expand(strings.Replace(perProject, "*", name, 1)); len(name) <= longestSlug && (top != "" || isDir(folder)) {
			return filepath.Join(folder, memory)
		}
		return ""
	}
	for _, project := range []string{dir, top} {
		for _, folder := range h.glob(perProject) {
			if marked, _ := os.ReadFile(filepath.Join(folder, markerFile)); files.Same(strings.TrimSpace(string(marked)), project) {
				return filepath.Join(folder, memory)
			}
		}
	}
	return ""
}

// repoTop is the main work tree of the repo around dir, or "". Linked work trees share its memory.
func repoTop(dir string) string {
	repo, err := git.Open(dir)
	switch {
	case err != nil:
		return ""
	case filepath.Base(repo.CommonDir) == ".git":
		return filepath.Dir(repo.CommonDir)
	}
	return repo.Root
}

// slug counts characters as JavaScript does.
func slug(dir string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if lower := unit | ('a' - 'A'); 'a' <= lower && lower <= 'z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	return string(name)
}

// Owning returns the harness that has dir as its memory folder or its home, or
// nil. The home counts because the credentials are there.
func Owning(dir string) *Harness {
	for _, h := range All() {
		if slices.ContainsFunc(append(h.folders(), h.installedHomes()...), func(folder string) bool { return files.Same(folder, dir) }) {
			return &h
		}
	}
	return nil
}

// Elsewhere lists the harness's own memory folders, if the memory at root is not
// known to be one of them.
func (h *Harness) Elsewhere(root string) []string {
	if recorded := Recorded(filepath.Join(root, ".git")); recorded != nil && recorded.Name == h.Name || enclosing(root, h.folders()) != "" {
		return nil
	}
	return h.folders()
}

// Holds reports whether dir is in folder, or in the project whose memory that is.
func (h *Harness) Holds(folder, dir string) bool {
	return enclosing(dir, []string{folder}) != "" || files.Same(h.projectFolder(dir), folder)
}

// ProjectMemories lists the memories that harnesses keep, as repos, for the project that dir belongs to.
func ProjectMemories(dir string) (folders []string) {
	for _, h := range All() {
		if folder := h.projectFolder(dir); folder != "" && files.Has(filepath.Join(folder, ".git")) {
			folders = append(folders, folder)
		}
	}
	return folders
}
