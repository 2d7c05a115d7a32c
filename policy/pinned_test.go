package policy_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-memory/git-memory/policy"
)

// waysToSave returns a note as editors and shells store it.
func waysToSave(note string) map[string]string {
	crlf := strings.ReplaceAll(note, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(note)
	return map[string]string{
		"plain": note, "CRLF": crlf, "CR": strings.ReplaceAll(note, "\n", "\r"), "BOM": "\ufeff" + note,
		"UTF-16LE": little, "UTF-16BE": big, "blank lines first": strings.Repeat("\n", 100) + note,
	}
}

func TestANoteIsPinnedHoweverItIsWrittenOrSaved(t *testing.T) {
	for fields, want := range map[string]bool{
		"{title: Rules, pinned: true}":       true,
		"{\n  \"pinned\":true\n}":            true,
		"'pinned' : On":                      true,
		"pinned:true":                        true,
		"pinned:\u00a0true":                  true,
		"pinned: # why\n  yes":               true,
		"pinned: &a !!bool true":             true,
		"pinned: >-\n  true":                 true,
		"a: &a true\npinned: *a":             true,
		"a: &a {pinned: true}\n<<: *a":       true,
		"? pinned\n: true":                   true,
		"pinned: false\npinned: true":        true,
		"metadata:\n  pinned: true":          true,
		"a: |\n  ---\npinned: true":          true,
		"pinned: false":                      false,
		"{pinned: no, draft: true}":          false,
		"pinned:\ndraft: true":               false,
		"unpinned: true":                     false,
		"# pinned: true":                     false,
		"title: why we pinned: true stories": false,
	} {
		for _, slip := range []string{"", "title: Rules: [all\n", "Some prose\n"} {
			for way, note := range waysToSave("---\n" + slip + fields + "\n---\nAsk first.\n") {
				if got := policy.Default().IsPersona("a.md", []byte(note)); got != want {
					t.Errorf("%q saved as %s is pinned: %v", slip+fields, way, got)
				}
			}
		}
	}
}

func TestOddFrontmatterStillPins(t *testing.T) {
	for _, note := range []string{
		"---\npinned: true\nAsk first.\n",
		"--- # rules\npinned: true\n...\n",
		"---\n\"pinn\\x65d\": true\n---\n",
	} {
		if !policy.Default().IsPersona("a.md", []byte(note)) {
			t.Errorf("%q is not pinned", note)
		}
	}
}
