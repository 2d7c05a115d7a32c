package outline

import "iter"

// JoinRewrapped reads again, as one node each, the paragraphs and items that the
// versions break into lines in different ways. Such a change is then one of spacing.
func JoinRewrapped(versions *[3]*Outline) {
	const several = 0
	wraps := map[uint64]uint64{} // by a paragraph's key: the hash of its lines, or several
	for _, o := range versions {
		for p := range o.paragraphs() {
			if p.lines > 1 {
				wraps[p.key] = p.wrap
			}
		}
	}
	if len(wraps) == 0 {
		return
	}
	for _, o := range versions {
		for p := range o.paragraphs() {
			if wrap, found := wraps[p.key]; found && wrap != p.wrap {
				wraps[p.key] = several
			}
		}
	}
	for v, o := range versions {
		whole := map[int]int{}
		for p := range o.paragraphs() {
			if p.lines > 1 && wraps[p.key] == several {
				whole[p.line] = p.lines
			}
		}
		if len(whole) > 0 {
			versions[v] = parse(o.source, whole)
		}
	}
}

type paragraph struct {
	line, lines int
	key, wrap   uint64
}

func (o *Outline) paragraphs() iter.Seq[paragraph] {
	return func(yield func(paragraph) bool) {
		for start, end := 1, 0; start < len(o.Nodes); start = end {
			first := &o.Nodes[start]
			p := paragraph{line: first.Line, key: first.Key, wrap: first.Key}
			isProse := first.Kind == Text || first.Kind == Item
			for end = start + 1; isProse && end < len(o.Nodes) && o.Nodes[end].Kind == Text && o.Nodes[end].Gap == ""; end++ {
				p.wrap = p.wrap*prime + o.Nodes[end].Key
			}
			if p.lines = end - start; p.lines > 1 {
				p.key = key(first.Kind, Join(o.Nodes[start:end]))
			}
			if isProse && !yield(p) {
				return
			}
		}
	}
}
