//go:build unix

package scan

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// statIn asks relative to the open folder, which spares the kernel the walk
// from the root. The change time catches an edit that restores the mtime.
func statIn(dir *os.File, entry fs.DirEntry) (status, error) {
	var s unix.Stat_t
	if err := unix.Fstatat(int(dir.Fd()), entry.Name(), &s, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return status{}, err
	}
	return status{size: s.Size, modified: s.Mtim.Nano(), changed: s.Ctim.Nano(), inode: s.Ino}, nil
}
