// Package worktree changes the folder of a memory safely, under one lock and with one journal.
package worktree

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
)

// A Draft holds changes in memory until Commit. It has the memory's lock.
type Draft struct {
	m      *memory.Memory
	unlock func()
	edits  []edit
	read   map[string]state
}

// A state is a file's content, or its absence.
type state struct {
	Exists  bool        `json:"exists"`
	Content []byte      `json:"content"`
	Perm    fs.FileMode `json:"perm"`
}

func (s state) equal(other state) bool {
	return s.Exists == other.Exists && bytes.Equal(s.Content, other.Content)
}

type edit struct {
	Path   string `json:"path"`
	Before state  `json:"before"`
	After  state  `json:"after"`
	Local  bool   `json:"local"` // written, but not committed
}

// Begin takes the lock, and takes back a write that was killed before its commit.
func Begin(m *memory.Memory) (*Draft, error) {
	unlock, err := Lock(m)
	if err != nil {
		return nil, err
	}
	if err := recoverKilled(m); err != nil {
		unlock()
		return nil, err
	}
	return &Draft{m: m, unlock: unlock, read: map[string]state{}}, nil
}

// Close gives up the lock, and any change that was not committed.
func (d *Draft) Close() { d.unlock() }

// Read returns a file as the draft has it. A missing file is empty.
func (d *Draft) Read(file string) (content []byte, exists bool, err error) {
	if i := slices.IndexFunc(d.edits, func(e edit) bool { return e.Path == file }); i >= 0 {
		return d.edits[i].After.Content, d.edits[i].After.Exists, nil
	}
	s, known := d.read[file]
	if !known {
		if s, err = load(d.m, file); err != nil {
			return nil, false, err
		}
		d.read[file] = s
	}
	return s.Content, s.Exists, nil
}

// Put sets a file's content. Files are written in the order of their last
// change, so put the file that gains a text before the one that loses it.
func (d *Draft) Put(file string, content []byte) error {
	return d.change(edit{Path: file, After: state{Exists: true, Content: content}})
}

// PutLocal is Put for a file that stays on this device.
func (d *Draft) PutLocal(file string, content []byte) error {
	return d.change(edit{Path: file, After: state{Exists: true, Content: content}, Local: true})
}

// Delete removes a file.
func (d *Draft) Delete(file string) error { return d.change(edit{Path: file}) }

func (d *Draft) change(e edit) error {
	if _, _, err := d.Read(e.Path); err != nil {
		return err
	}
	rules, err := d.m.Policy()
	if err != nil {
		return err
	}
	if !e.Local && rules.IsPrivate(e.Path) {
		return fault.Refused("private_path", e.Path+" is private, so it cannot be committed").Reassure("nothing was changed")
	}
	if size := int64(len(e.After.Content)); size > rules.Limits.FileBytes {
		return fault.Usage("too_large", fmt.Sprintf("%s would have %d bytes, and the policy's file_bytes allows %d", e.Path, size, rules.Limits.FileBytes)).
			Reassure("nothing was changed")
	}
	e.Before = d.read[e.Path]
	e.After.Perm = e.Before.Perm
	d.edits = slices.DeleteFunc(d.edits, func(other edit) bool { return other.Path == e.Path })
	if !e.Before.equal(e.After) {
		d.edits = append(d.edits, e)
	}
	return nil
}

// Paths returns the files that Commit would commit.
func (d *Draft) Paths() []string { return tracked(d.edits) }

func tracked(edits []edit) []string {
	paths := []string{}
	for _, e := range edits {
		if !e.Local {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// load refuses a symbolic link anywhere on the way: one that came by a pull
// could lead a write out of the folder.
func load(m *memory.Memory, file string) (state, error) {
	s := state{Perm: 0o644}
	for part := file; part != "." && path.Base(part) != ".."; part = path.Dir(part) {
		info, err := os.Lstat(m.Path(part))
		switch {
		case err != nil: // reading the file tells the cause
		case part == file && info.Mode().IsRegular():
			s.Perm = info.Mode().Perm()
		case part == file || !info.IsDir():
			return s, fault.Usage("not_a_file", "cannot write "+file+": "+part+" is a link, or is otherwise in the way").
				Reassure("nothing was changed")
		}
	}
	content, err := os.ReadFile(m.Path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	s.Exists, s.Content = true, content
	return s, err
}

func store(m *memory.Memory, file string, s state) error {
	if s.Exists {
		return files.Write(m.Path(file), s.Content, s.Perm)
	}
	if err := os.Remove(m.Path(file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
