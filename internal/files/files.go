// Package files reads and replaces single files, so that a crash leaves the old
// content or the new. What cannot be looked at counts as absent.
package files

import "os"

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
