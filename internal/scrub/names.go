package scrub

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// planRenames finds a free name for each path that holds a secret.
func (p *Plan) planRenames(committed, staged []version) error {
	tracked, err := p.memory.Diff("", p.head)
	if err != nil {
		return err
	}
	taken, paths := map[string]bool{}, map[string]bool{}
	for _, file := range tracked {
		taken[file.Path] = true
	}
	for _, v := range committed {
		taken[v.path], paths[v.path] = true, true
	}
	for _, v := range staged {
		paths[v.path] = true
	}
	for _, old := range append(slices.Sorted(maps.Keys(paths)), p.onDisk...) {
		clean := p.redactor.Text(old)
		if clean == old || p.renames[old] != "" || p.guard.IsPrivate(old) {
			continue
		}
		// Once old has left the disk, a file under the new name is the work of a scrub that was killed.
		name, ext := clean, path.Ext(clean)
		for n := 2; taken[name] || p.exists(name) && p.exists(old); n++ {
			name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(clean, ext), n, ext)
		}
		taken[name], p.renames[old] = true, name
	}
	return nil
}

func (p *Plan) newName(file string) string {
	if name, renamed := p.renames[file]; renamed {
		return name
	}
	return file
}

func (p *Plan) exists(file string) bool { return files.Has(p.memory.Path(file)) }
