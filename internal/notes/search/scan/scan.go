// Package scan lists the files under a folder with a stamp of each, fast enough
// to run before every search. It reads no file.
package scan

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

// A File is a regular file that the filter wanted, or a folder that may not be read, whose path ends in a slash.
type File struct {
	Path string // from the root, with slashes
	// Stamp changes whenever the file does. It is Unsettled for a file so new
	// that another write could land within the same tick of the clock.
	Stamp uint64
	Size  int64
}

// Unsettled is the stamp of a file that must be read to know its content.
const Unsettled = 0

// forbidden is the stamp of what may not be looked at.
const forbidden = 1

// A Filter says whether to list a file, or to enter a folder.
type Filter func(path string, isDir bool) bool

// Tree returns the files under root, in no order. It follows no symbolic link.
func Tree(root string, want Filter) []File {
	w := &walker{root: root, want: want, start: time.Now(), slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	w.folder("")
	w.pending.Wait()
	return w.files
}

// One returns the file at path, relative to root, if it exists.
func One(root, path string) []File {
	w := &walker{root: root, start: time.Now()}
	dir, err := os.Open(filepath.Dir(filepath.Join(root, path)))
	if err != nil {
		return nil
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(0) // what was read before an error still counts
	for _, entry := range entries {
		if entry.Name() == filepath.Base(path) {
			w.stamp(dir, path[:len(path)-len(entry.Name())], []fs.DirEntry{entry})
		}
	}
	return w.files
}

type walker struct {
	root    string
	want    Filter
	start   time.Time
	slots   chan struct{}
	pending sync.WaitGroup

	mu    sync.Mutex
	files []File
}

// spawn runs work beside the caller if a processor is free, and else in it.
func (w *walker) spawn(group *sync.WaitGroup, work func()) {
	select {
	case w.slots <- struct{}{}:
		group.Go(func() {
			work()
			<-w.slots
		})
	default:
		work()
	}
}

// folder walks the folder whose paths start with prefix.
func (w *walker) folder(prefix string) {
	const batch = 256
	dir, err := os.Open(filepath.Join(w.root, prefix))
	if err != nil {
		if errors.Is(err, fs.ErrPermission) && prefix != "" {
			w.add(File{Path: prefix, Stamp: forbidden})
		}
		return
	}
	defer dir.Close()
	var stamping sync.WaitGroup
	defer stamping.Wait()
	for err == nil {
		var entries []fs.DirEntry
		entries, err = dir.ReadDir(batch)
		files := entries[:0]
		for _, entry := range entries {
			switch path := prefix + entry.Name(); {
			case entry.IsDir() && w.want(path, true):
				w.spawn(&w.pending, func() { w.folder(path + "/") })
			case entry.Type().IsRegular() && w.want(path, false):
				files = append(files, entry)
			}
		}
		if len(entries) == batch {
			w.spawn(&stamping, func() { w.stamp(dir, prefix, files) })
		} else {
			w.stamp(dir, prefix, files)
		}
	}
}

func (w *walker) stamp(dir *os.File, prefix string, entries []fs.DirEntry) {
	files := make([]File, 0, len(entries))
	for _, entry := range entries {
		if s, err := statIn(dir, entry); err == nil {
			files = append(files, File{prefix + entry.Name(), s.stamp(w.start), s.size})
		} else if errors.Is(err, fs.ErrPermission) {
			files = append(files, File{Path: prefix + entry.Name(), Stamp: forbidden})
		}
	}
	w.add(files...)
}

func (w *walker) add(files ...File) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files = append(w.files, files...)
}

// status is what the file system says of a file. Times are Unix nanoseconds.
type status struct {
	size, modified, changed int64
	inode                   uint64
}

func (s status) stamp(now time.Time) uint64 {
	tick := 20 * time.Millisecond
	if s.changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // FAT and HFS+ keep no finer time
	}
	if age := now.Sub(time.Unix(0, s.changed)); age.Abs() < tick {
		return Unsettled
	}
	stamp := s.inode
	for _, part := range [...]int64{s.size, s.modified, s.changed} {
		stamp = Mix(stamp, uint64(part)) //nolint:gosec // only the bits matter
	}
	return stamp | 1
}

// Mix hashes two numbers into one, the same in every process.
func Mix(a, b uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	a = (a ^ a>>32) * golden
	a = (a ^ a>>29 ^ b) * golden
	return a ^ a>>32
}
