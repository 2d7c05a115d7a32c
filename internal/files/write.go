package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPattern names the files that a kill can leave behind. The policy keeps
// them out of commits.
const TempPattern = ".git-memory-*.tmp"

// Write puts content at path, making its folder if needed.
func Write(path string, content []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, TempPattern)
	if err != nil {
		return err
	}
	_, err = temp.Write(content)
	err = errors.Join(err, temp.Chmod(perm), temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
