package policy_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
	"github.com/git-memory/git-memory/policy"
)

func TestDefaults(t *testing.T) {
	template, err := policy.Parse([]byte(policy.Template))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []*policy.Policy{policy.Default(), template} {
		for path, want := range map[string]string{
			"soul.MD": "persona", "bots/ada/SOUL.md": "persona", "system/human.md": "persona", ".claude/skills/x/SKILL.md": "persona",
			policy.File: "persona", policy.AllowDir + "0123": "persona",
			".env": "private", "deep/.ENV.local": "private", "sessions/a.md": "private", ".merge_file_a1B2c3": "private",
			"MEMORY.md": "", "memory/2026-01-05.md": "", "notes/sessions/a.md": "", ".env.example": "", "system.md": "",
		} {
			if p.IsPersona(path) != (want == "persona") || p.IsPrivate(path) != (want == "private") {
				t.Errorf("%s: persona %v, private %v; want %q", path, p.IsPersona(path), p.IsPrivate(path), want)
			}
		}
	}
}

func TestLocalAndDataFiles(t *testing.T) {
	for path, want := range map[string]string{
		"a/.DS_Store": "local", "thumbs.DB": "local", ".MEMORY.md.swp": "local", "x/__pycache__/a.cpython-312.pyc": "local", "memory/.dreams/a.txt": "local",
		".env (Ada's conflicted copy 2026-01-05)": "local", ".env (Konflikt von Ada)": "local", "id_rsa 2": "local", "sessions 2/a.md": "local", "key.pem.bak": "local",
		"Copy of credentials.yml": "local", "credentials-DESKTOP-4F7K2QA.yml": "local", "sessions (Ada's conflicted copy 2026-01-05)/a.md": "local",
		"prices.json": "data", "a/b.JSONL": "data", "cron.log": "data", "cron.log.1": "data", ".jobs.sha256": "data",
		"skills/a/config.json": "", ".memory/feedback/a.json": "", "a/.memory/units/b.json": "", ".botharness/bot.json": "",
		"notes (old).md": "", "Sessions (2025)/a.md": "", "Sessions (therapy)/a.md": "", "Chapter 2.md": "", "auth 2.md": "", "run.py": "", "dreams/a.md": "",
	} {
		p := policy.Default()
		if p.IsLocal(path) != (want == "local") || p.IsData(path) != (want == "data") {
			t.Errorf("%s: local %v, data %v; want %q", path, p.IsLocal(path), p.IsData(path), want)
		}
	}
}

func TestTheOwnerCanChangeLocalAndDataFiles(t *testing.T) {
	p, err := policy.Parse([]byte("[local]\npaths = [\"@defaults\", \"tmp/\", \"!node_modules/\", \"!/sessions 2/\"]\n[data]\npaths = [\"@defaults\", \"!ledger.json\", \"*.csv\"]\n"))
	if err != nil {
		t.Fatal(err)
	}
	if !p.IsLocal("tmp/a.md") || p.IsLocal("node_modules/a.js") || p.IsLocal("sessions 2/a.md") || p.IsData("ledger.json") || !p.IsData("a.csv") || !p.IsData("b.json") {
		t.Error("the lists do not follow the file")
	}
	if both := policy.Default().Stricter(p); both.IsData("ledger.json") || both.IsData("a.csv") || !both.IsData("b.json") {
		t.Error("until a new policy is accepted, only what both call data may merge unasked")
	}
}

func TestPinnedNotesArePersona(t *testing.T) {
	for note, want := range map[string]bool{
		"---\npinned: true\n---\n":                   true,
		"\ufeff---\r\nPinned: 'True' # x\r\n---\r\n": true,
		"---\nbroken: [\npinned: yes\n---\n":         true,
		"---\npinned: false\n---\n":                  false,
		"---\ntitle: x\n---\npinned: true\n":         false,
		"pinned: true\n":                             false,
	} {
		if got := policy.Default().IsPersona("a.md", []byte("plain"), []byte(note)); got != want {
			t.Errorf("%q is pinned: %v", note, got)
		}
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for text, line := range map[string]int{
		"# mine\nversion = 2\nnew = true\n":                2,
		"[persona]\npaths = []\n\n[private]\npath = []\n":  5,
		"[persona]\nincoming = \"drop\"\n":                 2,
		"\n[private]\npaths = \".env\"\n":                  3,
		"[private]\npaths = [\"./keys\"]\n":                2,
		"version = 1\n[persona\n":                          2,
		"\n\n[limits]\nfile_bytes = 0\n":                   3,
		"version = 1\r\n\r\n[[ceiling]]\r\nlines = 10\r\n": 3,
	} {
		_, err := policy.Parse([]byte(text))
		if fault, ok := errors.AsType[*policy.Error](err); !ok || fault.Line != line {
			t.Errorf("%q: %v; want a fault on line %d", text, err, line)
		}
	}
}

func TestPatternsMatchAsGitignoreDoes(t *testing.T) {
	d, random := testkit.NewDevice(t, "laptop"), rand.New(rand.NewPCG(2, 7))
	d.Git("init").OK()
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	join := func(part func() string) string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = part()
		}
		return strings.Join(parts, "/")
	}
	for range 40 {
		var patterns, quoted, paths []string
		for range 4 {
			pattern := pick("", "", "!") + pick("", "/") + join(func() string { return pick("a", "b.md", "*", "**", "*.md", "[ab]", "?", "{a,b}") }) + pick("", "", "/")
			patterns, quoted = append(patterns, pattern), append(quoted, fmt.Sprintf("%q", pattern))
		}
		for range 40 {
			paths = append(paths, join(func() string { return pick("a", "b", "b.md", "cc") }))
		}
		p, err := policy.Parse([]byte("[private]\npaths = [" + strings.Join(quoted, ",") + "]"))
		if err != nil {
			t.Fatal(err)
		}
		d.Write(".git/info/exclude", strings.Join(patterns, "\n"))
		ignored := strings.Fields(d.Pipe(strings.Join(paths, "\n"), "git", "check-ignore", "--stdin").Stdout)
		for _, path := range paths {
			if p.IsPrivate(path) != slices.Contains(ignored, path) {
				t.Fatalf("%q on %s: we say %v, and git does not", patterns, path, p.IsPrivate(path))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(policy.Template)
	f.Add("[[ceiling]]\npath = \"a\"\nlines = 3\n[limits]\nfile_bytes = 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := policy.Parse([]byte(text))
		if fault, ok := errors.AsType[*policy.Error](err); err != nil && (!ok || fault.Line < 1) {
			t.Fatalf("a fault without a line: %v", err)
		}
		if err == nil && (p.IsPrivate(policy.File) || !p.IsPersona(policy.File)) {
			t.Fatal("a policy stopped guarding itself")
		}
	})
}
