package keyed

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// followEdits gives an object or list that has no id, and that a side edited, one name in all versions.
func (l *list) followEdits() {
	if !slices.ContainsFunc(l.items[base], (*value).nests) {
		return
	}
	partners := [2][]int{l.partners(first), l.partners(second)}
	for i, old := range l.items[base] {
		isEdited := func(s int) bool { return partners[s][i] != diff.None && !same(old, l.items[s][partners[s][i]]) }
		if !isEdited(first) && !isEdited(second) {
			continue
		}
		l.names[base][i] = "#" + strconv.Itoa(i)
		for s := range partners {
			if j := partners[s][i]; j != diff.None {
				l.names[s][j] = l.names[base][i]
			}
		}
	}
}

// partners returns where side s has each item of the base, or diff.None.
func (l *list) partners(s int) []int {
	aligned, partners := diff.Align(l.names[base], l.names[s]), diff.Unique(l.names[base], l.names[s])
	taken := make([]bool, len(l.names[s]))
	for i := range partners {
		if partners[i] = max(partners[i], aligned[i]); partners[i] != diff.None {
			taken[partners[i]] = true
		}
	}
	var gone, added []int // since the last item that kept its place
	next := 0
	for i, j := range append(aligned, len(taken)) {
		if j == diff.None {
			if partners[i] == diff.None && l.items[base][i].nests() {
				gone = append(gone, i)
			}
			continue
		}
		for ; next < j; next++ {
			if !taken[next] && l.items[s][next].nests() {
				added = append(added, next)
			}
		}
		for k, partner := range pairEdits(pick(l.items[base], gone), pick(l.items[s], added)) {
			if partner != diff.None {
				partners[gone[k]] = added[partner]
			}
		}
		gone, added, next = gone[:0], added[:0], j+1
	}
	return partners
}

func pick(items []*value, indexes []int) (picked []*value) {
	for _, i := range indexes {
		picked = append(picked, items[i])
	}
	return picked
}

// pairEdits finds, for each old item, the new one that reads as an edit of it. It goes
// by their strings if it can, since all items of a list tend to have the same keys.
func pairEdits(old, changed []*value) []int {
	if len(old) == 0 || len(changed) == 0 {
		return nil
	}
	oldStrings, changedStrings := diff.Bags(namesOf(old, stringsIn)), diff.Bags(namesOf(changed, stringsIn))
	oldAll, changedAll := diff.Bags(namesOf(old, opening)), diff.Bags(namesOf(changed, opening))
	return diff.Closest(len(old), len(changed), func(i, j int) float64 {
		a, b := oldStrings[i], changedStrings[j]
		if len(a) == 0 {
			a, b = oldAll[i], changedAll[j]
		}
		switch likeness := a.Likeness(b); {
		case old[i].kind() != changed[j].kind():
			return 0
		case likeness > 0 && i == j && len(old) == len(changed): // it has the old one's place
			return max(likeness, diff.Alike)
		default:
			return likeness
		}
	})
}

// opening is the part of a value that is compared. More would be read again at each level of nesting.
func opening(v *value) string {
	const compared = 4 << 10
	return v.plain[:min(len(v.plain), compared)]
}

var withoutEscapes = strings.NewReplacer(`\\`, " ", `\"`, " ", `\n`, " ")

// stringsIn returns the strings in the opening of v, without the keys.
func stringsIn(v *value) string {
	var found strings.Builder
	parts := strings.Split(withoutEscapes.Replace(opening(v)), `"`)
	for i := 1; i < len(parts); i += 2 {
		if i+1 == len(parts) || !strings.HasPrefix(parts[i+1], ":") {
			found.WriteString(parts[i] + " ")
		}
	}
	return found.String()
}
