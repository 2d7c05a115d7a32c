// Package skilldir copies skills into a harness's skills folder. It upgrades
// the copies that it made, and leaves alone any that someone has edited.
package skilldir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/files"
)

// What Install can do to one skill.
const (
	Installed = "installed"
	Updated   = "updated"
	Unchanged = "unchanged"
	Kept      = "kept"
)

// Outcome is what became of one skill in one folder.
type Outcome struct {
	Skill  string `json:"skill"`
	Path   string `json:"path"`
	Action string `json:"action"`
	// Edited are the files for whose sake the skill was kept as it is.
	Edited []string `json:"edited,omitempty"`
}

// Names lists the skills in source.
func Names(source fs.FS) []string {
	names, _ := fs.Glob(source, "*/SKILL.md") // the pattern is well formed
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

// Install makes dir/name a copy of that skill. One edited file keeps the whole
// skill as it is, because its files refer to each other.
func Install(source fs.FS, name, dir string) (Outcome, error) {
	outcome := Outcome{Skill: name, Path: filepath.Join(dir, name), Action: Unchanged}
	wanted, err := readSkill(source, name)
	if err != nil {
		return outcome, err
	}
	written, next := readRecord(outcome.Path), recordOf(wanted)
	paths := slices.Concat(slices.Collect(maps.Keys(wanted)), slices.Collect(maps.Keys(written.Files)))
	slices.Sort(paths)

	var stale []string
	fresh := true
	for _, file := range slices.Compact(paths) {
		found, isLink, err := digestOnDisk(filepath.Join(outcome.Path, file))
		fresh = fresh && found == ""
		switch {
		case err != nil:
			return outcome, err
		case found == next.Files[file]:
		case isLink || found != "" && found != written.Files[file]:
			outcome.Edited = append(outcome.Edited, file)
		default:
			stale = append(stale, file)
		}
	}
	switch {
	case len(outcome.Edited) > 0:
		outcome.Action = Kept
		return outcome, nil
	case fresh:
		outcome.Action = Installed
	case len(stale) > 0:
		outcome.Action = Updated
	case maps.Equal(written.Files, next.Files):
		return outcome, nil
	}
	for _, file := range stale {
		if content, shipped := wanted[file]; shipped {
			err = files.Write(filepath.Join(outcome.Path, file), content, 0o644)
		} else {
			err = os.Remove(filepath.Join(outcome.Path, file))
		}
		if err != nil {
			return outcome, err
		}
	}
	return outcome, next.write(outcome.Path)
}

func readSkill(source fs.FS, name string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(source, name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[file[len(name)+1:]], err = fs.ReadFile(source, file)
		}
		return err
	})
	return files, err
}

// digestOnDisk gives "" for a file that is not there.
func digestOnDisk(file string) (sum string, isLink bool, err error) {
	if info, err := os.Lstat(file); err == nil {
		isLink = info.Mode()&fs.ModeSymlink != 0
	}
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", isLink, nil
	}
	return digest(content), isLink, err
}
