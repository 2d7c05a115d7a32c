package merge

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/keyed"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/note"
	"github.com/git-memory/git-memory/merge/internal/structured"
)

// mergeText picks the merge that suits the file's name. Where the sides clash,
// the text has ours.
func mergeText(path string, s stretch) (string, []clash.Clash) {
	base, ours, theirs := s.versions[0], s.versions[1], s.versions[2]
	if text, ok := diff.Pick(base.text, ours.text, theirs.text); ok {
		return text, nil
	}
	if isNote(path) {
		if s.past = cmp.Or(s.past, limit.Note(base.text, ours.text, theirs.text)); s.past != nil {
			return mergeLargeNote(s)
		}
		return note.Merge(base.text, ours.text, theirs.text, isHermesMemory(path, ours, theirs))
	}
	switch extension(path) {
	case "json", "jsonc", "json5", "canvas", "ipynb":
		if base.text != "" && isRecord(path) {
			return s.clash(clash.Record)
		}
		return mergeWhole(s, mergeJSON)
	case "yaml", "yml":
		return mergeWhole(s, structured.Format(structured.YAML).Merge)
	case "toml":
		return mergeWhole(s, structured.Format(structured.TOML).Merge)
	case "xml", "svg", "plist", "opml":
		return mergeWhole(s, structured.Format(structured.XML).Merge)
	case "ini", "cfg", "conf", "properties", "env", "lock", "html", "htm", "css", "sql", "tf", "hcl",
		"sh", "bash", "zsh", "fish", "ps1", "bat", "py", "rb", "pl", "php", "lua", "js", "mjs", "cjs", "jsx", "ts", "tsx",
		"go", "rs", "c", "h", "cc", "cpp", "cs", "java", "kt", "swift":
		return s.mergeLines(lines.Refuse)
	case "csv", "tsv":
		if base.text == "" && firstLine(ours) != firstLine(theirs) {
			return s.clash(clash.CreatedTwice)
		}
	}
	if isScript := strings.HasPrefix(s.opening(ours), "#!") || strings.HasPrefix(s.opening(theirs), "#!"); isScript {
		return s.mergeLines(lines.Refuse)
	}
	return s.mergeLines(lines.Records)
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func isNote(path string) bool {
	return slices.Contains([]string{"md", "markdown", "mdx", "mdc", "mdown", "mkd"}, extension(path))
}

// mergeWhole is for the formats that a merge could break. Two files that were created
// apart have no shared structure to go by, and one past a limit cannot be checked.
func mergeWhole(s stretch, merge func(base, ours, theirs string) (string, []clash.Clash)) (string, []clash.Clash) {
	switch {
	case s.past != nil:
		return s.clash(s.past.Error())
	case strings.TrimSpace(s.versions[0].text) == "":
		return s.clash(clash.CreatedTwice)
	}
	return merge(s.versions[0].text, s.versions[1].text, s.versions[2].text)
}

// mergeJSON goes by line only if a version is not JSON, as one with comments is not.
func mergeJSON(base, ours, theirs string) (string, []clash.Clash) {
	text, clashes, err := keyed.Merge(base, ours, theirs)
	if err == nil {
		return text, clashes
	}
	return structured.Format(func(text string) (structured.Values, error) { return nil, keyed.Check(text) }).Merge(base, ours, theirs)
}

// mergeLargeNote goes by line, which could break frontmatter that both sides changed.
func mergeLargeNote(s stretch) (string, []clash.Clash) {
	var fronts [3]markdown.Frontmatter
	for i, v := range s.versions {
		if fronts[i] = markdown.Enclosed(s.opening(v)); fronts[i].Open != "" && fronts[i].Close == "" {
			fronts[i].YAML = v.text // it goes on into the stretch
		}
	}
	if _, ok := diff.Pick(fronts[0], fronts[1], fronts[2]); !ok {
		return s.clash(s.past.Error())
	}
	return s.mergeLines(lines.Blocks)
}

func firstLine(v version) string {
	line, _, _ := strings.Cut(v.text, "\n")
	return line
}

// isRecord reports whether git-memory itself keeps the file. The fields of such a
// record depend on each other, so a blend of two is one that no device wrote.
func isRecord(path string) bool { return strings.Contains("/"+filepath.ToSlash(path), "/.memory/") }

// isHermesMemory recognises a Hermes memory of a single entry, which has no
// separator to know it by: Hermes writes bare text with no final newline.
func isHermesMemory(path string, ours, theirs version) bool {
	isBare := func(v version) bool { return v.unterminated && !strings.ContainsAny(v.text[:1], "#-*") }
	name := filepath.Base(path)
	return (name == "MEMORY.md" || name == "USER.md") && isBare(ours) && isBare(theirs)
}
