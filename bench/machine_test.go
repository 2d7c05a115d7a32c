package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/testkit"
)

// BenchmarkMachine holds `sync --all` over SSH against one plain `git pull` that brings nothing.
func BenchmarkMachine(b *testing.B) {
	for _, count := range []int{30, 300} {
		b.Run(fmt.Sprintf("memories=%d", count), func(b *testing.B) {
			d, server := testkit.NewDevice(b, "laptop").AtHome(), testkit.NewRemote(b).ServeSSH()
			server.Admit(d)
			var last *testkit.Device
			for i := range count - 1 { // the global memory makes up the count
				last = d.Project(fmt.Sprint("work/p", i), fmt.Sprint(i), fmt.Sprint("https://example.com/acme/p", i)).ClaudeMemory()
				for note := range 20 {
					last.Write(fmt.Sprintf("note-%d.md", note), fmt.Sprintf("Project %d has %d open questions.\n", i, note))
				}
			}
			first := timeOf(func() {
				d.Memory("init", server.URL, "--all").OK()
				d.Memory("sync", "--all").OK()
			})
			d.Git("clone", "--quiet", "--single-branch", "--branch", "memories/global", server.URL, "plain").OK()

			var connections [2]int64
			syncAll := func(most *int64) time.Duration {
				before := server.Connections.Load()
				took := timeOf(func() { d.Memory("sync", "--all").OK() })
				*most = max(*most, server.Connections.Load()-before)
				return took
			}
			medians := mediansOf(b,
				func() time.Duration { return timeOf(func() { d.In("plain").Git("pull").OK() }) },
				func() time.Duration { return syncAll(&connections[0]) },
				func() time.Duration {
					last.Append("note-0.md", "One more line.\n")
					return syncAll(&connections[1])
				})
			b.ReportMetric(first.Seconds(), "first-s")
			b.ReportMetric(medians[0], "pull-ms")
			b.ReportMetric(medians[1], "unchanged-ms")
			b.ReportMetric(medians[1]/medians[0], "unchanged/pull")
			b.ReportMetric(float64(connections[0]), "unchanged-connections")
			b.ReportMetric(medians[2], "one-changed-ms")
			b.ReportMetric(float64(connections[1]), "one-changed-connections")
		})
	}
}
