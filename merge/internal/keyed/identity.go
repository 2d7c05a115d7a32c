package keyed

import (
	"slices"
	"strings"
)

// identify finds a key that tells the records of each list apart, and returns its values.
func identify(lists [3][]string) (ids [3][]string, ok bool) {
	all := slices.Concat(lists[0], lists[1], lists[2])
	if len(all) == 0 || slices.ContainsFunc(all, func(value string) bool {
		return !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") || !Valid(value)
	}) {
		return ids, false
	}
	const mostTried = 4 // each try reads every record
	keys := idKeys(open(all[0]))
	for _, key := range keys[:min(len(keys), mostTried)] {
		ok = true
		for i := 0; ok && i < len(lists); i++ {
			ids[i], ok = valuesOf(key, lists[i])
		}
		if ok {
			return ids, true
		}
	}
	return ids, false
}

// idKeys lists the keys of a record that may identify it, the likeliest first.
func idKeys(record container) []string {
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
func valuesOf(key string, records []string) (ids []string, ok bool) {
	for _, record := range records {
		members := open(record).members
		i := slices.IndexFunc(members, func(m member) bool { return m.key == key })
		if i < 0 || strings.ContainsAny(members[i].value[:1], "{[") {
			return nil, false
		}
		ids = append(ids, plain(members[i].value))
	}
	return ids, allDiffer(ids)
}
