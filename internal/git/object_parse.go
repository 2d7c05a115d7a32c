package git

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strings"
)

const modeTree = "40000"

// Headers returns each value of one header of a commit or a tag, such as "parent".
func (o Object) Headers(name string) []string {
	headers, _, _ := bytes.Cut(o.Data, []byte("\n\n"))
	var values []string
	for line := range strings.SplitSeq(string(headers), "\n") {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			values = append(values, value)
		}
	}
	return values
}

// Header returns the first value of one header of a commit or a tag, or "".
func (o Object) Header(name string) string {
	if values := o.Headers(name); len(values) > 0 {
		return values[0]
	}
	return ""
}

// Message returns the message of a commit or a tag.
func (o Object) Message() []byte {
	_, message, _ := bytes.Cut(o.Data, []byte("\n\n"))
	return message
}

// Lookup finds the file at path in a commit or a tree. The entry is zero when
// there is none, or when revision is "".
func (s *Store) Lookup(revision, path string) (Entry, error) {
	if revision == "" {
		return Entry{}, nil
	}
	entry := Entry{Mode: modeTree, ID: revision + "^{tree}"}
	for name := range strings.SplitSeq(path, "/") {
		if entry.Mode != modeTree {
			return Entry{}, nil
		}
		tree, err := s.readTree(entry.ID)
		if err != nil {
			return Entry{}, err
		}
		if entry, err = tree.child(name); err != nil {
			return Entry{}, err
		}
	}
	if entry.Mode == modeTree {
		return Entry{}, nil
	}
	return entry, nil
}

// readTree remembers the trees that it was asked for by id, which never change.
// Each read is a round trip to git, and lookups come back to the same few.
func (s *Store) readTree(name string) (Object, error) {
	const shortestID, mostKept = 40, 256
	if tree, known := s.trees[name]; known {
		return tree, nil
	}
	tree, err := s.Read(name, NoLimit)
	if id := strings.TrimSuffix(name, "^{tree}"); err == nil && len(id) >= shortestID && strings.Trim(id, "0123456789abcdef") == "" {
		if len(s.trees) == mostKept {
			clear(s.trees)
		}
		s.trees[name] = tree
	}
	return tree, err
}

// child searches a tree, which is a run of "MODE SP NAME NUL RAW-ID".
func (o Object) child(name string) (Entry, error) {
	idSize := len(o.ID) / 2
	for data := o.Data; len(data) > 0; {
		label, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			return Entry{}, fmt.Errorf("tree %s is damaged", o.ID)
		}
		if mode, child, _ := bytes.Cut(label, []byte(" ")); string(child) == name {
			return Entry{Mode: string(mode), ID: hex.EncodeToString(rest[:idSize])}, nil
		}
		data = rest[idSize:]
	}
	return Entry{}, nil
}
