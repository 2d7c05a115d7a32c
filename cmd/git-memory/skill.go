package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/setup/skilldir"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/skill"
)

func runSkillShow(c call) (result, error) {
	name, file, _ := strings.Cut(cmp.Or(c.Args().First(), "memory-sync"), "/")
	shown := skillText{Name: name, File: cmp.Or(file, "SKILL.md")}
	text, err := fs.ReadFile(skill.Files(), shown.Name+"/"+shown.File)
	if err != nil {
		references, _ := fs.Glob(skill.Files(), "*/references/*")
		return nil, fault.Usage("unknown_skill", fmt.Sprintf("there is no skill %q", c.Args().First())).
			Hint("use one of: " + strings.Join(append(skilldir.Names(skill.Files()), references...), ", "))
	}
	shown.Text = string(text)
	c.verbatim = true
	fmt.Fprint(c, shown.Text)
	return shown, nil
}

type skillText struct {
	Name string `json:"name"`
	File string `json:"file"`
	Text string `json:"text"`
}

func runSkillInstall(c call) (result, error) {
	dirs, err := skillDirs(c)
	if err != nil {
		return nil, err
	}
	done := skillsResult{Skills: []skilldir.Outcome{}}
	var problems []string
	for _, dir := range dirs {
		for _, name := range skilldir.Names(skill.Files()) {
			if outcome, err := skilldir.Install(skill.Files(), name, dir); err != nil {
				problems = append(problems, err.Error())
			} else {
				done.Skills = append(done.Skills, outcome)
			}
		}
	}
	for _, outcome := range done.Skills {
		c.line("%-9s  %s", outcome.Action, outcome.Path)
		if outcome.Action == skilldir.Kept {
			c.line("  someone else wrote or edited %s; to get this version, move that folder away and install again", strings.Join(outcome.Edited, ", "))
		}
	}
	if len(problems) > 0 {
		return done, fault.Usage("bad_directory", "cannot install "+term.Count(len(problems), "skill")).Detail(problems...).
			Hint("git memory skill install --dir FOLDER  # a folder that this user can write to")
	}
	return done, nil
}

func skillDirs(c call) (dirs []string, err error) {
	harnesses := slices.DeleteFunc(harness.All(), func(h harness.Harness) bool { return !h.IsInstalled() })
	if c.IsSet("harness") {
		named, err := harness.Named(c.String("harness"))
		if err != nil {
			return nil, err
		}
		harnesses = []harness.Harness{*named}
	}
	switch dir := c.String("dir"); {
	case dir != "":
		dir, err = filepath.Abs(dir)
		return []string{dir}, err
	case c.IsSet("dir"):
		return nil, c.badUsage("the folder after --dir is empty")
	case len(harnesses) == 0:
		return nil, fault.Usage("no_harness", "found no harness on this device").
			Hint("git memory skill install --harness NAME  # "+strings.Join(harness.Names(), ", "), "git memory skill install --dir FOLDER")
	}
	for _, h := range harnesses {
		own, err := h.SkillsDirs()
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, slices.DeleteFunc(own, func(dir string) bool { return slices.Contains(dirs, dir) })...)
	}
	return dirs, nil
}

type skillsResult struct {
	Skills []skilldir.Outcome `json:"skills"`
}
