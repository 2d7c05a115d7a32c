package merge_test

import (
	"bytes"
	"flag"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var rounds = flag.Uint64("rounds", 3000, "random merges in each property test")

// checkLaws checks what holds for any three texts, and returns their merge.
func checkLaws(t *testing.T, path, base, ours, theirs string) (merged string, clean bool) {
	t.Helper()
	fail := func(law string) {
		t.Helper()
		t.Fatalf("%s\n  path %s\n  base %q\n  ours %q\ntheirs %q\nmerged %q", law, path, base, ours, theirs, merged)
	}
	for _, sides := range [][2]string{{ours, base}, {base, ours}, {ours, ours}} {
		if got := files(path, base, sides[0], sides[1]); len(got.Clashes) > 0 || string(got.Text) != ours {
			fail("a change that one side made, or both alike, must be the result")
		}
	}
	result, swapped := files(path, base, ours, theirs), files(path, base, theirs, ours)
	merged, clean = favoring(path, base, ours, theirs), len(result.Clashes) == 0
	switch {
	case len(result.Clashes) != len(swapped.Clashes), clean && !bytes.Equal(result.Text, swapped.Text):
		fail("swapping the sides must change nothing")
	case clean && merged != string(result.Text):
		fail("without a clash, Favoring must agree with Files")
	case !clean && string(result.Text) != ours:
		fail("a clash must leave ours")
	}
	for _, marker := range []string{"<<<<<<<", "|||||||", ">>>>>>>", "\x00", "\uFDD0"} {
		if strings.Contains(merged, marker) && !strings.Contains(ours+theirs, marker[:1]) {
			fail("no marker may be added")
		}
	}
	return merged, clean
}

func TestRandomEdits(t *testing.T) {
	for _, path := range []string{"note.md", "note.txt"} {
		cleanMerges := uint64(0)
		for seed := range *rounds {
			base, ours, theirs := newAuthor(seed).versions()
			merged, clean := checkLaws(t, path, base, ours, theirs)
			if clean {
				cleanMerges++
			}
			if problem := audit(path, base, ours, theirs, merged, clean); problem != "" {
				t.Fatalf("seed %d, %s: %s\n  base %q\n  ours %q\ntheirs %q\nmerged %q", seed, path, problem, base, ours, theirs, merged)
			}
		}
		if cleanMerges < *rounds/2 {
			t.Errorf("%s: only %d of %d merges were clean", path, cleanMerges, *rounds)
		}
	}
}

// audit accounts for every line. After a clash, merged favors ours.
func audit(path, base, ours, theirs, merged string, clean bool) (problem string) {
	old, first, second, got := lineSet(base), lineSet(ours), lineSet(theirs), lineSet(merged)
	for line := range lineSet(ours + "\n" + theirs + "\n" + merged) {
		unique := strings.Contains(line, " w") // not markup
		switch {
		case !got[line] && !old[line] && (clean || first[line] && unique):
			return "an added line is missing: " + line
		case !clean:
		case !got[line] && first[line] && second[line] && unique:
			return "a line that both kept is missing: " + line
		case got[line] && !first[line] && !second[line]:
			return "no side has this line: " + line
		case got[line] && old[line] && first[line] != second[line] && unique && path == "note.md" && !changedKind(line, base+ours+theirs) && !followsNewLine(line, merged, old):
			return "a deleted line came back: " + line
		}
	}
	return ""
}

// changedKind reports whether a line may have become code or an underlined heading,
// which makes it a new line.
func changedKind(line, versions string) bool {
	return strings.Contains(versions, "```") || strings.Contains(strings.ReplaceAll(versions, "\r", ""), line+"\n---")
}

// followsNewLine reports whether a line is now part of a new entry, which makes it a new line too.
func followsNewLine(line, merged string, old map[string]bool) bool {
	above, _, _ := strings.Cut(merged, line)
	above = strings.TrimSpace(above)
	above = strings.TrimSpace(above[strings.LastIndexByte(above, '\n')+1:])
	return !old[above] || above == "|---|---|"
}

// lineSet leaves out indentation, which follows an item's parent.
func lineSet(text string) map[string]bool {
	set := map[string]bool{"": true}
	for line := range strings.Lines(text) {
		set[strings.TrimSpace(line)] = true
	}
	return set
}

func FuzzFiles(f *testing.F) {
	paths := []string{"note.md", "MEMORY.md", "note.txt", "data.json", "data.yaml", "data.toml", "data.xml"}
	for seed := range uint64(20) {
		base, ours, theirs := newAuthor(seed).versions()
		f.Add(uint8(0), base, ours, theirs)
	}
	f.Add(uint8(0), "Updated: 2026-01-01\n", "Updated: 3 May 2026 9:00 pm\n", "Updated: 2026-01-02T10:00+02:00\n[^1]: a\n")
	f.Add(uint8(1), "a\n§\nb", "a\n§\nb\n§\nc", "b\nd")
	f.Add(uint8(3), "[\n1,\n2\n]", "[\n0,\n2\n]", "[\n1,\n{\"a\":3}\n]")
	f.Fuzz(func(t *testing.T, format uint8, base, ours, theirs string) {
		checkLaws(t, paths[int(format)%len(paths)], base, ours, theirs)
	})
}

func FuzzFrontmatter(f *testing.F) {
	f.Add("tags: [a]", "tags: [a, 'b']", "tags:\n  - a\n  - c")
	f.Add("m:\n  a: 1\n# c", "m:\n  a: 2\nd: |\n  x", "m:\n  a: 1\n  b: &x 1\nupdated: 2026-01-01")
	f.Add("0", "m:\n  0:", "m:\n A:\n A:") // a repeated key below the top makes a side invalid too
	isMapping := func(fields string) bool {
		var mapping map[string]any // arbitrary YAML, decoded to its full depth
		return yaml.Unmarshal([]byte(fields), &mapping) == nil
	}
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		if all := base + ours + theirs; strings.Contains(all, "---") || strings.Contains(all, "...") {
			t.Skip("the block would end early")
		}
		const first = "title: t\n"
		base, ours, theirs = first+base+"\n", first+ours+"\n", first+theirs+"\n"
		merged, _ := checkLaws(t, "note.md", front(base), front(ours), front(theirs))
		fields, _, _ := strings.Cut(strings.TrimPrefix(merged, "---"), "\n---")
		if isMapping(ours) && isMapping(theirs) && !isMapping(fields) {
			t.Fatalf("valid frontmatter came out broken: %q", merged)
		}
	})
}
