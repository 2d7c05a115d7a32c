package git

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"strings"
)

const modeTree = "40000"

func treeOf(revision string) string {
	if revision == "" {
		return ""
	}
	return revision + "^{tree}"
}

// Lookup finds the file at path in a commit or a tree. The entry is zero when
// there is none, or when revision is "".
func (s *Store) Lookup(revision, path string) (Entry, error) {
	entry, err := s.lookup(revision, path)
	if entry.Mode == modeTree {
		return Entry{}, nil
	}
	return entry, err
}

// HasFolder reports whether a commit or a tree has a folder at path. "." is its top.
func (s *Store) HasFolder(revision, path string) (bool, error) {
	entry, err := s.lookup(revision, path)
	return path == "." || entry.Mode == modeTree, err
}

func (s *Store) lookup(revision, path string) (Entry, error) {
	entry := Entry{Mode: modeTree, ID: treeOf(revision)}
	for name := range strings.SplitSeq(path, "/") {
		if entry.Mode != modeTree {
			return Entry{}, nil
		}
		tree, err := s.readTree(entry.ID)
		if err != nil {
			return Entry{}, err
		}
		entry = tree.child(name)
	}
	return entry, nil
}

// compare visits the files that differ between two trees, in git's order. It
// opens only the folders that differ, and so is quicker than starting `git diff-tree`.
func (s *Store) compare(folder, from, to string, visit func(Change)) error {
	if from == to {
		return nil
	}
	oldTree, errOld := s.readTree(from)
	newTree, errNew := s.readTree(to)
	if err := cmp.Or(errOld, errNew); err != nil {
		return err
	}
	older, newer := oldTree.start(), newTree.start()
	for older.raw != nil || newer.raw != nil {
		if bytes.Equal(older.raw, newer.raw) {
			older.next()
			newer.next()
			continue
		}
		var change Change
		order := older.compare(newer)
		if order <= 0 {
			change.Path, change.Old = folder+string(older.name), older.entry()
			older.next()
		}
		if order >= 0 {
			change.Path, change.New = folder+string(newer.name), newer.entry()
			newer.next()
		}
		if cmp.Or(change.Old, change.New).Mode != modeTree {
			visit(change)
		} else if err := s.compare(change.Path+"/", change.Old.ID, change.New.ID, visit); err != nil {
			return err
		}
	}
	return nil
}

// readTree remembers the trees that it was asked for by id, which never change.
// Each read is a round trip to git, and lookups come back to the same few.
func (s *Store) readTree(name string) (*tree, error) {
	const shortestID, mostKept = 40, 256
	if known := s.trees[name]; known != nil || name == "" {
		return cmp.Or(known, &tree{}), nil
	}
	object, err := s.Read(name, NoLimit)
	read := &tree{Object: object}
	if id := strings.TrimSuffix(name, "^{tree}"); err == nil && len(id) >= shortestID && strings.Trim(id, "0123456789abcdef") == "" {
		if len(s.trees) == mostKept {
			clear(s.trees)
		}
		s.trees[name] = read
	}
	return read, err
}

type tree struct {
	Object
	searches int
	byName   map[string]Entry // made once the tree has been searched often
}

func (t *tree) start() treeCursor {
	c := treeCursor{rest: t.Data, idSize: len(t.ID) / 2}
	c.next()
	return c
}

func (t *tree) child(name string) Entry {
	const often = 8
	c := t.start()
	if t.searches++; t.searches < often {
		for c.raw != nil && string(c.name) != name {
			c.next()
		}
		return c.entry()
	}
	if t.byName == nil {
		for t.byName = map[string]Entry{}; c.raw != nil; c.next() {
			t.byName[string(c.name)] = c.entry()
		}
	}
	return t.byName[name]
}

// A treeCursor steps through a tree, which is a run of "MODE SP NAME NUL RAW-ID".
type treeCursor struct {
	raw, mode, name []byte // of the current entry; raw is nil past the last
	rest            []byte
	idSize          int
}

func (c *treeCursor) next() {
	label, _, _ := bytes.Cut(c.rest, []byte{0})
	end := len(label) + 1 + c.idSize
	if end > len(c.rest) {
		c.raw = nil
		return
	}
	c.mode, c.name, _ = bytes.Cut(label, []byte(" "))
	c.mode = bytes.TrimLeft(c.mode, "0") // some tools pad a folder's mode
	c.raw, c.rest = c.rest[:end], c.rest[end:]
}

func (c treeCursor) entry() Entry {
	if c.raw == nil {
		return Entry{}
	}
	return Entry{Mode: string(c.mode), ID: hex.EncodeToString(c.raw[len(c.raw)-c.idSize:])}
}

// compare orders entries as git does, with a slash after a folder's name. The end comes last.
func (c treeCursor) compare(other treeCursor) int {
	if c.raw == nil || other.raw == nil {
		return len(other.raw) - len(c.raw)
	}
	key := func(c treeCursor) string {
		if string(c.mode) == modeTree {
			return string(c.name) + "/"
		}
		return string(c.name)
	}
	return strings.Compare(key(c), key(other))
}
