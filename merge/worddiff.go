package merge

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// WordDiff returns the lines that differ, each ending in a newline, with removed
// words as [-old-] and added words as {+new+}. Chinese, Japanese and Thai are
// compared by character. Line endings and a byte order mark are not compared.
//
// Past a limit of size, lines are shown whole, and past another, one line says
// that the changes are not shown.
//
// The text is the notes' own: make it inert before it reaches a terminal.
func WordDiff(before, after string) string {
	if before == after {
		return ""
	}
	s, err := stretch{}, error(limit.ErrFileBytes)
	if max(len(before), len(after)) <= limit.FileBytes { // before they are copied
		s, err = narrow([]byte(before), []byte(after))
	}
	if err != nil {
		return "(the changes are not shown: " + err.Error() + ")\n"
	}
	old, budget := lines.Split(s.versions[0].text), limit.WordBytes
	var out strings.Builder
	for _, hunk := range diff.Hunks(old, lines.Split(s.versions[1].text)) {
		removed, added, done, next := old[hunk.Start:hunk.End], hunk.New, 0, 0
		if size := sizeOf(removed) + sizeOf(added); len(removed) > 0 && len(added) > 0 && size <= budget {
			budget -= size
			for _, pair := range relatedLines(removed, added) {
				writeWhole(&out, removed[done:pair.Old], added[next:pair.New])
				writeWords(&out, removed[pair.Old], added[pair.New])
				done, next = pair.Old+1, pair.New+1
			}
		}
		writeWhole(&out, removed[done:], added[next:])
	}
	return out.String()
}

func sizeOf(lines []string) (size int) {
	for _, line := range lines {
		size += len(line)
	}
	return size
}

// relatedLines pairs, in order, the lines that read as edits of each other.
func relatedLines(removed, added []string) []diff.Pair {
	if len(removed) == 1 && len(added) == 1 {
		return []diff.Pair{{}}
	}
	old, changed := diff.Bags(removed), diff.Bags(added)
	partners := diff.Closest(len(removed), len(added), func(i, j int) float64 { return old[i].Likeness(changed[j]) })
	var pairs []diff.Pair
	for _, i := range diff.Increasing(partners) {
		pairs = append(pairs, diff.Pair{Old: i, New: partners[i]})
	}
	return pairs
}

func writeWhole(out *strings.Builder, removed, added []string) {
	for _, line := range removed {
		out.WriteString("[-" + strings.TrimSuffix(line, "\n") + "-]\n")
	}
	for _, line := range added {
		out.WriteString("{+" + strings.TrimSuffix(line, "\n") + "+}\n")
	}
}

func writeWords(out *strings.Builder, before, after string) {
	old, changed := diff.Words(before), diff.Words(after)
	hunks, done := diff.Hunks(old, changed), 0
	for i := 0; i < len(hunks); i++ {
		first := hunks[i]
		// A phrase reads better as one change than word by word.
		for i+1 < len(hunks) && hunks[i+1].Start == hunks[i].End+1 && old[hunks[i].End] == " " {
			i++
		}
		last := hunks[i]
		out.WriteString(strings.Join(old[done:first.Start], ""))
		if removed := old[first.Start:last.End]; len(removed) > 0 {
			out.WriteString("[-" + strings.Join(removed, "") + "-]")
		}
		if added := changed[first.At : last.At+len(last.New)]; len(added) > 0 {
			out.WriteString("{+" + strings.Join(added, "") + "+}")
		}
		done = last.End
	}
	out.WriteString(strings.Join(old[done:], ""))
}
