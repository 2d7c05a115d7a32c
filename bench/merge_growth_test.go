//go:build unix

package bench

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/git-memory/git-memory/merge"
)

// A growingFile is a head, any number of entries and a tail. In an entry,
// %[1]d is its number and %[2]s a word that a side may change.
type growingFile struct {
	name, path        string
	head, entry, tail string
	isData            bool
}

var growingFiles = []growingFile{
	{name: "markdown", path: "a.md", entry: "## Topic %[1]d\n- the owner likes %[2]s, said on day %[1]d\n\n"},
	{name: "frontmatter_keys", path: "a.md", head: "---\n", entry: "key%[1]d: %[2]s\n", tail: "---\nText.\n"},
	{name: "frontmatter_list", path: "a.md", head: "---\ntags:\n", entry: "  - %[2]s%[1]d\n", tail: "---\nText.\n"},
	{name: "frontmatter_flow", path: "a.md", head: "---\ntags: [", entry: "%[2]s%[1]d, ", tail: "last]\n---\nText.\n"},
	{name: "frontmatter_nested", path: "a.md", head: "---\na:\n b:\n  c:\n", entry: "   key%[1]d:\n    likes: %[2]s\n", tail: "---\nText.\n"},
	{name: "json_keys", path: "a.json", head: "{\n", entry: "  \"key%[1]d\": \"%[2]s\",\n", tail: "  \"last\": 0\n}\n"},
	{name: "json_list", path: "a.json", head: "[\n", entry: "  {\"who\": \"owner %[1]d\", \"likes\": \"%[2]s\"},\n", tail: "  {}\n]\n"},
	{name: "json_data", path: "a.json", isData: true, head: "[\n", entry: "  {\"id\": %[1]d, \"likes\": \"%[2]s\"},\n", tail: "  {\"id\": -1}\n]\n"},
	{name: "json_lines", path: "a.jsonl", isData: true, entry: "{\"id\": %[1]d, \"likes\": \"%[2]s\"}\n"},
	{name: "yaml", path: "a.yaml", entry: "key%[1]d: %[2]s\n"},
	{name: "toml", path: "a.toml", entry: "[table%[1]d]\nlikes = \"%[2]s\"\n"},
	{name: "xml", path: "a.xml", head: "<all>\n", entry: "  <owner id=\"%[1]d\">\n    <likes>%[2]s</likes>\n  </owner>\n", tail: "</all>\n"},
	{name: "csv", path: "a.csv", head: "id,likes\n", entry: "%[1]d,%[2]s\n"},
	{name: "text", path: "a.txt", entry: "the owner likes %[2]s, said on day %[1]d\n"},
}

// BenchmarkMergeGrowth reports the CPU time of a merge that is just within the limits
// of lines and values, of one a tenth that size, and their ratio, which should be
// at most 15. Each side changes one entry in 50. It merges in process, since a
// start-up would flatter the ratio.
func BenchmarkMergeGrowth(b *testing.B) {
	for _, file := range growingFiles {
		b.Run(file.name, func(b *testing.B) {
			size := 24_000
			if file.path == "a.md" {
				size = 11_000
			}
			entries := size / max(strings.Count(file.entry, "\n"), 1+2*strings.Count(file.entry, "{"))
			cpu := mediansOf(b, file.merger(b, entries), file.merger(b, 10*entries))
			b.ReportMetric(cpu[0], "cpu-ms")
			b.ReportMetric(cpu[1], "cpu-ms-10x")
			b.ReportMetric(cpu[1]/cpu[0], "ratio")
		})
	}
}

// merger returns a function that merges a file of this many entries, and gives the CPU time.
func (f growingFile) merger(b *testing.B, entries int) func() time.Duration {
	return func() time.Duration {
		base, ours, theirs := f.text(entries, "tea", "tea"), f.text(entries, "rice", "tea"), f.text(entries, "tea", "figs")
		debug.FreeOSMemory() // a command starts with only its input on the heap
		start := cpuTime(b)
		var got []byte
		if f.isData {
			got = merge.Data(f.path, base, ours, theirs).Text
		} else {
			got = merge.Files(f.path, base, ours, theirs).Text
		}
		spent := cpuTime(b) - start
		if !bytes.Equal(got, f.text(entries, "rice", "figs")) {
			b.Fatalf("the merge of %d entries lacks a change", entries)
		}
		return spent
	}
}

func (f growingFile) text(entries int, ours, theirs string) []byte {
	text := []byte(f.head)
	for i := range entries {
		word := "tea"
		switch i % 50 {
		case 10:
			word = ours
		case 35:
			word = theirs
		}
		text = fmt.Appendf(text, f.entry, i, word)
	}
	return append(text, f.tail...)
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
