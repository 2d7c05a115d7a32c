package dynamic

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/files"
)

// parallelWrites lets the file system flush many small files in one go.
const parallelWrites = 16

// writeFile makes its temporary file in the ignored cache: a store may be in a
// repo that is no memory, where git would pick up what a kill left behind.
func (s *Store) writeFile(path string, data []byte) error {
	if err := s.makeCache(); err != nil {
		return err
	}
	return files.WriteVia(s.folder.Path(layout.Cache), path, bytes.NewReader(data), 0)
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
