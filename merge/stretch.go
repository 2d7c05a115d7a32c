package merge

import (
	"bytes"
	"slices"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A stretch is the part of a file that is compared: all of it, or in a file that
// is past a limit of size, the lines from the first change to the last.
type stretch struct {
	versions   []version
	head, tail []byte // what all versions have before and after it
	past       error  // the limit, if there is one
}

// narrow fails if even the changed lines are too many.
func narrow(contents ...[]byte) (stretch, error) {
	s := stretch{past: limit.Size(contents...)}
	parts := slices.Clone(contents)
	if s.past != nil {
		if slices.ContainsFunc(contents, func(content []byte) bool { return len(content) > limit.FileBytes }) {
			return s, limit.ErrFileBytes
		}
		s.head, s.tail = sharedEnds(contents)
		for i, content := range contents {
			parts[i] = content[len(s.head) : len(content)-len(s.tail)]
		}
		if err := limit.Changed(parts...); err != nil {
			return s, err
		}
	}
	for _, part := range parts {
		s.versions = append(s.versions, decode(part))
	}
	return s, nil
}

// sharedEnds returns the whole lines that all contents start and end with. It leaves
// out the last of those at the start, so that only an empty file has an empty stretch.
func sharedEnds(contents [][]byte) (head, tail []byte) {
	head = contents[0]
	for _, content := range contents[1:] {
		size := 0
		for size < min(len(head), len(content)) && head[size] == content[size] {
			size++
		}
		head = head[:size]
	}
	shared := bytes.LastIndexByte(head, '\n') + 1
	head = head[:bytes.LastIndexByte(head[:max(0, shared-1)], '\n')+1]

	tail = contents[0][shared:]
	for _, content := range contents[1:] {
		size := 0
		for size < min(len(tail), len(content)-shared) && tail[len(tail)-1-size] == content[len(content)-1-size] {
			size++
		}
		tail = tail[len(tail)-size:]
	}
	_, tail, _ = bytes.Cut(tail, []byte("\n"))
	return head, tail
}

// opening returns the text that a version's file starts with.
func (s stretch) opening(v version) string {
	if len(s.head) == 0 {
		return v.text
	}
	return markdown.Decode(s.head[:min(len(s.head), limit.Bytes)])
}

// clash is the outcome for a file that clashes as a whole.
func (s stretch) clash(reason string) (string, []clash.Clash) {
	return s.versions[1].text, []clash.Clash{{Reason: reason}}
}

func (s stretch) mergeLines(join lines.Join) (string, []clash.Clash) {
	text, clashes := lines.Merge(s.versions[0].text, s.versions[1].text, s.versions[2].text, join)
	above := bytes.Count(s.head, []byte("\n"))
	return text, clash.Shift(clashes, above, above)
}

// file returns the whole file, given the merged text of a stretch of the base and two sides.
func (s stretch) file(text string) []byte {
	merged := encode(text, s.versions[0], s.versions[1], s.versions[2])
	if s.past == nil {
		return merged
	}
	return slices.Concat(s.head, merged, s.tail)
}
