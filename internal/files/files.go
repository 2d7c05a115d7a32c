// Package files reads and replaces single files, so that a crash leaves the old
// content or the new. What cannot be looked at counts as absent.
package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Has reports whether anything is at path, even a link that leads nowhere.
func Has(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// TempPattern names the files that a kill can leave behind. The policy keeps
// them out of commits.
const TempPattern = ".git-memory-*.tmp"

// Write puts content at path, making its folder if needed.
func Write(path string, content []byte, perm fs.FileMode) error {
	return write(path, bytes.NewReader(content), perm)
}

// Copy is Write with the content of another file.
func Copy(from, to string, perm fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return write(to, source, perm)
}

func write(path string, content io.Reader, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, TempPattern)
	if err != nil {
		return err
	}
	_, err = io.Copy(temp, content)
	err = errors.Join(err, temp.Chmod(perm), temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
