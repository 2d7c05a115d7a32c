package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func TestDynamicOneOfSixteenPublishersWins(t *testing.T) {
	t.Parallel()
	for _, r := range []dynamicRoot{newDynamicRoot(t), newDynamicMemory(t, "mem")} {
		var publishers [16]*exec.Cmd
		var answers [16]bytes.Buffer
		for i := range publishers {
			file := fmt.Sprintf("../%d.json", i)
			r.Write(file, dynamicState{}.proposal(fmt.Sprint("by ", i), dynamicUT(fmt.Sprint(i), "tea")))
			publishers[i] = r.Command("git-memory", r.args("publish-pending", "--file", file)...)
			publishers[i].Stdout = &answers[i]
		}
		for _, publisher := range publishers {
			if err := publisher.Start(); err != nil {
				t.Fatal(err)
			}
		}
		var winners []int
		for i, publisher := range publishers {
			if publisher.Wait() == nil {
				winners = append(winners, i)
			} else if publisher.ProcessState.ExitCode() != 1 || !strings.Contains(answers[i].String(), "stale proposal revision") {
				t.Errorf("publisher %d: %v\n%s", i, publisher.ProcessState, &answers[i])
			}
		}
		if len(winners) != 1 {
			t.Fatalf("want one winner, got %v", winners)
		}
		r.isAt(dynamicState{1, 1, 5})
		r.run("get-state").Says(fmt.Sprintf(`"by %d"`, winners[0]))
		r.finds("tea", fmt.Sprint(winners[0], ":pending"))
	}
}

func TestDynamicWritesWaitForASyncAndReadsDoNot(t *testing.T) {
	t.Parallel()
	r := newDynamicMemory(t, "mem")
	r.publish("calm", dynamicUT("a", "tea"))
	sync := flock.New(r.Path(".git/memory/lock"))
	if err := sync.Lock(); err != nil {
		t.Fatal(err)
	}
	defer sync.Close()
	writer := r.Command("git-memory", r.args("retire", "a")...)
	if err := writer.Start(); err != nil {
		t.Fatal(err)
	}
	for range 10 {
		r.finds("tea", "a:pending")
	}
	if err := sync.Unlock(); err != nil {
		t.Fatal(err)
	}
	if err := writer.Wait(); err != nil {
		t.Fatal(err)
	}
	r.finds("tea", "")
}

func TestDynamicAKillLeavesTheOldStateOrTheNew(t *testing.T) {
	t.Parallel()
	const count = 24
	var teas, ales []string
	var pending, built string
	for i := range count {
		id := fmt.Sprintf("u%02d", i)
		teas, ales = append(teas, dynamicUT(id, "tea")), append(ales, dynamicUT(id, "ale"))
		pending, built = pending+" "+id+":pending", built+" "+id+":built"
	}
	seed := newDynamicRoot(t)
	seed.publish("old", teas...)
	seed.Write("proposal.json", seed.state().proposal("new", ales...))
	seed.run("freeze-pending", "--output", "batch.json").OK()
	summary := func(r dynamicRoot) string {
		return fmt.Sprintf("%v tea: %s, ale: %s", r.state(), r.found("tea"), r.found("ale"))
	}
	old := "{1 1 5} tea:" + pending + ", ale: "
	for _, c := range []struct{ command, file, done string }{
		{"publish-pending", "proposal.json", "{2 2 10} tea: , ale:" + pending},
		{"build-pending", "batch.json", "{1 1 5} tea:" + built + ", ale: "},
	} {
		for i, moment := range killMoments() {
			r := dynamicRoot{seed.Device, fmt.Sprint(c.command, i)}
			if err := os.CopyFS(r.Path(r.root), os.DirFS(seed.Path(seed.root))); err != nil {
				t.Fatal(err)
			}
			r.killAt(moment, c.command, "--file", c.file)
			if got := summary(r); got != old && got != c.done {
				t.Fatalf("%s, killed at %+v, left %s", c.command, moment, got)
			}
			r.run("test").OK()
			r.run(c.command, "--file", c.file) // refused as stale if it had happened
			r.Remove(r.root + "/.memory/dynamic/cache")
			if got := summary(r); got != c.done {
				t.Fatalf("%s, killed at %+v and tried again, left %s", c.command, moment, got)
			}
		}
	}
}

// killMoment is a delay after a pattern under the store first matches more files than it did.
type killMoment struct {
	pattern string
	delay   time.Duration
}

// killMoments follow the store's files, so they reach each stage on a machine of any speed.
func killMoments() (moments []killMoment) {
	for _, pattern := range []string{"cache/*-wal", "cache/.git-memory-*", "log/*/*.json"} {
		for _, delay := range []time.Duration{0, time.Millisecond, 4 * time.Millisecond, 16 * time.Millisecond} {
			moments = append(moments, killMoment{pattern, delay})
		}
	}
	return moments
}

func (r dynamicRoot) killAt(moment killMoment, args ...string) {
	r.T.Helper()
	matches := func() int {
		files, _ := filepath.Glob(r.Path(r.root + "/.memory/dynamic/" + moment.pattern))
		return len(files)
	}
	before, cmd := matches(), r.Command("git-memory", r.args(args...)...)
	if err := cmd.Start(); err != nil {
		r.T.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && matches() == before {
		time.Sleep(100 * time.Microsecond)
	}
	time.Sleep(moment.delay)
	_ = cmd.Process.Kill() // it may have finished
	<-ended
}
