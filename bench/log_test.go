package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/testkit"
)

// BenchmarkLog times the newest part of a history of 50,000 commits beside `git log -p`. They
// are a minute apart, so its last week is 10,080 commits. A usual week has some hundreds.
func BenchmarkLog(b *testing.B) {
	w := newWriter(b, memoryOf(b, 100)).guarded()
	newest, err := time.Parse(time.RFC3339, w.Git("log", "-1", "--format=%aI").OK().Line())
	if err != nil {
		b.Fatal(err)
	}
	for _, commits := range []int{300, 7 * 24 * 60} {
		since := newest.Add(-time.Duration(commits-1) * time.Minute).Format(time.RFC3339)
		b.Run(fmt.Sprint(commits, "-commits"), func(b *testing.B) {
			log := testkit.Decode[struct{ Changes []struct{ Rev string } }](w.Memory("log", "--json", "--since", since).OK())
			revs := map[string]bool{}
			for _, change := range log.Changes {
				revs[change.Rev] = true
			}
			if len(revs) != commits {
				b.Fatalf("the log has news of %d commits", len(revs))
			}
			var cpu [2]time.Duration
			rival := func(i int, args string) func() {
				return func() {
					cmd := w.Command("git", append(strings.Fields(args), "--since", since)...)
					if _, err := cmd.Output(); err != nil {
						b.Fatal(err)
					}
					cpu[i] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				}
			}
			medians := mediansInTurn(b, rival(0, "memory log"), rival(1, "log -p"))
			b.ReportMetric(medians[0], "log-ms")
			b.ReportMetric(medians[1], "git-ms")
			b.ReportMetric(medians[0]/medians[1], "log/git")
			b.ReportMetric(cpu[0].Seconds()/cpu[1].Seconds(), "cpu-log/git")
		})
	}
}
