package keyed

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// Losses name the places at which each side's value gave way, such as "jobs.backup.runs".
// The name of the whole file is "".
type Losses struct{ Earlier, Later []string }

// Document merges two valid JSON texts that a program wrote, and never stops.
// Past a limit, later wins whole.
func Document(base, earlier, later string) (string, Losses) {
	m := merger{settles: true}
	text, err := m.mergeTexts([3]string{later, earlier, base})
	if err != nil {
		return later, Losses{Earlier: []string{""}}
	}
	return text, m.losses
}

// Lines merges JSON Lines, or any log. Every line that either side added is
// kept, and a record that both edited merges by key.
func Lines(base, earlier, later string) (string, Losses) {
	lists, ok := parseRecords([3]string{later, earlier, base})
	names, identified := identify(lists, false)
	if !ok || !identified {
		return strings.Join(lines.Settle(lines.Split(base), lines.Split(earlier), lines.Split(later), lines.Records, keepAdded), ""), Losses{}
	}
	m := merger{settles: true}
	records, _ := m.mergeItems(list{lists, names, true})
	var text strings.Builder
	for _, record := range records {
		if record.merged != nil {
			text.WriteString(m.style.write(record.merged) + "\n")
		}
	}
	return text.String(), m.losses
}

// parseRecords fails unless each line is an object, and the first may have an id.
func parseRecords(texts [3]string) (lists [3][]*value, ok bool) {
	for i, text := range texts {
		p := parser{version: uint8(i)}
		for line := range strings.Lines(text) {
			record, err := p.parse(line)
			if err != nil || record.kind() != '{' || len(record.text)+1 != len(line) || len(lists[i]) == 0 && len(idKeys(record)) == 0 {
				return [3][]*value{}, false
			}
			lists[i] = append(lists[i], record)
		}
	}
	return lists, true
}

// keepAdded settles a dispute between records: the base's go, and all that are new stay.
func keepAdded(d lines.Dispute) []string { return lines.Records(d.Added[second], d.Added[first]) }

// settle decides between two values. The first is that of the later commit.
func (m *merger) settle(v versions) *value {
	// A change wins over a deletion, and a time over an earlier one.
	if v[first] == nil || v[second] != nil && !v[first].nests() && !v[second].nests() &&
		stamp.IsAfter(strings.Trim(v[second].text, `"`), strings.Trim(v[first].text, `"`)) {
		m.losses.Later = append(m.losses.Later, m.place())
		return v[second]
	}
	m.losses.Earlier = append(m.losses.Earlier, m.place())
	return v[first]
}

// place names the value at hand. It is cut short, as each loss under a long key would repeat it.
func (m *merger) place() string {
	const longest = 200
	var name []byte
	for i, key := range m.path {
		if i > 0 {
			name = append(name, '.')
		}
		if name = append(name, key[:min(len(key), longest+1)]...); len(name) > longest {
			return strings.ToValidUTF8(string(name[:longest]), "") + "…"
		}
	}
	return string(name)
}
