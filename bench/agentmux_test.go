//go:build linux

package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/importer/agentmux/agentmuxtest"
	"github.com/git-memory/git-memory/internal/testkit"
)

// BenchmarkAgentmuxImport shows linear time as a steady µs/version, both for a
// few files with long histories and for a file per version.
func BenchmarkAgentmuxImport(b *testing.B) {
	for _, size := range [][2]int{{10_000, 50}, {100_000, 50}, {10_000, 10_000}, {100_000, 100_000}} {
		versions, files := size[0], size[1]
		b.Run(fmt.Sprintf("versions=%d/files=%d", versions, files), func(b *testing.B) {
			home := b.TempDir()
			agentmuxtest.Write(b, home+"/shared/store.db", agentmuxtest.Busy(versions, files))
			peakKB := map[string]int{}
			for b.Loop() {
				b.StopTimer()
				d := testkit.NewDevice(b, "laptop")
				d.Memory("init").OK()
				b.StartTimer()
				output := runForPeaks(b, d.Command("git-memory", "import", "agentmux", "--agent", agentmuxtest.Agent, "--home", home), peakKB)
				if !strings.Contains(output, fmt.Sprintf("imported %d versions", versions)) {
					b.Fatal(output)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*versions), "µs/version")
			b.ReportMetric(float64(peakKB[""])/1000, "peak-MB")
		})
	}
}
