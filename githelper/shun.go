package githelper

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
)

// On a remote that memories share, git is shown only this memory's branch. What
// it cannot see, it cannot pull, rebase onto or prune.

// shuns takes a line that has a ref as its second word.
func (s *session) shuns(own memory.OwnBranch, line string) bool {
	fields := strings.Fields(line)
	return len(fields) > 1 && own.Shuns(s.name, fields[1])
}

// shownList leaves a git-memory command's fetch alone: it names the branch that it wants.
func (s *session) shownList(lines []string, forPush bool) []string {
	if !forPush && remote.Supervised() {
		return lines
	}
	own := memory.OwnBranchIn(s.config)
	return slices.DeleteFunc(lines, func(line string) bool { return s.shuns(own, line) })
}

// shownAdvert is shownList for a version 0 advertisement, whose first line carries the capabilities.
func (s *session) shownAdvert(advert []packet) []packet {
	own := memory.OwnBranchIn(s.config)
	if len(advert) == 0 || remote.Supervised() || own == "" {
		return advert
	}
	first, capabilities, _ := strings.Cut(advert[0].line(), "\x00")
	shown := slices.DeleteFunc(append([]packet{newPacket(first + "\n")}, advert[1:]...), func(p packet) bool { return s.shuns(own, p.line()) })
	if len(advertLines(shown)) == 0 {
		id, _, _ := strings.Cut(first, " ")
		shown = []packet{newPacket(strings.Repeat("0", len(id)) + " capabilities^{}\n")}
	}
	shown[0] = newPacket(shown[0].line() + "\x00" + capabilities + "\n")
	return shown
}
