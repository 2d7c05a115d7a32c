package skilldir

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/files"
)

const (
	recordFile    = ".git-memory.json"
	recordVersion = 1
)

// A record lies in a skill's folder, and tells an older copy from an edited one.
type record struct {
	Version int `json:"version"`
	// Files maps each slash path that was written to the SHA-256 of its content.
	Files map[string]string `json:"files"`
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func recordOf(files map[string][]byte) record {
	r := record{Version: recordVersion, Files: map[string]string{}}
	for file, content := range files {
		r.Files[file] = digest(content)
	}
	return r
}

// readRecord gives an empty record for one that it cannot read, so that every
// file which differs counts as edited.
func readRecord(dir string) record {
	var r record
	if content, _ := os.ReadFile(filepath.Join(dir, recordFile)); json.Unmarshal(content, &r) != nil || r.Version != recordVersion {
		return record{}
	}
	maps.DeleteFunc(r.Files, func(file, _ string) bool { return !filepath.IsLocal(file) })
	return r
}

func (r record) write(dir string) error {
	content, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return files.Write(filepath.Join(dir, recordFile), append(content, '\n'), 0o644)
}
