package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
)

// A pathScan gathers the files behind the arguments of scan.
type pathScan struct {
	*scanResult
	guard   *guard.Guard
	ignored map[string]bool // by clean path from the current folder
	files   []string
}

// scanPaths scans files, folders and stdin. Inside a memory it follows that
// memory's limits and allow files, and passes over what git ignores.
func scanPaths(args []string) (*scanResult, error) {
	s := pathScan{scanResult: newScanResult(false), guard: guard.Outside()}
	if len(args) == 0 {
		args = []string{"."}
	}
	// Paths need no repo, nor git, so a folder that does not open as a memory is just a folder.
	if m, err := memory.Open("."); err == nil {
		defer m.Close()
		if err := s.enter(m, args); err != nil {
			return nil, err
		}
	}
	for _, arg := range args {
		if err := s.addArgument(arg); err != nil {
			return nil, explainUnreadable(err)
		}
	}
	slices.Sort(s.files)
	report, err := s.guard.ScanFiles(".", slices.Compact(s.files))
	if err != nil {
		return nil, explainUnreadable(err)
	}
	s.add(report)
	return s.scanResult, nil
}

func (s *pathScan) enter(m *memory.Memory, args []string) (err error) {
	s.inRepo, s.ignored = true, map[string]bool{}
	if s.guard, err = guard.New(m); err != nil || !slices.ContainsFunc(args, isFolder) {
		return err
	}
	paths, err := git.In(".").Files(git.Ignored | git.WholeFolders)
	for _, path := range paths {
		s.ignored[filepath.Clean(path)] = true
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (s *pathScan) addArgument(arg string) error {
	if arg == "-" {
		return s.addStream(arg, os.Stdin)
	}
	info, err := os.Lstat(arg)
	switch {
	case err != nil:
		return err
	case isFolder(arg):
		return s.addFolder(arg)
	case info.Mode().IsRegular():
		s.files = append(s.files, filepath.Clean(arg))
		return nil
	}
	file, err := os.Open(arg) // a link or a pipe that was asked for by name is read through
	if err != nil {
		return err
	}
	defer file.Close()
	return s.addStream(arg, file)
}

func (s *pathScan) addStream(name string, file *os.File) error {
	report, err := s.guard.ScanStream(name, file)
	s.add(report)
	return err
}

func (s *pathScan) addFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.Name() == ".git":
		case s.ignored[path] && !s.ignored[filepath.Clean(dir)]:
			s.Ignored++
		case entry.IsDir():
			if err := s.addFolder(path); err != nil {
				return err
			}
		case entry.Type()&^fs.ModeSymlink == 0: // git stores no sockets, pipes or devices
			s.files = append(s.files, path)
		}
	}
	return nil
}

// explainUnreadable redacts the path, because text that was meant for stdin may have been given as one.
func explainUnreadable(err error) error {
	failed, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	return fault.Usage("bad_path", "cannot read "+secrets.Printable(failed.Path)+": "+failed.Err.Error()).
		Hint("check the path, or pipe text to: git memory scan -")
}
