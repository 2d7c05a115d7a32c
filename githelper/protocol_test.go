package githelper

import (
	"bufio"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/git"
)

func TestSilenceIsNeverSuccess(t *testing.T) {
	updates := []git.RefUpdate{{Ref: "refs/heads/a"}, {Ref: "refs/heads/b"}}
	answer, reason := completeAnswer(updates, []string{"error refs/heads/other no match", "ok refs/heads/a", "option forced-update"})
	if !slices.Equal(answer, []string{"ok refs/heads/a", "error refs/heads/b " + noAnswer}) || reason != noAnswer {
		t.Fatalf("the answer is %q, for the reason %q", answer, reason)
	}
}

// FuzzRemote feeds the helper's readers what a remote might send.
func FuzzRemote(f *testing.F) {
	id := strings.Repeat("a", 40)
	f.Add(encodeSection([]packet{newPacket(id + " refs/heads/main\x00side-band-64k\n"), newPacket(id + " refs/tags/v1\n")}))
	f.Add(encodeSection([]packet{newPacket("version 2\n"), "0001", newPacket("ERR no")}))
	f.Add("ok refs/heads/main\nerror refs/heads/side hook declined\n")
	f.Fuzz(func(t *testing.T, sent string) {
		answer, _ := completeAnswer([]git.RefUpdate{{Ref: "refs/heads/main"}}, strings.Split(sent, "\n"))
		if len(answer) != 1 || strings.HasPrefix(answer[0], "ok") && !strings.Contains(sent, "ok refs/heads/main") {
			t.Fatalf("the answer for one ref is %q", answer)
		}
		advert, err := readSection(bufio.NewReader(strings.NewReader(sent)))
		if err != nil {
			return
		}
		if !strings.HasPrefix(sent, encodeSection(advert)) {
			t.Fatal("the section does not pass through unchanged")
		}
		for _, line := range listWithHead(advertLines(advert)) {
			if line == "" || strings.Contains(line, "\n") {
				t.Fatalf("the remote can put a line of its own into a list: %q", line)
			}
		}
		if _, err := readSection(bufio.NewReader(strings.NewReader(encodeSection(advertWithHead(advert))))); err != nil {
			t.Fatalf("the mended advertisement cannot be read: %v", err)
		}
	})
}

// FuzzGit feeds the command loop what git might send. The URL cannot be dialled.
func FuzzGit(f *testing.F) {
	f.Add("capabilities\noption push-option \"a\\303\"\noption depth 1\nlist for-push\n")
	f.Add("option cas x\npush +a:b\npush :c\n\nconnect git-receive-pack\nfetch 0 x\n\n")
	f.Fuzz(func(t *testing.T, commands string) {
		var out strings.Builder
		s := &session{url: "-", config: &git.Config{}, in: bufio.NewReader(strings.NewReader(commands)), out: &out}
		_ = s.serve()
		if strings.Contains(out.String(), "ok ") || len(s.options.all("cas")) > 0 {
			t.Fatalf("it reported a push, or kept a lease: %q", out.String())
		}
		s.options.get("push-option")
	})
}
