package note

// rareBytes counts the bytes of side s's nodes from start up to end, without the
// lines that the note repeats: a template may have written those.
func (m *merger) rareBytes(s, start, end int) (size int) {
	if m.uses[base] == nil {
		for v, o := range m.outlines {
			m.uses[v] = o.Uses()
		}
	}
	for _, n := range m.outlines[s].Nodes[start:end] {
		if m.uses[base][n.Key] == 0 && m.uses[0][n.Key] <= 1 && m.uses[1][n.Key] <= 1 {
			size += len(n.Text)
		}
	}
	return size
}
