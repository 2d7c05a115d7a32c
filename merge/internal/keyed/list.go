package keyed

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// Lines merges JSON Lines, or any log. Every line that either side added is
// kept, and a record that both edited merges by key.
func Lines(base, earlier, later string) (string, Losses) {
	var lists [3][]string
	for i, text := range []string{base, earlier, later} {
		for line := range strings.Lines(text) {
			lists[i] = append(lists[i], strings.TrimSuffix(line, "\n"))
		}
	}
	var losses Losses
	ids, identified := identify(lists)
	if !identified {
		return lines.Resolve(base, earlier, later, lines.Records), losses
	}
	merged := losses.mergeRecords(nil, lists, ids, false)
	return strings.Join(append(merged, ""), "\n"), losses
}

func (l *Losses) mergeLists(path []string, v versions) string {
	base, earlier, later := v.open()
	var lists [3][]string
	for i, c := range []container{base, earlier, later} {
		for _, m := range c.members {
			lists[i] = append(lists[i], m.value)
		}
	}
	var merged []string
	switch ids, identified := identify(lists); {
	case identified:
		merged = l.mergeRecords(path, lists, ids, true)
	case v.base == "" && isTuple(lists[1], lists[2]):
		return l.takeLater(path, v)
	default:
		merged = l.mergeItems(path, lists)
	}
	members := make([]member, len(merged))
	for i, value := range merged {
		members[i].value = value
	}
	return write("[]", members, later, earlier, base)
}

// isTuple recognises lists such as coordinates, which cannot be joined.
func isTuple(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(slices.Concat(a, b), func(value string) bool { return !strings.ContainsAny(value[:1], "-0123456789") })
}

// mergeItems knows an item by its content alone. Where both sides replaced the same items, the later side's stand.
func (l *Losses) mergeItems(path []string, lists [3][]string) []string {
	var names [3][]string
	values := map[string]string{}
	for i, list := range lists {
		for _, value := range list {
			name := plain(value)
			names[i], values[name] = append(names[i], name), value
		}
	}
	merged := mergeNames(names, func(earlier, later []string) []string {
		if len(earlier) == 0 || len(later) == 0 {
			return lines.Records(earlier, later)
		}
		l.Earlier = append(l.Earlier, strings.Join(path, "."))
		return later
	})
	for i, name := range merged {
		merged[i] = values[name]
	}
	return merged
}

// mergeRecords knows a record by its id. Two new records with one id are one
// record only if pairNew is set and the id is no number: two counters can collide.
func (l *Losses) mergeRecords(path []string, lists, ids [3][]string, pairNew bool) []string {
	var records [3]map[string]string
	var names [3][]string
	for i, list := range lists {
		records[i] = make(map[string]string, len(list))
		for j, record := range list {
			name := ids[i][j]
			if _, old := records[0][name]; i > 0 && !old && (!pairNew || name[0] != '"' || strings.Trim(name, `"0123456789`) == "") {
				name = plain(record)
			}
			names[i], records[i][name] = append(names[i], name), record
		}
	}
	merged := map[string]string{}
	for _, name := range diff.Distinct(slices.Concat(names[1], names[2])) {
		merged[name] = l.merge(append(path, strings.Trim(name, `"`)), versions{records[0][name], records[1][name], records[2][name]})
	}
	// mergeNames leaves out a record that one side changed and the other deleted, so that goes at the end.
	var list []string
	for _, name := range diff.Distinct(slices.Concat(mergeNames(names, lines.Records), names[1], names[2])) {
		if record := merged[name]; record != "" {
			list = append(list, record)
		}
	}
	return list
}

// mergeNames merges three sequences. If none repeats a name, nor does the result.
func mergeNames(names [3][]string, choose lines.Join) []string {
	var texts [3]string
	areSets := true
	for i, list := range names {
		texts[i], areSets = strings.Join(append(list[:len(list):len(list)], ""), "\n"), areSets && allDiffer(list)
	}
	merged := strings.Split(lines.Resolve(texts[0], texts[1], texts[2], choose), "\n")
	if merged = merged[:len(merged)-1]; areSets {
		return diff.Distinct(merged)
	}
	return merged
}

func allDiffer(list []string) bool { return len(diff.Distinct(slices.Clone(list))) == len(list) }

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
