package note

// rareBytes counts the bytes of side s's nodes from start up to end, without the
// lines that the note repeats: a template may have written those.
func (m *merger) rareBytes(s, start, end int) (size int) {
	for _, n := range m.outlines[s].Nodes[start:end] {
		if m.outlines[base].Uses(n.Key) == 0 && m.outlines[0].Uses(n.Key) <= 1 && m.outlines[1].Uses(n.Key) <= 1 {
			size += len(n.Text)
		}
	}
	return size
}
