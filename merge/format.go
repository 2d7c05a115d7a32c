package merge

import (
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/note"
	"github.com/git-memory/git-memory/merge/internal/structured"
)

// mergeText picks the merge that suits the file's name. Where the sides clash,
// the text has ours.
func mergeText(path string, base, ours, theirs version) (string, []clash.Clash) {
	if text, ok := diff.Pick(base.text, ours.text, theirs.text); ok {
		return text, nil
	}
	switch strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) {
	case "md", "markdown", "mdx", "mdc", "mdown", "mkd":
		return note.Merge(base.text, ours.text, theirs.text, isHermesMemory(path, ours, theirs))
	case "json", "jsonc", "json5", "canvas", "ipynb":
		if base.text != "" && isRecord(path) {
			return ours.text, []clash.Clash{{Reason: clash.Record}}
		}
		return structured.Merge(structured.JSON, base.text, ours.text, theirs.text)
	case "yaml", "yml":
		return structured.Merge(structured.YAML, base.text, ours.text, theirs.text)
	case "toml":
		return structured.Merge(structured.TOML, base.text, ours.text, theirs.text)
	case "xml", "svg", "plist", "opml":
		return structured.Merge(structured.XML, base.text, ours.text, theirs.text)
	case "ini", "cfg", "conf", "properties", "env", "lock", "html", "htm", "css", "sql", "tf", "hcl",
		"sh", "bash", "zsh", "fish", "ps1", "bat", "py", "rb", "pl", "php", "lua", "js", "mjs", "cjs", "jsx", "ts", "tsx",
		"go", "rs", "c", "h", "cc", "cpp", "cs", "java", "kt", "swift":
		return lines.Merge(base.text, ours.text, theirs.text, lines.Refuse)
	case "csv", "tsv":
		if base.text == "" && firstLine(ours) != firstLine(theirs) {
			return ours.text, []clash.Clash{{Reason: clash.CreatedTwice}}
		}
	}
	if isScript := strings.HasPrefix(ours.text, "#!") || strings.HasPrefix(theirs.text, "#!"); isScript {
		return lines.Merge(base.text, ours.text, theirs.text, lines.Refuse)
	}
	return lines.Merge(base.text, ours.text, theirs.text, lines.Records)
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
