//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/importer/agentmux/agentmuxtest"
)

func TestAgentmuxImportIsAllOrNothing(t *testing.T) {
	t.Parallel()
	const versions = 2000
	temp := t.TempDir()
	d := muxDevice(t).With("TMPDIR=" + temp)
	agentmuxtest.Write(t, d.Path(muxShared), agentmuxtest.Busy(versions, 20))
	d.Git("config", "core.hooksPath", d.Path("../hooks")).OK()
	untouched := muxWatch(d)
	assertNoDraft := func() {
		t.Helper()
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Fatalf("left behind: %v", left)
		}
	}

	for _, soon := range []string{"1ms", "0.001"} {
		d.Memory(muxImportArgs("--deadline", soon, "--json")...).Exits(1).ErrorCode("deadline")
	}
	for _, bad := range []string{"soon", "-5s", ""} {
		d.Memory(muxImportArgs("--deadline=" + bad)...).Exits(2).Says("such as 30s")
	}
	untouched()
	assertNoDraft()

	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		importing := d.Command("git-memory", muxImportArgs()...)
		importing.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if err := importing.Start(); err != nil {
			t.Fatal(err)
		}
		for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(time.Millisecond) {
			if packs, _ := filepath.Glob(filepath.Join(temp, "*", "objects", "pack", "tmp_pack_*")); len(packs) > 0 {
				break
			}
		}
		_ = syscall.Kill(-importing.Process.Pid, signal)
		if importing.Wait() == nil {
			t.Fatalf("it finished in spite of the signal %q", signal)
		}
		if untouched(); signal == syscall.SIGTERM {
			assertNoDraft()
		}
	}

	d.Write("../hooks/reference-transaction", "#!/bin/sh\ntest \"$1\" != prepared\n")
	d.Memory(muxImportArgs()...).Exits(1).Says("hook")
	untouched()
	assertNoDraft()

	d.Remove("../hooks")
	if report := muxImport(d); report.Imported != versions {
		t.Errorf("%+v", report)
	}
	assertNoDraft()
}
