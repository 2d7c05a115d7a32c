package e2e

import (
	"fmt"
	"os"
	"strconv"
	"testing"
)

const (
	episodeSteps = 40
	quickSteps   = 4 * episodeSteps
)

// Three devices take random steps, and then follow only git-memory's hints. An episode is decided by its seed.
// GIT_MEMORY_TEST_STEPS sets the number of steps in all, and GIT_MEMORY_TEST_SEED the seed of the first episode.
func TestRandomStepsKeepThePromises(t *testing.T) {
	t.Parallel()
	first, steps := numberFromEnv(t, "GIT_MEMORY_TEST_SEED", 0), numberFromEnv(t, "GIT_MEMORY_TEST_STEPS", quickSteps)
	for n := range max(1, (steps+episodeSteps-1)/episodeSteps) {
		t.Run(fmt.Sprint("seed-", first+n), func(t *testing.T) {
			t.Parallel()
			e := newEpisode(t, first+n)
			e.takeSteps()
			e.note("from here on, only hints are followed")
			// The last to send has everything, and the others need one more turn.
			for _, a := range append(e.agents, e.agents[:len(e.agents)-1]...) {
				a.followHints()
			}
			e.checkConverged()
			e.checkNothingLost()
		})
	}
}

func numberFromEnv(t *testing.T, name string, fallback uint64) uint64 {
	t.Helper()
	text := os.Getenv(name)
	if text == "" {
		return fallback
	}
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return number
}

// takeSteps leaves out half of the rare actions, so that those which remain meet each other more often.
func (e *episode) takeSteps() {
	var deck []action
	for _, act := range actions() {
		if act.weight > rare || e.random.IntN(2) == 0 {
			for range act.weight {
				deck = append(deck, act)
			}
		}
	}
	a := e.agents[0]
	for range episodeSteps {
		if e.random.IntN(3) == 0 {
			a = oneOf(e, e.agents...)
		}
		oneOf(e, deck...).do(a)
		a.checkStep()
	}
}
