package scrub

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
)

// A rewriter stores clean copies of objects. It moves no ref.
type rewriter struct {
	*Plan
	paths     []string             // those with a fix or a new name
	blobs     map[[2]string]string // by path and old id
	successor map[string]string    // of each commit that changed
	rewritten int
}

func newRewriter(p *Plan) *rewriter {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(p.fixes)), maps.Keys(p.renames))
	slices.Sort(paths)
	return &rewriter{Plan: p, paths: slices.Compact(paths), blobs: map[[2]string]string{}, successor: map[string]string{}}
}

func (r *rewriter) successorOf(commit string) string {
	if id, changed := r.successor[commit]; changed {
		return id
	}
	return commit
}

// edits returns the changes that make clean a tree whose files lookup gives. Its parents are rewritten already.
func (r *rewriter) edits(lookup func(path string) (git.Entry, error), parents []string) (map[string]git.Entry, error) {
	edits := map[string]git.Entry{}
	for _, path := range r.paths {
		entry, err := lookup(path)
		if err != nil {
			return nil, err
		}
		clean, err := r.cleanEntry(path, entry, parents)
		if err != nil {
			return nil, err
		}
		if name := r.newName(path); entry.Exists() && (name != path || clean != entry) {
			edits[path] = git.Entry{}
			edits[name] = clean
		}
	}
	return edits, nil
}

func (r *rewriter) cleanEntry(path string, entry git.Entry, parents []string) (git.Entry, error) {
	switch r.fixes[path][entry.ID] {
	case redact:
		id, err := r.redactBlob(path, entry.ID)
		return git.Entry{Mode: entry.Mode, ID: id}, err
	case withdraw:
		return r.versionBefore(path, entry, parents)
	case drop:
		return git.Entry{}, nil
	default:
		return entry, nil
	}
}

func (r *rewriter) redactBlob(path, id string) (string, error) {
	key := [2]string{path, id}
	if clean, done := r.blobs[key]; done {
		return clean, nil
	}
	blob, err := r.memory.Objects.Read(id, git.NoLimit)
	if err != nil {
		return "", err
	}
	content, _ := r.redactor.Redact(path, blob.Data)
	r.blobs[key], err = r.memory.WriteBlob(content)
	return r.blobs[key], err
}

// versionBefore follows the parent that the entry came from, or else the first.
func (r *rewriter) versionBefore(path string, entry git.Entry, parents []string) (git.Entry, error) {
	from := ""
	for _, parent := range parents {
		theirs, err := r.memory.Objects.Lookup(parent, path)
		if err != nil {
			return git.Entry{}, err
		}
		if from == "" || theirs == entry {
			from = parent
		}
	}
	return r.memory.Objects.Lookup(r.successorOf(from), r.newName(path))
}

// cleanIndex gives the index the same fixes as the commits, so what was staged stays staged.
func (r *rewriter) cleanIndex() error {
	staged := make(map[string]git.Entry, len(r.staged))
	for _, change := range r.staged {
		staged[change.Path] = change.New
	}
	edits, err := r.edits(func(path string) (git.Entry, error) {
		if entry, ok := staged[path]; ok {
			return entry, nil
		}
		return r.memory.Objects.Lookup(r.head, path)
	}, []string{r.head})
	if err != nil {
		return err
	}
	defer r.memory.Refresh()
	return r.memory.Stage(edits)
}
