package dynamic

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
)

// parallelWrites lets the file system flush many small files in one go.
const parallelWrites = 16

// writeFile puts a whole file in place, or nothing. Unlike files.Write, it obeys
// the umask, and makes its temporary file in the ignored cache: a store may be
// in a repo that is no memory, where git would pick up what a kill left behind.
func (s *Store) writeFile(path string, data []byte) error {
	if err := errors.Join(s.makeCache(), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	draft := s.folder.Path(layout.Cache + "/draft-" + rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// writeTransaction commits a transaction, by putting its file in the log.
func (s *Store) writeTransaction(t *record.Transaction) error {
	path := s.folder.Path(layout.LogFile(t.ID))
	if err := s.writeFile(path, python.Dump(t, python.Indented)); err != nil {
		return err
	}
	// No head may reach the disk before the log does. Some systems cannot flush a folder.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
	return nil
}

func (s *Store) writeHeads(heads []record.Head) error {
	var writers errgroup.Group
	writers.SetLimit(parallelWrites)
	for _, head := range heads {
		writers.Go(func() error {
			return s.writeFile(s.folder.Path(head.HeadFile()), python.Dump(head, python.Indented))
		})
	}
	return writers.Wait()
}
