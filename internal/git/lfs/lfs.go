// Package lfs keeps Git LFS working behind the remote helper: it reads
// pointers, finds their content, and has git-lfs upload it.
package lfs

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/git-memory/git-memory/internal/git"
)

// LongestPointer is the size in bytes that the specification allows.
const LongestPointer = 1024

// A Pointer is the SHA-256 of a file that Git LFS keeps outside git.
type Pointer string

var pointerText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^version \S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*$`)
})

// Parse reads a file that is a pointer and nothing else.
func Parse(content []byte) (Pointer, bool) {
	if len(content) > LongestPointer || !bytes.HasPrefix(content, []byte("version https://git-lfs.github.com/spec/")) {
		return "", false
	}
	match := pointerText().FindSubmatch(content)
	if match == nil {
		return "", false
	}
	return Pointer(match[1]), true
}

// A Store is the folder in which a repo keeps the content behind its pointers.
type Store string

// StoreOf follows git-lfs's own setting.
func StoreOf(repo *git.Repo) (Store, error) {
	config, err := repo.Config()
	if err != nil {
		return "", err
	}
	dir := cmp.Or(config.Get("lfs.storage"), "lfs")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(repo.CommonDir, dir)
	}
	return Store(filepath.Join(dir, "objects")), nil
}

func (s Store) path(p Pointer) string {
	return filepath.Join(string(s), string(p[:2]), string(p[2:4]), string(p))
}

// Has reports whether this device has the content.
func (s Store) Has(p Pointer) bool {
	info, err := os.Stat(s.path(p))
	return err == nil && info.Mode().IsRegular()
}

// Content is what a pointer stands for. Data is nil if it is missing, or TooLarge.
type Content struct {
	Data     []byte
	TooLarge bool
}

// Read returns the content, if this device has it and it is within the limit.
func (s Store) Read(p Pointer, limit int64) Content {
	if info, err := os.Stat(s.path(p)); err != nil || info.Size() > limit {
		return Content{TooLarge: err == nil}
	}
	data, _ := os.ReadFile(s.path(p)) // git-lfs cannot upload what cannot be read
	return Content{Data: data}
}
