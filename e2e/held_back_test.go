package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestOneBadFileHoldsBackOnlyItself(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(1)
	for name, bad := range map[string]struct{ path, text, code string }{
		"a new script":           {"bin/bot [1].py", "TOKEN = '" + token + "'\n", "secret"},
		"a tracked note":         {"MEMORY.md", starterMemory()["MEMORY.md"] + "- key " + token + "\n", "secret"},
		"in a folder of ignored": {"build/kept.md", token + "\n", "secret"},
		"too large":              {"dump.txt", strings.Repeat("a line\n", 3000), "too_large"},
		"conflict markers":       {"plan.md", strings.Repeat("<", 7) + " a\nx\n=======\ny\n" + strings.Repeat(">", 7) + " b\n", "conflict_markers"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, remote := testkit.Pair(t, withFiles(map[string]string{".memory/policy.toml": "[limits]\nfile_bytes = 9000\n", "build/kept.md": "- kept\n"}))
			laptop.Write("a.md", "From the laptop.\n")
			laptop.Memory("sync").OK()
			writeAll(desktop, map[string]string{bad.path: bad.text, "b.md": "From the desktop.\n", ".gitignore": "build/\n"})
			desktop.Git("add", "--all").OK()

			desktop.Memory("status").OK().Says("a sync holds back " + bad.path).Omits(token)
			foreseen := testkit.Decode[syncReport](desktop.Memory("sync", "--dry-run", "--json").OK().Says("a sync holds back").Omits(token))
			done := testkit.Decode[syncReport](desktop.Memory("sync", "--json").Exits(3).ErrorCode(bad.code).Omits(token))
			for _, held := range [][]string{foreseen.HeldBack, done.HeldBack, statusOf(desktop).HeldBack} {
				if !slices.Equal(held, []string{bad.path}) {
					t.Errorf("held back: %q", held)
				}
			}
			assertFileIs(desktop, "a.md", "From the laptop.\n")
			assertFileIs(desktop, bad.path, bad.text)
			desktop.Git("diff", "--cached", "--quiet").OK()

			desktop.Memory("ignore", bad.path).OK()
			desktop.Memory("sync").OK()
			remote.Git("log", "--patch", "main").OK().Says("From the desktop.").Omits(token, "a line", "=======")
		})
	}
}

func TestAHeldSecretOffersThreeWaysOut(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, starterMemory())
	token := testkit.FakeToken(2)
	writeAll(laptop, map[string]string{"-bot.py": token + "\n", token + ".md": "A note.\n", "fine.md": "Fine.\n"})
	laptop.Memory("sync").Exits(3).Says("pushed: 1 commit", "git memory scrub", "git memory ignore ./-bot.py", "git memory allow").Omits(token)
	laptop.Memory("status").OK().Omits(token)
	remoteFiles(remote).Says("fine.md").Omits("bot.py", token)
}

func TestANoteThatMovedIntoAHeldFileStaysOnTheOtherDevices(t *testing.T) {
	t.Parallel()
	const old = "memory/2026-01-05.md"
	laptop, _, remote := testkit.Pair(t, withFiles(map[string]string{"stale.md": "- no longer true\n"}))
	laptop.Write("archive.md", laptop.Read(old)+"- "+testkit.FakeToken(3)+"\n")
	laptop.Remove(old)
	laptop.Remove("stale.md")
	laptop.Memory("sync").Exits(3).Says(old + ": its deletion waits")
	remoteFiles(remote).Says(old).Omits("stale.md")
	laptop.Memory("scrub", "--yes").OK()
	laptop.Memory("sync").OK()
	remoteFiles(remote).Says("archive.md").Omits(old)
}

func TestTheRemotesEditsMergeIntoAHeldFile(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(4)
	laptop, desktop, remote := testkit.Pair(t, withFiles(map[string]string{"job.json": `{"runs":1}`}))
	laptop.Append("MEMORY.md", "- From the laptop.\n")
	laptop.Write("job.json", `{"runs":2,"by":"laptop"}`)
	laptop.Memory("sync").OK()
	desktop.Append("MEMORY.md", "- key "+token+"\n")
	desktop.Write("job.json", `{"runs":3,"key":"`+token+`"}`)
	desktop.Write("b.md", "A note.\n")
	desktop.Memory("sync").Exits(3).Says("pushed:")
	desktop.Run("cat", "MEMORY.md").Says("From the laptop", token)
	desktop.Run("cat", "job.json").Says(`"runs":3`, "laptop", token)

	// Where they clash, nothing can be pulled until the file is dealt with.
	laptop.Memory("sync").OK()
	laptop.Write("b.md", "A short note.\n")
	laptop.Memory("sync").OK()
	desktop.Write("b.md", "A "+token+" note.\n")
	desktop.Memory("sync", "--json").Exits(3).ErrorCode("secret").Says("does not merge").Omits(token)
	assertFileIs(desktop, "b.md", "A "+token+" note.\n")
	remote.Git("log", "--patch", "main").OK().Omits(token)
}

func TestAConflictStillNamesTheHeldFile(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	token := testkit.FakeToken(5)
	laptop.Append("SOUL.md", "I hum.\n")
	laptop.Memory("sync").OK()
	desktop.Append("SOUL.md", "I sing.\n")
	desktop.Write("bot.py", token+"\n")
	desktop.Memory("sync").Exits(4).Says("a sync holds back bot.py").Omits(token)
	desktop.Memory("resolve", "SOUL.md", "--mine").OK()
	desktop.Memory("sync").Exits(3).Says("pushed:")
	remote.Git("log", "--patch", "main").OK().Says("I sing.").Omits(token)
}

func TestAFileThatAFilterEncryptsIsNotHeld(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, starterMemory())
	token := testkit.FakeToken(6)
	laptop.Git("config", "filter.vault.clean", "tr A-Za-z N-ZA-Mn-za-m | fold -w 5").OK()
	laptop.Git("config", "filter.idle.clean", "cat").OK()
	writeAll(laptop, map[string]string{".gitattributes": "vault.txt filter=vault\nplain.txt filter=idle\n", "vault.txt": token + "\n"})
	laptop.Memory("sync").OK()
	laptop.Write("plain.txt", token+"\n")
	laptop.Memory("sync").Exits(3)
	remote.Git("log", "--patch", "main").OK().Says("vault.txt").Omits(token)
}

func TestASecretStagedDuringAConflictHoldsBackOnlyItsFile(t *testing.T) {
	t.Parallel()
	_, desktop, remote := disputed(t)
	desktop.Memory("sync").Exits(4)
	desktop.Write("day.md", "A day.\nkey "+testkit.FakeToken(3)+"\n")
	desktop.Git("add", "-A").OK()
	desktop.Memory("resolve", "SOUL.md", "--mine").OK()
	desktop.Memory("sync").Exits(3).Says("day.md:2")
	desktop.Write("day.md", "A day.\n")
	desktop.Memory("sync").OK()
	remote.Git("log", "-p", "-m", "main").OK().Says("A day.", "never ask before", "From the laptop").Omits(testkit.FakeToken(3))
}
