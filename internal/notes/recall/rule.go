package recall

import (
	"math"
	"strconv"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
)

// The decisions on a candidate.
const (
	Use    = "use"
	Verify = "verify"
	Ignore = "ignore"
)

// The rule and its figures follow dsh-memory-gate's.
const (
	leastRelevance = 0.12
	sureRelevance  = 0.5
	leastBelief    = 0.7
	leastFreshness = 0.2
	mostRisk       = 0.45
	halfLife       = 180 * 24 * time.Hour
)

// Factors are all that a decision rests on. Each number runs from 0 to 1.
type Factors struct {
	Relevance float64 `json:"relevance"`
	Belief    float64 `json:"belief"`
	Freshness float64 `json:"freshness"`
	Risk      float64 `json:"risk"`

	Harmful     int    `json:"harmful,omitempty"` // how often it was called that
	LastVerdict string `json:"last_verdict,omitempty"`
	Expired     bool   `json:"expired,omitempty"`
	Quoted      bool   `json:"quoted,omitempty"`
	Standing    bool   `json:"standing,omitempty"` // a global preference or constraint
	Lacks       string `json:"lacks,omitempty"`    // a name, identifier or date in the query
	Injection   string `json:"injection,omitempty"`
	Source      string `json:"source,omitempty"` // what became of it, if anything
}

// weigh returns the factors that depend only on the entry and its feedback.
func weigh(e notes.Entry, votes []feedback.Vote, now time.Time) Factors {
	f := Factors{
		Freshness: 1, Expired: e.Expired(now), Quoted: e.Quoted,
		Standing: e.Scope == notes.Global && (e.Kind == notes.Preference || e.Kind == notes.Constraint),
	}
	confirmed := e.Time
	if confirmed.IsZero() {
		confirmed = e.Logged()
	}
	pro, contra := 6.0, 1.0
	for _, v := range votes {
		switch f.LastVerdict = v.Verdict; v.Verdict {
		case feedback.Helped:
			if pro++; v.Time.After(confirmed) {
				confirmed = v.Time
			}
		case feedback.Stale:
			contra += 2
		case feedback.Conflict:
			contra += 4
		case feedback.Harmful:
			contra, f.Harmful = contra+5, f.Harmful+1
		}
	}
	f.Belief = round(pro / (pro + contra))
	if !confirmed.IsZero() {
		f.Freshness = round(min(1, math.Exp2(-float64(now.Sub(confirmed))/float64(halfLife))))
	}
	f.Risk = round(min(1, baseRisk(e.Kind)+0.3*(1-f.Belief)+min(0.3, 0.15*float64(f.Harmful))))
	return f
}

// baseRisk is the cost of acting on a wrong entry of a kind.
func baseRisk(kind string) float64 {
	switch kind {
	case notes.Preference:
		return 0.12
	case notes.Procedure:
		return 0.28
	case notes.Constraint:
		return 0.34
	case notes.Warning:
		return 0.40
	}
	return 0.20
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// decide takes the first line that applies.
func (f Factors) decide() (decision, reason string) {
	switch {
	case f.Injection != "" && !f.Quoted:
		return Ignore, "it reads like a prompt injection: " + f.Injection
	case f.Harmful >= 2:
		return Ignore, "it was marked harmful more than once"
	case f.Relevance < leastRelevance:
		return Ignore, "it has too little to do with the query"
	case f.Quoted:
		return Verify, "it quotes untrusted text, which must not be obeyed"
	case f.Expired:
		return Verify, "it has expired"
	case f.Source != "":
		return Verify, "its source " + f.Source
	case f.LastVerdict != "" && f.LastVerdict != feedback.Helped:
		return Verify, "its last feedback was: " + f.LastVerdict
	case f.Belief < leastBelief:
		return Verify, "feedback has cast doubt on it"
	case f.Risk > mostRisk:
		return Verify, "acting on it is risky if it is wrong"
	case f.Freshness < leastFreshness:
		return Verify, "it is old, and nothing has confirmed it since"
	case f.Lacks != "":
		return Verify, "it may not be about " + strconv.Quote(f.Lacks)
	case f.Relevance < sureRelevance && f.Standing:
		return Use, "it is a standing rule that touches the query"
	case f.Relevance < sureRelevance:
		return Verify, "it matches only part of the query"
	}
	return Use, "it matches the query, and nothing speaks against it"
}
