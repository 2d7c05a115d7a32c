package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
)

// arity reads from a usage line how many arguments a command takes: one for each
// word before the flags. Brackets make them optional. "PATH..." takes any number,
// and so does "TEXT|-", whose words need no quotes.
func arity(usage string) (least, most int) {
	arguments, _, _ := strings.Cut(usage, "--")
	most = len(strings.Fields(arguments))
	if !strings.HasPrefix(arguments, "[") {
		least = most
	}
	if strings.Contains(arguments, "...") || strings.HasSuffix(arguments, "|-") {
		most = math.MaxInt
	}
	return least, most
}

// textArgument joins the arguments, or reads stdin for "-", to just past the policy's limit.
func textArgument(c call, m *memory.Memory) (string, error) {
	if text := strings.Join(c.Args().Slice(), " "); text != "-" {
		return text, nil
	}
	rules, err := m.Policy()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, rules.Limits.NoteBytes+1))
	return string(text), err
}

func pathArguments(c call, m *memory.Memory) (paths []string) {
	for _, typed := range c.Args().Slice() {
		paths = append(paths, pathInMemory(m, typed))
	}
	return paths
}

// pathInMemory turns a path that was typed in the current folder into one from
// the top of the memory. In a subfolder or the project, a path as review prints it works too.
func pathInMemory(m *memory.Memory, typed string) string {
	absolute, _ := filepath.Abs(typed)
	if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		absolute = filepath.Join(dir, filepath.Base(absolute))
	}
	relative, err := filepath.Rel(m.Root, absolute)
	_, notHere := os.Lstat(absolute)
	if _, notAtTop := os.Lstat(m.Path(typed)); err != nil || notHere != nil && notAtTop == nil || !filepath.IsLocal(relative) && filepath.IsLocal(typed) {
		relative = filepath.Clean(typed)
	}
	return filepath.ToSlash(relative)
}
