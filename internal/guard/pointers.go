package guard

import (
	"slices"

	"github.com/git-memory/git-memory/internal/git/lfs"
	"github.com/git-memory/git-memory/internal/term"
)

// A pointerFile is a file whose content Git LFS keeps outside git.
type pointerFile struct {
	Place
	pointer lfs.Pointer
}

// BehindPointer returns the content that a Git LFS pointer stands for, if this
// device has it. That is what leaves the device, so that is what is scanned.
func (g *Guard) BehindPointer(blob []byte) lfs.Content {
	pointer, isPointer := lfs.Parse(blob)
	if !isPointer {
		return lfs.Content{}
	}
	return g.lfsStore().Read(pointer, g.rules.Limits.FileBytes)
}

// lfsStore holds nothing if the settings cannot be read, so that every pointer is refused.
func (g *Guard) lfsStore() lfs.Store {
	store, _ := lfs.StoreOf(g.memory.Repo)
	return store
}

// findHollow lists the pointers whose content is neither on this device nor, as
// far as the files of tips show, on the remote.
func (g *Guard) findHollow(report *Report, tips []string) error {
	missing := slices.DeleteFunc(slices.Clone(report.pointers), func(p pointerFile) bool { return g.lfsStore().Has(p.pointer) })
	if len(missing) == 0 {
		return nil
	}
	onRemote, err := g.pointersAt(tips)
	for _, file := range missing {
		if !onRemote[file.pointer] {
			report.Hollow = append(report.Hollow, file.Place)
		}
	}
	return err
}

func (g *Guard) pointersAt(tips []string) (map[lfs.Pointer]bool, error) {
	commits, err := g.memory.CommitsAmong(tips)
	if err != nil {
		return nil, err
	}
	found := map[lfs.Pointer]bool{}
	for _, commit := range commits {
		files, err := g.memory.Diff("", commit)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if !file.New.IsFile() {
				continue
			}
			blob, err := g.memory.Objects.Read(file.New.ID, lfs.LongestPointer)
			if err != nil {
				return nil, err
			}
			if pointer, ok := lfs.Parse(blob.Data); ok {
				found[pointer] = true
			}
		}
	}
	return found, nil
}

// sendContent has the content behind the report's pointers go ahead of them.
func (g *Guard) sendContent(report Report, push Push) (warnings []string, err error) {
	var pointers []lfs.Pointer
	for _, file := range report.pointers {
		if push.Upload == nil || g.lfsStore().Has(file.pointer) {
			pointers = append(pointers, file.pointer)
		}
	}
	switch pointers = slices.Compact(slices.Sorted(slices.Values(pointers))); {
	case len(pointers) == 0:
		return nil, nil
	case push.Upload == nil:
		return []string{push.Remote + " holds only the Git LFS pointers of " + term.Count(len(pointers), "file") + ": copy .git/lfs along with it, for their content"}, nil
	}
	return nil, push.Upload(pointers)
}
