package harness

import (
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/files"
)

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
