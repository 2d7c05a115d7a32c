package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// Where a secret can be.
const (
	InFile    = "file"
	InName    = "name"
	InMessage = "message"
	InRefName = "ref"
)

const mostListed = 12

// Place is a file, or a message, in a commit or in the index. It is safe to
// print: a secret in the file's name is cut out of Path.
type Place struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Commit string `json:"commit"`

	rawPath, blob string
}

// Finding is a secret and its place. It never holds the value.
type Finding struct {
	Rule string `json:"rule"`
	Place
	Fingerprint string `json:"fingerprint"`
	Masked      string `json:"masked"`
	In          string `json:"in"`
	Member      string `json:"member,omitempty"` // the file inside an archive
}

// Unread is a file that could be scanned only in part.
type Unread struct {
	Place
	Reason string `json:"reason"`
}

// Report is all that a scan found, oldest first. A secret that stays in a file
// is listed once, with the commit that brought it.
type Report struct {
	Findings []Finding
	Private  []Place
	Oversize []Place
	Markers  []Place
	Hollow   []Place // Git LFS pointers without their content

	// These do not block.
	Published []Finding // the remote has these values already
	Unread    []Unread
	pointers  []pointerFile
}

func (p Place) String() string {
	text := p.Path
	if p.Line > 0 && text != "" {
		text += fmt.Sprintf(":%d", p.Line)
	}
	if p.Commit != "" {
		text += " in " + short(p.Commit)
	}
	return strings.TrimSpace(text)
}

func (f Finding) String() string {
	where := f.Place.String()
	switch f.In {
	case InName:
		where = "the name of " + where
	case InRefName:
		where = "the ref " + where
	case InMessage:
		where = strings.TrimSpace("the message " + where)
	}
	if f.Member != "" {
		where += " (" + f.Member + ")"
	}
	return fmt.Sprintf("%s: %s %s, fingerprint %s", where, f.Rule, f.Masked, f.Fingerprint)
}

// Warnings names what passed, and still needs the owner's eye.
func (r Report) Warnings() []string {
	var warnings []string
	for _, finding := range r.Published {
		warnings = append(warnings, "a secret is on the remote already, so rotate it: "+finding.String())
	}
	for _, unread := range r.Unread {
		warnings = append(warnings, fmt.Sprintf("%s was not fully scanned for secrets: it is %s", unread.Place, unread.Reason))
	}
	return warnings
}

// A step is what a report can stop, and the ways out at that point.
type step struct {
	subject, safe string
	removeSecret  string
	dropFile      func(path string) string
	dropMarkers   string // "" if the file can be edited
	canIgnore     bool   // no commit holds the file yet
}

// A problem is all that blocks for one reason.
type problem struct {
	code, what   string
	lines, hints []string
}

// problems come gravest first.
func (r Report) problems(s step, sizeLimit int64) []problem {
	var problems []problem
	add := func(code, what string, lines []string, hints ...string) {
		problems = append(problems, problem{code, what, lines, hints})
	}
	if len(r.Findings) > 0 {
		first, hints := r.Findings[0], []string{s.removeSecret}
		if s.canIgnore && first.In == InFile && first.Path == first.rawPath && memory.CanIgnore(first.Path) {
			hints = append(hints, ignoreHint(first.Path))
		}
		add("secret", term.Count(len(r.Findings), "secret"), describe(r.Findings, ""),
			append(hints, "git memory allow "+first.Fingerprint+"  # only if the owner says that it is no secret")...)
	}
	if len(r.Private) > 0 {
		add("private_path", term.Count(len(r.Private), "private file"), describe(r.Private, ": a private path"), s.dropFile(r.Private[0].Path))
	}
	if len(r.Oversize) > 0 {
		add("too_large", term.Count(len(r.Oversize), "file")+" too large to scan", describe(r.Oversize, fmt.Sprintf(": over %d bytes", sizeLimit)),
			s.dropFile(r.Oversize[0].Path), "or raise file_bytes under [limits] in "+policy.File)
	}
	if len(r.Markers) > 0 {
		add("conflict_markers", "conflict markers", describe(r.Markers, ": conflict markers"),
			cmp.Or(s.dropMarkers, "edit the file so that it reads as one text, or put a quoted conflict in a code fence"))
	}
	if len(r.Hollow) > 0 {
		add("lfs", term.Count(len(r.Hollow), "Git LFS pointer")+" whose content is not on this device", describe(r.Hollow, ": a pointer without its content"),
			"put the file itself in the pointer's place, or delete the pointer")
	}
	return problems
}

// refusal is nil when nothing blocks. Otherwise it lists every problem, under
// the code of the gravest.
func (r Report) refusal(s step, sizeLimit int64) error {
	problems := r.problems(s, sizeLimit)
	if len(problems) == 0 {
		return nil
	}
	var kinds, details, hints []string
	for _, p := range problems {
		kinds, details = append(kinds, p.what), append(details, term.Abridge(p.lines, mostListed)...)
		hints = append(hints, slices.DeleteFunc(p.hints, func(hint string) bool { return slices.Contains(hints, hint) })...)
	}
	return fault.Refused(problems[0].code, s.subject+" holds "+strings.Join(kinds, " and ")).Detail(details...).Reassure(s.safe).Hint(hints...)
}

func describe[T fmt.Stringer](items []T, suffix string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = item.String() + suffix
	}
	return lines
}

func short(id string) string { return id[:min(len(id), 8)] }
