package githelper

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/lfs"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
)

// push answers a batch of "push [+]SOURCE:REF" commands.
func (s *session) push(batch []string) error {
	if s.link == nil || s.memory == nil {
		return errors.New("git asked to push without a repo, or without a list of refs")
	}
	s.noteContact()
	updates, err := s.parseUpdates(batch)
	if err != nil {
		return err
	}
	answer, err := s.link.push(updates, s.options, func() error { return s.judgePush(updates) })
	if err != nil {
		s.report(err)
		answer = nil
		for _, update := range updates {
			answer = append(answer, "error "+update.Ref+" git-memory: "+s.verdict.Failure.Code)
		}
		return writeBlock(s.out, answer)
	}
	answer, reason := completeAnswer(updates, answer)
	if reason != "" {
		s.report(s.explainRejection(reason))
	}
	return writeBlock(s.out, answer)
}

// parseUpdates pins each source to an object id, so that what is judged is what
// is sent. The plus of a forced push is dropped, never passed on: the remote's
// own check then refuses an update that a race has made unsafe.
func (s *session) parseUpdates(batch []string) ([]git.RefUpdate, error) {
	updates := make([]git.RefUpdate, len(batch))
	for i, line := range batch {
		spec, isPush := strings.CutPrefix(line, "push ")
		colon := strings.LastIndexByte(spec, ':')
		if !isPush || colon < 0 {
			return nil, fmt.Errorf("git sent a push command that cannot be read: %q", line)
		}
		source, ref := strings.TrimPrefix(spec[:colon], "+"), spec[colon+1:]
		updates[i] = git.RefUpdate{Ref: ref, From: s.listing[ref]}
		if source == "" {
			continue
		}
		object, err := s.memory.Objects.Read(source, 0)
		if err != nil {
			return nil, err
		}
		updates[i].To = object.ID
	}
	return updates, nil
}

func refspec(update git.RefUpdate) string { return update.To + ":" + update.Ref }

func (s *session) judgePush(updates []git.RefUpdate) (err error) {
	if s.guard == nil {
		if s.guard, err = guard.New(s.memory); err != nil {
			return err
		}
	}
	if err := s.judgeRewind(); err != nil {
		return err
	}
	push := guard.Push{Remote: "the remote", Updates: updates, Known: slices.Collect(maps.Values(s.listing)), MayDeleteNotes: remote.MayDeleteNotes()}
	if s.isNamed() {
		push.Remote = s.name
	}
	push.Upload = func(pointers []lfs.Pointer) error {
		if s.options.get("dry-run") == "true" {
			return nil
		}
		return lfs.Upload(s.memory.Repo, s.name, s.url, pointers)
	}
	warnings, err := s.guard.Push(push)
	s.warn(warnings)
	return err
}

// judgeRewind keeps a push from putting back what the owner has taken off the
// remote. Any other rewrite is no fast-forward, and is refused as that.
func (s *session) judgeRewind() error {
	up, err := s.memory.Upstream()
	if err != nil || s.name != up.Remote || len(s.config.All("remote."+s.name+".url")) > 1 || s.config.Get("remote."+s.name+".pushurl") != "" {
		return err // a second URL may merely lag behind
	}
	known, err := s.memory.Objects.Resolve(up.TrackingRef())
	tip := s.listing["refs/heads/"+up.Branch]
	if err != nil || tip == "" || tip == known {
		return err
	}
	if tip, err = s.memory.Objects.Resolve(tip); err != nil || tip == "" {
		return err
	}
	return s.guard.Rewritten(up, known, tip)
}

// noAnswer is how git names a ref that the remote never reported on.
const noAnswer = "expecting report"

// completeAnswer keeps the lines about the refs that were pushed, and fails each
// ref that has none: git would take silence for success. reason is the first
// failure's.
func completeAnswer(updates []git.RefUpdate, lines []string) (answer []string, reason string) {
	unanswered := make(map[string]bool, len(updates))
	for _, update := range updates {
		unanswered[update.Ref] = true
	}
	for _, line := range lines {
		status, rest, _ := strings.Cut(line, " ")
		ref, why, _ := strings.Cut(rest, " ")
		if !unanswered[ref] || status != "ok" && status != "error" {
			continue
		}
		delete(unanswered, ref)
		if answer = append(answer, line); status == "error" && (reason == "" || strings.Contains(reason, "atomic")) {
			reason = cmp.Or(strings.Trim(why, `"`), "it gave no reason")
		}
	}
	for ref := range unanswered {
		answer, reason = append(answer, "error "+ref+" "+noAnswer), noAnswer
	}
	return answer, reason
}

func (s *session) explainRejection(reason string) error {
	s.link.close() // the remote's last words may still be on their way
	conn := s.link.connection()
	if reason == noAnswer {
		return conn.Failed(errors.New("the remote did not say that it took the push"))
	}
	address, err := remote.Resolve(s.config, s.url, true)
	if err != nil {
		return err
	}
	return remote.Rejected(address, reason, conn.Said.String())
}
