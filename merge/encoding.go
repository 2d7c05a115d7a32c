package merge

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A version is one of the three texts, with the habits of the editor that saved
// it set apart, so that they merge on their own and never cause a clash.
type version struct {
	text         string // no byte order mark; every line ends in a bare \n
	raw          string // no byte order mark
	bom          string
	unterminated bool // the last line had no ending
	onlyCR       bool // as on the classic Mac OS; text and raw have \n in its place
	crlf, lf     int  // how many lines ended in each way
}

// isBinary knows a file by a NUL byte, as git does, and also the few formats and
// small files that have none. A note in a legacy encoding is still text, and so is
// one that a crash or a paste left a few NULs in.
func isBinary(path string, content []byte) bool {
	isControl := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", r) }
	return bytes.IndexByte(content, 0) >= 0 && (!isNote(path) || hasManyNULs(content)) || markdown.IsUTF16(content) ||
		bytes.HasPrefix(content, []byte("%PDF-")) || !utf8.Valid(content) && bytes.ContainsFunc(content, isControl)
}

// hasManyNULs tells UTF-16 without a byte order mark from stray NULs. A run of them counts once.
func hasManyNULs(content []byte) bool {
	const stray, bytesPerStray = 2, 20
	runs := 0
	for i, c := range content {
		if c == 0 && (i == 0 || content[i-1] != 0) {
			runs++
		}
	}
	return runs > stray+len(content)/bytesPerStray
}

func decode(content []byte) version {
	v := version{raw: markdown.Decode(content), bom: markdown.BOM(content)}
	if v.onlyCR = !strings.Contains(v.raw, "\n") && strings.Contains(v.raw, "\r"); v.onlyCR {
		v.raw = markdown.WithLF(v.raw)
	}
	v.text = v.raw
	if v.crlf = strings.Count(v.raw, "\r\n"); v.crlf > 0 {
		v.text = strings.ReplaceAll(v.raw, "\r\n", "\n")
	}
	v.lf = strings.Count(v.raw, "\n") - v.crlf
	if v.unterminated = v.text != "" && !strings.HasSuffix(v.text, "\n"); v.unterminated {
		v.text += "\n"
	}
	return v
}

// encode gives merged text the byte order mark and line endings of its versions.
func encode(text string, base, ours, theirs version) []byte {
	if text == "" {
		return []byte{}
	}
	text = restoreEndings(text, base, ours, theirs)
	unterminated := either(base.unterminated, ours.unterminated, theirs.unterminated)
	if base.text == "" {
		unterminated = ours.unterminated && theirs.unterminated
	}
	if unterminated {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	}
	if either(base.onlyCR, ours.onlyCR, theirs.onlyCR) {
		text = strings.ReplaceAll(markdown.WithLF(text), "\n", "\r")
	}
	return []byte(either(base.bom, ours.bom, theirs.bom) + text)
}

// either merges a setting that has only two values, and so cannot clash.
func either[T comparable](base, ours, theirs T) T {
	merged, _ := diff.Pick(base, ours, theirs)
	return merged
}

func restoreEndings(text string, base, ours, theirs version) string {
	mostlyCRLF := func(v version) bool {
		if v.crlf+v.lf == 0 {
			v = base
		}
		return v.crlf > v.lf
	}
	usual := either(mostlyCRLF(base), mostlyCRLF(ours), mostlyCRLF(theirs))
	if mixed := ours.crlf > 0 && ours.lf > 0 || theirs.crlf > 0 && theirs.lf > 0; !mixed {
		if usual {
			return strings.ReplaceAll(text, "\n", "\r\n")
		}
		return text
	}

	merged := lines.Split(text)
	old, first, second := base.endings(merged), ours.endings(merged), theirs.endings(merged)
	var restored strings.Builder
	for i, line := range merged {
		ending := first[i]
		if ending == "" || ending == old[i] && second[i] != "" {
			ending = second[i]
		}
		if ending == "\r\n" || ending == "" && usual {
			line = line[:len(line)-1] + "\r\n"
		}
		restored.WriteString(line)
	}
	return restored.String()
}

// endings returns how v ends each of the merged lines, or "" where it does not say.
func (v version) endings(merged []string) []string {
	raw := lines.Split(v.raw)
	endings := make([]string, len(merged))
	for i, j := range diff.Align(merged, lines.Split(v.text)) {
		switch {
		case j == diff.None:
		case strings.HasSuffix(raw[j], "\r\n"):
			endings[i] = "\r\n"
		case strings.HasSuffix(raw[j], "\n"):
			endings[i] = "\n"
		}
	}
	return endings
}
