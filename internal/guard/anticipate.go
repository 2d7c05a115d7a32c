package guard

import (
	"slices"
)

// A clearance says that the commits after known, up to tip, hold nothing to report.
type clearance struct{ known, tip string }

// Anticipate scans the likely content of a push while the connection is being
// made. Only a spotless result is kept, so a wrong guess or a failure changes nothing.
func (g *Guard) Anticipate(known, tip string) {
	s := g.newSurvey()
	if s.addHistory([]string{tip}, []string{known}) != nil {
		return
	}
	r, err := s.finish()
	if err == nil && len(r.Findings)+len(r.Private)+len(r.Oversize)+len(r.Markers)+len(r.Unread)+len(r.pointers) == 0 {
		g.cleared = clearance{known, tip}
	}
}

// covers holds only if the remote itself has said that it has known.
func (c clearance) covers(tip string, onRemote []string) bool {
	return c.tip == tip && slices.Contains(onRemote, c.known)
}
