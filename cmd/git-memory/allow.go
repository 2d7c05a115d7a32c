package main

import (
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/policy"
)

// allowFile is the same on every device, so two that allow one value never conflict.
const allowFile = "version = 1\n"

func runAllow(c call, m *memory.Memory) (result, error) {
	fingerprint := strings.ToLower(strings.TrimSpace(c.Args().First()))
	if !secrets.IsFingerprint(fingerprint) { // it is not echoed: it may be the value itself
		return nil, fault.Usage("bad_fingerprint", "that is not a fingerprint: give the 16 hex digits that end a finding, never the value").
			Hint("git memory scan")
	}
	added, err := allow(m, fingerprint)
	if err != nil {
		return nil, err
	}
	path := policy.AllowDir + fingerprint
	if added {
		c.line("allowed %s; other devices follow once they sync and accept %s", fingerprint, path)
	} else {
		c.line("%s is allowed already", fingerprint)
	}
	return struct {
		Fingerprint string `json:"fingerprint"`
		Path        string `json:"path"`
		Added       bool   `json:"added"`
	}{fingerprint, path, added}, nil
}

func allow(m *memory.Memory, fingerprint string) (added bool, err error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return false, err
	}
	defer unlock()
	if err := m.RequireFinished(); err != nil {
		return false, err
	}
	path := policy.AllowDir + fingerprint
	head, err := m.Head()
	if err != nil {
		return false, err
	}
	committed, err := m.Objects.Lookup(head, path)
	if err != nil {
		return false, err
	}
	if added = !committed.Exists(); added {
		if err = files.Write(m.Path(path), []byte(allowFile), 0o644); err == nil {
			err = m.CommitPaths([]string{path}, "Allow the false alarm "+fingerprint)
		}
	} else {
		err = m.Place(map[string]git.Entry{path: committed}) // it may have been deleted from the folder
	}
	if err != nil {
		return false, err
	}
	return added, m.AcceptPersona([]string{path}) // if it came from another device, running allow here accepts it
}
