package testkit

import (
	"path/filepath"
	"regexp"
)

// AtHome is the same device at work in its home folder.
func (d *Device) AtHome() *Device { return d.In(d.Home) }

// Project makes a source repo at a path below home, and returns the device at work there.
// Repos with one seed have the same first commit. origin may be "".
func (d *Device) Project(path, seed, origin string) *Device {
	d.T.Helper()
	project := d.In(filepath.Join(d.Home, path))
	project.Write("main.go", "package main // "+seed+"\n")
	const script = `git init -q && git add . && git commit -qm First && { [ -z "$1" ] || git remote add origin "$1"; }`
	project.With("GIT_AUTHOR_DATE=2026-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z").Run("sh", "-c", script, "sh", origin).OK()
	return project
}

// ClaudeMemory is the device at work where Claude Code keeps the memory of the current folder.
func (d *Device) ClaudeMemory() *Device {
	slug := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(d.Dir, "-")
	return d.In(filepath.Join(d.Home, ".claude", "projects", slug, "memory"))
}
