package skilldir_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/git-memory/git-memory/internal/setup/skilldir"
)

func TestUpgrade(t *testing.T) {
	older := fstest.MapFS{"s/SKILL.md": {Data: []byte("one")}, "s/references/old.md": {Data: []byte("old")}}
	newer := fstest.MapFS{"s/SKILL.md": {Data: []byte("two")}, "s/references/new.md": {Data: []byte("new")}}
	const record = ".git-memory.json"
	for name, c := range map[string]struct {
		file, content, action string
	}{
		"unedited":                {"SKILL.md", "one", skilldir.Updated},
		"an added file":           {"notes.md", "mine", skilldir.Updated},
		"an interrupted upgrade":  {"references/new.md", "new", skilldir.Updated},
		"edited":                  {"SKILL.md", "mine", skilldir.Kept},
		"emptied":                 {"SKILL.md", "", skilldir.Kept},
		"an edited reference":     {"references/old.md", "mine", skilldir.Kept},
		"a file in the new place": {"references/new.md", "mine", skilldir.Kept},
		"a damaged record":        {record, "{", skilldir.Kept},
		"a newer record":          {record, `{"version":2}`, skilldir.Kept},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			read := func(file string) string {
				content, _ := os.ReadFile(filepath.Join(dir, "s", file))
				return string(content)
			}
			if outcome, err := skilldir.Install(older, "s", dir); err != nil || outcome.Action != skilldir.Installed {
				t.Fatal(outcome, err)
			}
			if err := os.WriteFile(filepath.Join(dir, "s", c.file), []byte(c.content), 0o644); err != nil {
				t.Fatal(err)
			}
			if outcome, err := skilldir.Install(newer, "s", dir); err != nil || outcome.Action != c.action {
				t.Fatal(outcome, err)
			}
			want := map[string]string{"SKILL.md": "one", "references/old.md": "old", "references/new.md": ""}
			if want[c.file] = c.content; c.action == skilldir.Updated {
				want["SKILL.md"], want["references/old.md"], want["references/new.md"] = "two", "", "new"
			}
			for file, content := range want {
				if got := read(file); got != content {
					t.Errorf("%s is %q, want %q", file, got, content)
				}
			}
		})
	}
}
