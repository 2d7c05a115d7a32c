package harness

import (
	"path/filepath"
	"testing"

	"github.com/git-memory/git-memory/internal/files"
)

func TestHasProfileCountsOnlyWhatWouldSync(t *testing.T) {
	home := filepath.Join(t.TempDir(), "claude")
	t.Setenv("CLAUDE_CONFIG_DIR", home)
	claude, _ := Named("claude-code")
	if hermes, _ := Named("hermes"); claude.ProfileFolder() != home || hermes.ProfileFolder() != "" {
		t.Fatalf("the profiles are at %q and %q", claude.ProfileFolder(), hermes.ProfileFolder())
	}
	for _, file := range []string{"settings.json", "README.md", "skills/memory/SKILL.md", "skills/.DS_Store", "skills/a/.env", "skills/clone/.git/HEAD", "agents/critic.md"} {
		if claude.HasProfile() {
			t.Fatalf("there is a profile before %s is written", file)
		}
		if err := files.Write(filepath.Join(home, file), []byte("text\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if !claude.HasProfile() {
		t.Error("a subagent makes no profile")
	}
}
