package note

// A search finds the nearest sibling of some kind, and passes no node twice.
type search struct {
	forward bool
	found   map[*node]*node
}

// find returns the first node from start on that matches, or nil. matches is the same in every call.
func (s *search) find(start *node, matches func(*node) bool) *node {
	if s.found == nil {
		s.found = map[*node]*node{}
	}
	var passed []*node
	n := start
	for n != nil && !matches(n) {
		if known, ok := s.found[n]; ok {
			n = known
			break
		}
		if passed = append(passed, n); s.forward {
			n = n.Next
		} else {
			n = n.Prev
		}
	}
	for _, from := range passed {
		s.found[from] = n
	}
	return n
}
