package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/notes/rival"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

func mergeFileCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge-file",
		Usage:     "merge two versions of a file into OURS; needs no repo",
		ArgsUsage: "BASE OURS THEIRS PATH",
		Description: "BASE is the version that both started from, and is empty if both created the file.\n" +
			"PATH is the file's name in the memory, which selects the format.\n" +
			"On a clash it exits with 4 and leaves OURS as it was.",
		Action: action(runMergeFile),
	}
}

func runMergeFile(c call) (result, error) {
	var versions [3][]byte
	for i, role := range []string{"BASE", "OURS", "THEIRS"} {
		var err error
		if versions[i], err = os.ReadFile(c.Args().Get(i)); err != nil {
			return nil, fault.Usage("unreadable_file", fmt.Sprintf("cannot read %s: %v", role, err)).Hint(c.Command.HelpName + " -h")
		}
	}
	oursFile, path := c.Args().Get(1), c.Args().Get(3)
	search := make(chan rival.Search, 1)
	go func() { search <- rival.Begin(path, versions[0], versions[1], versions[2]) }()
	merged := merge.Files(path, versions[0], versions[1], versions[2])
	report := &mergeFileResult{Path: path, Clean: len(merged.Clashes) == 0, Clashes: []fileClash{}, Rivals: []rival.Pair{}}
	if !report.Clean {
		report.Clashes = redactedClashes(path, merged.Clashes, versions)
		report.print(c)
		return report, fault.Decide("conflict", "the two versions of "+path+" disagree").
			Reassure("nothing was written; edit the versions until they agree, then merge again").
			Hint("git diff --no-index --word-diff -- " + term.ShellQuote(oursFile) + " " + term.ShellQuote(c.Args().Get(2)))
	}
	if !bytes.Equal(merged.Text, versions[1]) {
		if err := overwrite(oursFile, merged.Text); err != nil {
			return nil, fault.Usage("unwritable_file", "cannot write OURS: "+err.Error()).Reassure("OURS is as it was").Hint(c.Command.HelpName + " -h")
		}
	}
	report.Rivals = append(report.Rivals, (<-search).In(merged.Text)...)
	term.Warn(c, rival.Warnings(report.Rivals, ""))
	return report, nil
}

// redactedClashes learns from the whole versions, since a line alone may not show
// that it holds a secret.
func redactedClashes(path string, clashes []merge.Clash, versions [3][]byte) []fileClash {
	redactor := secrets.New().Redactor(nil)
	// A clash of the whole file quotes nothing, and the file may be huge.
	if slices.ContainsFunc(clashes, func(c merge.Clash) bool { return c.Base != "" || c.Ours != "" || c.Theirs != "" }) {
		for _, version := range versions {
			redactor.Learn(path, version)
		}
	}
	redact := func(text string) string {
		if redacted, ok := redactor.Redact(path, []byte(text)); ok {
			return string(redacted)
		}
		return secrets.Marker
	}
	shown := make([]fileClash, len(clashes))
	for i, c := range clashes {
		shown[i] = fileClash{Line: c.Line, Base: redact(c.Base), Ours: redact(c.Ours), Theirs: redact(c.Theirs), Reason: c.Reason}
	}
	return shown
}

// overwrite replaces a file's content, and keeps its mode and any link to it.
func overwrite(path string, content []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("not a regular file")}
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return files.Write(path, content, info.Mode().Perm())
}

type mergeFileResult struct {
	Path    string       `json:"path"`
	Clean   bool         `json:"clean"`
	Clashes []fileClash  `json:"clashes"`
	Rivals  []rival.Pair `json:"rivals"`
}

type fileClash struct {
	Line   int    `json:"line"`
	Base   string `json:"base"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
	Reason string `json:"reason"`
}

func (r *mergeFileResult) print(c call) {
	const mostLines = 8
	for _, clash := range r.Clashes {
		c.lines("%s:%d: %s", r.Path, clash.Line, clash.Reason)
		for _, version := range [][2]string{{"base", clash.Base}, {"ours", clash.Ours}, {"theirs", clash.Theirs}} {
			if label, text := version[0], version[1]; text != "" {
				shown := term.Abridge(strings.Split(text, "\n"), mostLines)
				c.lines("  %-6s  %s", label, strings.Join(shown, "\n          "))
			}
		}
	}
}
