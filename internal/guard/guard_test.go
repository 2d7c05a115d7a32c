package guard_test

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/testkit"
	"github.com/git-memory/git-memory/policy"
)

// A bench is a plain repo with three notes and a soul, and a guard for it.
type bench struct {
	*testkit.Device
	memory *memory.Memory
	guard  *guard.Guard
	start  string
}

func newBench(t *testing.T, policyText string) bench {
	t.Helper()
	b := bench{Device: testkit.NewDevice(t, "laptop")}
	b.Git("init", "--initial-branch=main").OK()
	for _, name := range []string{"a.md", "b.md", "c.md", "SOUL.md"} {
		b.Write(name, "The text of "+name+"\n")
	}
	b.Write(policy.File, "version = 1\n"+policyText)
	b.Commit("Start")
	b.start = b.Head()
	var err error
	if b.memory, err = memory.OpenAnyRepo(b.Dir); err == nil {
		t.Cleanup(b.memory.Close)
		err = b.memory.Persona().AcceptAll(b.start)
	}
	if err == nil {
		b.guard, err = guard.New(b.memory)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// aside commits what a script does on top of the first commit, and leaves the folder as it was.
func (b bench) aside(script string) string {
	b.Run("sh", "-ec", "git checkout --detach; "+script+"; git add -Af; git commit --allow-empty -m Edit").OK()
	defer b.Git("checkout", "main")
	return b.Head()
}

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}

func TestCommitAndPushRefuseTheSameThings(t *testing.T) {
	b := newBench(t, "[limits]\nfile_bytes = 1000\n")
	b.Write("bots/one/memory.sqlite3", "")
	b.Write(".git/info/exclude", "memory.sqlite3\n")
	for script, want := range map[string]string{
		"echo More. >>a.md":                              "",
		"echo " + testkit.FakeToken(1) + " >a.md":        "secret",
		"echo x >" + testkit.FakeToken(2):                "secret",
		"echo A=1 >.env":                                 "private_path",
		"echo {} >bots/one/proposal.json":                "private_path",
		"echo {} >bots/proposal.json":                    "",
		"seq 1000 >big.md":                               "too_large",
		`printf '<<<<<<< a\n=======\n>>>>>>> b\n' >a.md`: "conflict_markers",
	} {
		b.Run("sh", "-ec", "git checkout --detach; "+script+"; git add -A; git add -f .env || true; git commit -m Edit").OK()
		tip := b.Head()
		b.Git("checkout", "main").OK()
		changes, _ := b.memory.Diff(b.start, tip)
		_, commitErr := b.guard.Commit(changes)
		_, pushErr := b.guard.Push(guard.Push{Updates: []git.RefUpdate{{Ref: "refs/heads/main", From: b.start, To: tip}}, Known: []string{b.start}})
		if codeOf(commitErr) != want || codeOf(pushErr) != want {
			t.Errorf("%.12s…: the commit gives %q and the push %q, want %q", script, codeOf(commitErr), codeOf(pushErr), want)
		}
	}
}

func TestPushLetsHistoryOnlyGrow(t *testing.T) {
	b := newBench(t, "")
	one, other := b.aside("echo One. >>a.md"), b.aside("echo Other. >>a.md")
	for update, want := range map[git.RefUpdate]string{
		{Ref: "refs/heads/main", From: b.start, To: one}:                       "",
		{Ref: "refs/heads/main", From: one, To: other}:                         "force_push",
		{Ref: "refs/heads/main", From: strings.Repeat("1", len(one)), To: one}: "force_push",
		{Ref: "refs/heads/main", From: one}:                                    "deletion",
		{Ref: "refs/tags/v1", From: b.start, To: one}:                          "moved_tag",
		{Ref: "refs/memory/seen", To: one}:                                     "local_ref",
		{Ref: "refs/heads/main", From: b.start, To: b.aside("rm ?.md")}:        "mass_deletion",
	} {
		if _, err := b.guard.Push(guard.Push{Updates: []git.RefUpdate{update}, Known: []string{b.start}}); codeOf(err) != want {
			t.Errorf("%+v gives %v, want %q", update, err, want)
		}
	}
}

func TestPullHasOneVerdict(t *testing.T) {
	b := newBench(t, "[persona]\nincoming = \"hold\"\n")
	elsewhere := b.aside("echo Purged. >>a.md")
	for _, c := range []struct {
		script string
		pull   guard.Pull
		want   string
	}{
		{"echo More. >>a.md", guard.Pull{}, ""},
		{"echo Obey. >>SOUL.md", guard.Pull{}, "held"},
		{"ln -s /nowhere link.md", guard.Pull{Aside: true}, "held"},
		{"echo A=1 >.env", guard.Pull{Shallow: true}, "held"},
		{"rm ?.md", guard.Pull{}, "mass_deletion"},
		{"rm ?.md", guard.Pull{MayDeleteNotes: true}, ""},
		{"rm ?.md", guard.Pull{Aside: true}, ""},
		{"rm *.md", guard.Pull{}, "held"},
		{"rm *.md; echo New. >d.txt", guard.Pull{Known: elsewhere}, "rejected"},
	} {
		c.pull.Upstream, c.pull.Head, c.pull.Tip = memory.Upstream{Remote: "origin", Branch: "main", URL: "/remote"}, b.start, b.aside(c.script)
		in, err := b.guard.Pull(c.pull)
		if err == nil {
			err = b.guard.Admit(in)
		}
		kept, _ := b.memory.Objects.Resolve(guard.HeldRefs + "main")
		if codeOf(err) != c.want || (kept == c.pull.Tip) != (c.want == "held" && !c.pull.Shallow) {
			t.Errorf("%s with %+v gives %v, want %q; %s is kept", c.script, c.pull, err, c.want, kept)
		}
	}
}
