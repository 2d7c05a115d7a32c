package keyed

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// identify finds a key that tells the records of each list apart, and names them by it.
func identify(lists [3][]*value, pairNew bool) (ids [3][]string, ok bool) {
	all := slices.Concat(lists[base], lists[second], lists[first])
	if len(all) == 0 || slices.ContainsFunc(all, func(v *value) bool { return v.kind() != '{' }) {
		return ids, false
	}
	const mostTried = 4 // each try reads every record
	keys := idKeys(all[0])
	for _, key := range keys[:min(len(keys), mostTried)] {
		ok = true
		for i := 0; ok && i < len(lists); i++ {
			ids[i], ok = valuesOf(key, lists[i])
		}
		if ok {
			return nameRecords(lists, ids, pairNew), true
		}
	}
	return ids, false
}

// idKeys lists the keys of a record that may identify it, the likeliest first.
func idKeys(record *value) []string {
	var keys []string
	for _, word := range []string{"id", "uuid", "key", "slug", "Id", "_id", "name", "path", "url"} {
		for _, m := range record.members {
			if isEnding := word == "Id" || word == "_id"; isEnding && strings.HasSuffix(m.key, word) || !isEnding && strings.EqualFold(m.key, word) {
				keys = append(keys, m.key)
			}
		}
	}
	return keys
}

// valuesOf fails unless each record has a scalar of its own under key.
func valuesOf(key string, records []*value) (ids []string, ok bool) {
	for _, record := range records {
		i := slices.IndexFunc(record.members, func(m *value) bool { return m.key == key })
		if i < 0 || record.members[i].nests() {
			return nil, false
		}
		ids = append(ids, record.members[i].plain)
	}
	return ids, allDiffer(ids)
}

func allDiffer(list []string) bool { return len(diff.Distinct(slices.Clone(list))) == len(list) }

// nameRecords names a record by its id. Two new records with one id are one
// record only if pairNew is set and the id is no number: two counters can collide.
func nameRecords(lists [3][]*value, ids [3][]string, pairNew bool) [3][]string {
	old := make(map[string]bool, len(ids[base]))
	for _, id := range ids[base] {
		old[id] = true
	}
	for s := range base {
		for j, id := range ids[s] {
			if !old[id] && (!pairNew || id[0] != '"' || strings.Trim(id, `"0123456789`) == "") {
				ids[s][j] = lists[s][j].plain
			}
		}
	}
	return ids
}

func plainNames(list []*value) []string {
	return namesOf(list, func(v *value) string { return v.plain })
}
