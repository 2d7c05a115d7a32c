package e2e

import (
	"path/filepath"
	"regexp"

	"github.com/git-memory/git-memory/internal/testkit"
)

// newSourceProject makes a program's repo at a path below HOME. Its origin only names it, and is never contacted.
func newSourceProject(d *testkit.Device, path, origin string) *testkit.Device {
	d.T.Helper()
	project := d.In(filepath.Join(d.Home, path))
	project.Write("main.go", "package main\n")
	project.Git("init").OK()
	project.Git("remote", "add", "origin", origin).OK()
	project.Commit("Start")
	return project
}

// claudeNotesOf is the folder in which Claude Code keeps a project's memory.
func claudeNotesOf(project *testkit.Device) *testkit.Device {
	slug := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(project.Dir, "-")
	return project.In(filepath.Join(project.Home, ".claude", "projects", slug, "memory"))
}

// assertSameMemory is AssertSame, but lets a profile lie among files that are the device's own.
func assertSameMemory(a, b *testkit.Device) {
	a.T.Helper()
	if filepath.Base(a.Dir) != ".claude" {
		testkit.AssertSame(a, b)
		return
	}
	changes := a.Git("status", "--porcelain").OK().Stdout + b.Git("status", "--porcelain").OK().Stdout
	if a.Head() != b.Head() || changes != "" {
		a.T.Fatalf("the profiles differ: %s is at %s, and %s at %s\n%s", a.Name, a.Head(), b.Name, b.Head(), changes)
	}
}
