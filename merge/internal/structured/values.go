package structured

import "hash/crc64"

// Values counts how often each value occurs at each path. The elements of a list
// share one path, so that adding one does not change the others.
type Values map[path]int

// A path is a checksum of the keys that lead to a value, and last of the value
// itself. Spelled out, it would repeat a long key for all that lies under it.
type path uint64

func (p path) to(name string) path {
	return path(crc64.Update(uint64(p), crc64.MakeTable(crc64.ECMA), []byte(name+"\x00")))
}

// element returns the path of the elements of the list at p.
func (p path) element() path { return p.to("\x01") }

func holdsBoth(base, ours, theirs, merged Values) bool {
	for _, values := range []Values{ours, theirs, merged} {
		for value := range values {
			old, first, second := base[value], ours[value], theirs[value]
			sum := first + second - old
			low, high := sum, sum
			// A change that both sides made counts once or twice: two new list
			// elements may have a value in common.
			if first != old && second != old {
				low, high = min(sum, first, second), max(sum, first, second)
			}
			if got := merged[value]; got < low || got > high {
				return false
			}
		}
	}
	return true
}
