package conflict

import (
	"errors"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// mergeAside returns the merged tree, and the index entries of its conflicts.
func mergeAside(m *memory.Memory, mine, theirs string) (tree string, stages []string, err error) {
	if version, err := git.Installed(); err != nil {
		return "", nil, err
	} else if !version.AtLeast(2, 38) {
		return mergeInScratchFolder(m, mine, theirs)
	}
	records, err := m.Git("-c", "merge.directoryRenames=false", "merge-tree", "--write-tree", "-z", "--no-messages", "--allow-unrelated-histories", mine, theirs).Records()
	if len(records) == 0 || err != nil && git.ExitCode(err) != 1 {
		return "", nil, err
	}
	return records[0], slices.DeleteFunc(records[1:], func(record string) bool { return record == "" }), nil
}

// mergeInScratchFolder is for a git that can merge only in a work tree.
func mergeInScratchFolder(m *memory.Memory, mine, theirs string) (tree string, stages []string, err error) {
	dir, err := m.CachePath("merge")
	if err != nil {
		return "", nil, err
	}
	index := dir + ".index"
	clean := func() error { return errors.Join(os.RemoveAll(dir), os.RemoveAll(index), os.RemoveAll(index+".lock")) }
	if err := errors.Join(clean(), os.Mkdir(dir, 0o700)); err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, clean()) }()
	scratch := func(args ...string) *git.Cmd {
		return git.Command(dir, args...).Env("GIT_DIR="+m.Dir, "GIT_WORK_TREE="+dir, "GIT_INDEX_FILE="+index)
	}
	bases, err := m.Git("merge-base", "--all", mine, theirs).Lines()
	if err != nil && git.ExitCode(err) != 1 {
		return "", nil, err
	}
	if err := scratch("read-tree", "--reset", "-u", mine).Run(); err != nil {
		return "", nil, err
	}
	command := slices.Concat([]string{"-c", "merge.directoryRenames=false", "merge-recursive"}, bases, []string{"--", mine, theirs})
	if _, err := scratch(command...).Ask(); err != nil {
		return "", nil, err
	}
	if stages, err = scratch("ls-files", "-z", "--unmerged").Records(); err != nil {
		return "", nil, err
	}
	if err := scratch("-c", "core.safecrlf=false", "add", "--all", "--force").Run(); err != nil {
		return "", nil, err
	}
	tree, err = scratch("write-tree").Line()
	return tree, stages, err
}
