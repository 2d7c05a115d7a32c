package scrub

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// rewriteRefs stores the clean history, and returns the moves that would adopt it.
func (r *rewriter) rewriteRefs() ([]git.RefUpdate, error) {
	if err := r.rewriteHistory(sortedIDs(r.tips)); err != nil {
		return nil, err
	}
	r.rewritten = len(r.successor)
	var moves []git.RefUpdate
	for _, ref := range slices.Sorted(maps.Keys(r.tips)) {
		to, err := r.rewriteTip(r.tips[ref])
		if err != nil {
			return nil, err
		}
		if to != r.tips[ref] {
			moves = append(moves, git.RefUpdate{Ref: ref, From: r.tips[ref], To: to})
		}
	}
	return moves, nil
}

// verify has the guard judge the new history before anything points to it.
func (p *Plan) verify(moves []git.RefUpdate) error {
	tips := maps.Clone(p.tips)
	for _, m := range moves {
		tips[m.Ref] = m.To
	}
	report, err := p.guard.ScanHistory(sortedIDs(tips), p.known)
	if err != nil {
		return err
	}
	var left []string
	for _, finding := range report.Findings {
		if !p.harmless[finding.Fingerprint] {
			left = append(left, finding.String())
		}
	}
	for _, place := range slices.Concat(report.Private, report.Oversize) {
		left = append(left, place.String())
	}
	if len(left) == 0 {
		return nil
	}
	return fault.Refused("scrub_incomplete", "scrub cannot take these out").Detail(left...).Reassure("nothing was changed").
		Hint("git tag --delete NAME  # for a tag of a bare file or folder, or one with a secret in its name")
}

// keepOldTips backs up the other branches and the tags; the backup itself holds HEAD.
func (p *Plan) keepOldTips(backup memory.Backup, moves []git.RefUpdate) error {
	var refs []git.RefUpdate
	for _, m := range moves {
		if m.From != p.head {
			kept, _ := p.memory.Objects.Resolve(backup.Ref + "-" + m.Ref) // by a run that was killed
			refs = append(refs, git.RefUpdate{Ref: backup.Ref + "-" + m.Ref, From: kept, To: m.From})
		}
	}
	return p.memory.UpdateRefs(refs...)
}
