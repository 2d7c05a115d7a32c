package secrets

import (
	"slices"
	"strings"
)

// A decoder reads the first unit of src, which is not empty. It returns the unit's text and its size in src.
type decoder func(src string) (text string, size int)

func (d decoder) apply(src string) string {
	var out strings.Builder
	out.Grow(len(src))
	for src != "" {
		text, size := d(src)
		out.WriteString(text)
		src = src[size:]
	}
	return out.String()
}

// mapBack moves hits from their places in d.apply(src) to their places in src. Hits are rare, so it decodes again
// instead of having apply keep a map.
func (d decoder) mapBack(src string, hits []hit) {
	type edge struct {
		at    *int
		isEnd bool
	}
	edges := make([]edge, 0, 2*len(hits))
	for i := range hits {
		edges = append(edges, edge{&hits[i].Start, false}, edge{&hits[i].End, true})
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return *a.at - *b.at })
	for in, out := 0, 0; len(edges) > 0 && in < len(src); {
		text, size := d(src[in:])
		for len(edges) > 0 && (*edges[0].at < out+len(text) || edges[0].isEnd && *edges[0].at == out+len(text)) {
			at := in + *edges[0].at - out
			if text != src[in:in+size] { // a changed unit is taken whole
				if at = in; edges[0].isEnd && *edges[0].at > out {
					at += size
				}
			}
			*edges[0].at, edges = at, edges[1:]
		}
		in, out = in+size, out+len(text)
	}
}
