package memory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/git-memory/git-memory/internal/files"
)

// A Record is a JSON file among the caches, with the fields of the struct T after a "version".
type Record[T any] struct {
	Name    string
	Version int
}

// Load gives the zero T if the file is missing, damaged or of another version.
func (r Record[T]) Load(m *Memory) (value T, err error) {
	file, err := m.CachePath(r.Name)
	content, _ := os.ReadFile(file)
	var header struct{ Version int }
	if json.Unmarshal(content, &header) != nil || header.Version != r.Version || json.Unmarshal(content, &value) != nil {
		return *new(T), err
	}
	return value, err
}

// Save replaces the file in one step.
func (r Record[T]) Save(m *Memory, value T) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	file, err := m.CachePath(r.Name)
	if err != nil {
		return err
	}
	fields := bytes.Replace(content, []byte("{"), fmt.Appendf(nil, `{"version":%d,`, r.Version), 1)
	return files.Write(file, fields, 0o600)
}

// Remove deletes the file, if there is one.
func (r Record[T]) Remove(m *Memory) error {
	file, err := m.CachePath(r.Name)
	if err == nil {
		err = os.Remove(file)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
