package machine

import (
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
)

// runAll sends the global memory first, since a host makes the first branch that it is sent
// the default. The checkouts of one project share a branch, so they take turns.
func runAll(jobs []*job) (outcomes []Outcome[Synced]) {
	var turns [][]*job
	for i, j := range jobs {
		switch {
		case j.Kind == harness.Global:
			outcomes = append(outcomes, j.run())
		case len(turns) > 0 && jobs[i-1].Name == j.Name:
			turns[len(turns)-1] = append(turns[len(turns)-1], j)
		default:
			turns = append(turns, []*job{j})
		}
	}
	for _, done := range inParallel(mostConnections, turns, runInTurn) {
		outcomes = append(outcomes, done...)
	}
	return outcomes
}

// runInTurn ends with every checkout at the branch's last commit.
func runInTurn(checkouts []*job) []Outcome[Synced] {
	outcomes, lastPush := make([]Outcome[Synced], len(checkouts)), -1
	for i, j := range checkouts {
		if lastPush >= 0 {
			j.rest, j.options.Listed = nil, nil
		}
		if outcomes[i] = j.run(); outcomes[i].Result.Pushed > 0 {
			lastPush = i
		}
	}
	for i := range lastPush {
		if j := checkouts[i]; outcomes[i].Err == nil && !j.options.PushOnly {
			j.rest, j.options.Listed = nil, nil
			again := j.run()
			again.Result.After(outcomes[i].Result.SyncResult)
			outcomes[i] = again
		}
	}
	return outcomes
}

func (j *job) run() Outcome[Synced] {
	nothing := &Synced{SyncResult: syncer.NothingYet(j.options)}
	if j.rest != nil {
		nothing.Plan = &j.rest.Plan
		nothing.ReportMove(j.rest.Notice.Move)
	}
	if j.err != nil || j.rest != nil {
		return Outcome[Synced]{j.Member, nothing, j.err}
	}
	synced, err := remote.InTime(func() (*Synced, error) {
		m, err := memory.Open(j.Folder)
		if err != nil {
			return nil, err
		}
		defer m.Close()
		done, err := syncer.Sync(m, j.options)
		if err != nil || done.DryRun {
			return &Synced{SyncResult: done}, err
		}
		pending, err := syncer.RecordRest(m, *done.Plan)
		return &Synced{SyncResult: done, Awaiting: pending.Count()}, err
	})
	if synced == nil {
		synced = nothing
	}
	return Outcome[Synced]{j.Member, synced, err}
}
