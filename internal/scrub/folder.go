package scrub

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// listFolder lists the files that a sync would commit. One that is reached
// through a linked folder is not this memory's to change.
func (p *Plan) listFolder() ([]string, error) {
	tree, err := p.memory.Git("ls-files", "-z", "--cached", "--others", "--exclude-standard").Records()
	slices.Sort(tree)
	return slices.DeleteFunc(slices.Compact(tree), func(file string) bool {
		path := p.memory.Path(file)
		info, err := os.Lstat(path)
		if err != nil || info.Mode().Type()&^fs.ModeSymlink != 0 || p.guard.IsPrivate(file) {
			return true
		}
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		return err != nil || dir != filepath.Dir(path)
	}), err
}

// readFile returns what git would store: the content, or the text of a link.
func (p *Plan) readFile(file string) ([]byte, fs.FileMode, error) {
	path := p.memory.Path(file)
	info, err := os.Lstat(path)
	if err != nil {
		return nil, 0, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(path)
		return []byte(target), info.Mode(), err
	}
	rules, err := p.memory.Policy()
	if err != nil || info.Size() > rules.Limits.FileBytes { // the guard refuses it whole
		return nil, info.Mode(), err
	}
	content, err := os.ReadFile(path)
	return content, info.Mode(), err
}

func (p *Plan) planFolder() error {
	if len(p.Findings)+len(p.fixes) == 0 {
		return nil
	}
	for _, file := range p.onDisk {
		content, _, err := p.readFile(file)
		if err != nil {
			return err
		}
		clean, ok := p.redactor.Redact(file, content)
		changes := !bytes.Equal(clean, content)
		if !ok {
			p.Stuck = append(p.Stuck, secrets.Printable(p.newName(file)))
		}
		if changes {
			p.edited = append(p.edited, file)
		}
		if changes || p.renames[file] != "" {
			p.Files = append(p.Files, secrets.Printable(p.newName(file)))
		}
	}
	return nil
}

// cleanFolder reads each file again, in case the agent has written to it since the plan.
func (p *Plan) cleanFolder() error {
	for _, file := range p.edited {
		content, mode, err := p.readFile(file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if clean, _ := p.redactor.Redact(file, content); !bytes.Equal(clean, content) {
			if err := replaceFile(p.memory.Path(file), clean, mode); err != nil {
				return err
			}
		}
	}
	for _, file := range p.onDisk {
		if err := p.rename(file); err != nil {
			return err
		}
	}
	return nil
}

func replaceFile(path string, content []byte, mode fs.FileMode) error {
	if mode&fs.ModeSymlink == 0 {
		return files.Write(path, content, mode.Perm())
	}
	temp := filepath.Join(filepath.Dir(path), strings.Replace(files.TempPattern, "*", "link", 1))
	_ = os.Remove(temp)
	if err := os.Symlink(string(content), temp); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

func (p *Plan) rename(file string) error {
	from, to := p.memory.Path(file), p.memory.Path(p.newName(file))
	if from == to {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	p.removeEmptyFolders(filepath.Dir(from))
	return nil
}

func (p *Plan) removeEmptyFolders(dir string) {
	for dir != p.memory.Root && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
}

// touchedOnDisk lists the files that the backup must hold even if git ignores them.
func (p *Plan) touchedOnDisk() []string {
	return slices.DeleteFunc(slices.Clone(p.onDisk), func(file string) bool {
		_, edited := slices.BinarySearch(p.edited, file)
		return !edited && p.renames[file] == ""
	})
}
