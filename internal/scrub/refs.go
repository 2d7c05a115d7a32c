package scrub

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
)

type move struct{ ref, from, to string }

// rewriteRefs stores the clean history, and returns the moves that would adopt it.
func (r *rewriter) rewriteRefs() ([]move, error) {
	if err := r.rewriteHistory(sortedIDs(r.tips)); err != nil {
		return nil, err
	}
	r.rewritten = len(r.successor)
	var moves []move
	for _, ref := range slices.Sorted(maps.Keys(r.tips)) {
		to, err := r.rewriteTip(r.tips[ref])
		if err != nil {
			return nil, err
		}
		if to != r.tips[ref] {
			moves = append(moves, move{ref, r.tips[ref], to})
		}
	}
	if r.successorOf(r.head) == r.head {
		return moves, nil
	}
	record, err := r.rewritePersonaRecord()
	return append(moves, record), err
}

// rewritePersonaRecord gives the record of what the owner has accepted the same
// fixes as HEAD, so that just the changes that awaited review still do.
func (r *rewriter) rewritePersonaRecord() (move, error) {
	rules, err := r.memory.Policy()
	if err != nil {
		return move{}, err
	}
	// Settled, the record is HEAD or a child of it, and owes nothing to the reflog's old ids.
	if _, err := r.memory.Persona().Settle(rules, nil); err != nil {
		return move{}, err
	}
	record, err := r.memory.Objects.Resolve(persona.AcceptedRef)
	if err == nil && record != r.head {
		err = r.rewriteCommit(record)
	}
	return move{persona.AcceptedRef, record, r.successorOf(record)}, err
}

// verify has the guard judge the new history before anything points to it.
func (p *Plan) verify(moves []move) error {
	tips := maps.Clone(p.tips)
	for _, m := range moves {
		if m.ref != persona.AcceptedRef {
			tips[m.ref] = m.to
		}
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
func (p *Plan) keepOldTips(backup memory.Backup, moves []move) error {
	refs := map[string]string{}
	for _, m := range moves {
		if m.from != p.head && m.ref != persona.AcceptedRef {
			refs[backup.Ref+"-"+m.ref] = m.from
		}
	}
	return p.memory.SetRefs(refs)
}

// moveRefs moves all refs or none, and none if a plain git command has moved one meanwhile.
func (p *Plan) moveRefs(moves []move) error {
	var updates strings.Builder
	for _, m := range moves {
		fmt.Fprintf(&updates, "update %s %s %s\n", m.ref, m.to, m.from)
	}
	// Without the closing word, git would also act on input that a kill cut short.
	return p.memory.Git("update-ref", "-m", "git memory scrub", "--stdin").Input("start\n" + updates.String() + "commit\n").Run()
}
