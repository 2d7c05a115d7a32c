package policy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/git-memory/git-memory/internal/markdown"
)

const formatVersion = 1

// Error is a fault in a policy file.
type Error struct {
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("%s line %d: %s", File, e.Line, e.Problem) }

type document struct {
	Version int `toml:"version"`
	Persona struct {
		Paths    []string `toml:"paths"`
		Incoming string   `toml:"incoming"`
	} `toml:"persona"`
	Private  pathTable `toml:"private"`
	Local    pathTable `toml:"local"`
	Data     pathTable `toml:"data"`
	Limits   Limits    `toml:"limits"`
	Ceilings []Ceiling `toml:"ceiling"`
}

type pathTable struct {
	Paths []string `toml:"paths"`
}

// Parse reads a policy file. A key that is absent takes its default. Any fault
// is an *Error that names the line.
func Parse(content []byte) (*Policy, error) {
	p := Default()
	source := policyText(markdown.Decode(content))
	doc := document{Version: formatVersion, Limits: p.Limits}
	doc.Persona.Incoming = "report"

	meta, err := toml.Decode(string(source), &doc)
	if doc.Version != formatVersion {
		return nil, source.fault(fmt.Sprintf("version %d is not one that this git-memory reads (it reads %d): upgrade it", doc.Version, formatVersion), "version")
	}
	if err != nil {
		return nil, source.decodeError(err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, source.fault(fmt.Sprintf("unknown key %q", unknown[0].String()), unknown[0]...)
	}
	if doc.Persona.Incoming != "report" && doc.Persona.Incoming != "hold" {
		return nil, source.fault(`incoming must be "report" or "hold"`, "persona", "incoming")
	}
	if min(doc.Limits.FileBytes, doc.Limits.NoteBytes, doc.Limits.JSONBytes, int64(doc.Limits.JSONDepth)) <= 0 {
		return nil, source.fault("every limit must be above zero", "limits")
	}
	for _, ceiling := range doc.Ceilings {
		if ceiling.Path == "" || min(ceiling.Lines, ceiling.Bytes, ceiling.Chars) < 0 {
			return nil, source.fault("a ceiling needs a path, and sizes that are not negative", "ceiling")
		}
	}

	p.Hold, p.Limits = doc.Persona.Incoming == "hold", doc.Limits
	if doc.Ceilings != nil {
		p.Ceilings = doc.Ceilings
	}
	for _, table := range []struct {
		name  string
		paths []string
		list  *patternList
	}{
		{"persona", doc.Persona.Paths, &p.persona[0]},
		{"private", doc.Private.Paths, &p.private[0]},
		{"local", doc.Local.Paths, &p.local[0]},
		{"data", doc.Data.Paths, &p.data[0]},
	} {
		if table.paths == nil {
			continue
		}
		if *table.list, err = source.patterns(table.name, table.paths, *table.list); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (t policyText) decodeError(err error) *Error {
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		// The decoder's own line number is one too high when it trips over a line's end.
		return &Error{Line: 1 + strings.Count(string(t[:min(max(parse.Position.Start, 0), len(t))]), "\n"), Problem: parse.Message}
	}
	// A value of the wrong type is a plain error, with the line in its text.
	failure := &Error{Line: 1, Problem: strings.TrimPrefix(err.Error(), "toml: ")}
	if _, err := fmt.Sscanf(failure.Problem, "line %d", &failure.Line); err == nil {
		_, failure.Problem, _ = strings.Cut(failure.Problem, "): ")
	}
	return failure
}

// policyText finds the lines of faults that the TOML decoder does not place.
type policyText string

// patterns compiles a list, in which "@defaults" stands for the built-in one.
func (t policyText) patterns(table string, sources []string, defaults patternList) (patternList, error) {
	var list patternList
	for _, source := range sources {
		if source == "@defaults" {
			list = append(list, defaults...)
			continue
		}
		pattern, err := parsePattern(source)
		if err != nil {
			return nil, t.fault(err.Error(), table, "paths")
		}
		list = append(list, pattern)
	}
	return list, nil
}

// fault blames the line where the last part of key follows the parts before it.
func (t policyText) fault(problem string, key ...string) *Error {
	blamed := 1
	for i, line := range strings.Split(string(t), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("[]{}.,=\"' \t\r", r) })
		for _, word := range words {
			if len(key) > 0 && word == key[0] {
				key, blamed = key[1:], i+1
			}
		}
	}
	return &Error{Line: blamed, Problem: problem}
}
