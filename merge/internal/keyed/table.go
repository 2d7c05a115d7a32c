package keyed

// A table finds the members of three versions by name.
type table struct {
	entries []entry
	byName  map[string]int
	repeats bool // a version has a name twice
}

// An entry is all members that have one name.
type entry struct {
	counts  [3]int32
	taken   int32
	first   versions
	repeats []versions
}

func newTable(names [3][]string, members [3][]*value) *table {
	size := max(len(names[first]), len(names[second]))
	t := &table{entries: make([]entry, 0, size+size/8), byName: make(map[string]int, size)}
	for i, list := range members {
		for j, member := range list {
			at, found := t.byName[names[i][j]]
			if !found {
				at = len(t.entries)
				t.byName[names[i][j]], t.entries = at, append(t.entries, entry{})
			}
			e := &t.entries[at]
			if int(e.counts[i]) > len(e.repeats) {
				e.repeats, t.repeats = append(e.repeats, versions{}), true
			}
			e.occurrence(e.counts[i])[i] = member
			e.counts[i]++
		}
	}
	return t
}

func (t *table) find(name string) *entry { return &t.entries[t.byName[name]] }

func (e *entry) occurrence(n int32) *versions {
	if n == 0 {
		return &e.first
	}
	return &e.repeats[n-1]
}

// take returns the next occurrence, or the first again once the sides have no more.
func (e *entry) take() versions {
	if e.taken++; e.taken > max(e.counts[first], e.counts[second]) {
		return e.first
	}
	return *e.occurrence(e.taken - 1)
}

// movesClash reports whether order has an old name too often, as it does when one
// side moved an item and the other deleted it or moved it elsewhere.
func (t *table) movesClash(order []string) bool {
	placed := make([]int32, len(t.entries))
	for _, name := range order {
		at := t.byName[name]
		a, b, had := t.entries[at].counts[first], t.entries[at].counts[second], t.entries[at].counts[base]
		most := a + b - had
		if a != had && b != had {
			most = max(most, a, b)
		}
		if placed[at]++; had > 0 && placed[at] > most && !t.entries[at].isChangedAndDeleted() {
			return true
		}
	}
	return false
}

func (e entry) isChangedAndDeleted() bool {
	v := e.first
	return v[base] != nil && (v[first] == nil) != (v[second] == nil) && !same(v[first], v[base]) && !same(v[second], v[base])
}
