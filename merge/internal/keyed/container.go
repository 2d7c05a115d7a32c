package keyed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// A member is one part of a JSON object or list, as it was written.
type member struct {
	key   string // decoded; "" in a list
	head  string // the key's own text, up to the value
	value string
}

// A container is a JSON object or list, opened one level deep.
type container struct {
	members []member
	// The white space before the first member, the comma between two, and the white space after the last.
	lead, separator, tail string
}

// open takes valid JSON that starts with a bracket or a brace.
func open(text string) container {
	var c container
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token()
	done := 1
	for decoder.More() {
		var m member
		if text[0] == '{' {
			key, _ := decoder.Token()
			m.key, _ = key.(string)
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		end := int(decoder.InputOffset())
		before := text[done : end-len(value)]
		m.head, m.value = strings.TrimLeft(before, ", \t\r\n"), text[end-len(value):end]
		if gap := before[:len(before)-len(m.head)]; len(c.members) == 0 {
			c.lead = gap
		} else {
			c.separator = gap
		}
		c.members, done = append(c.members, m), end
	}
	c.tail = text[done : len(text)-1]
	return c
}

// byKey lists an object's keys, and maps them to its members. If a key occurs twice, the map is the shorter.
func (c container) byKey() (keys []string, members map[string]member) {
	members = make(map[string]member, len(c.members))
	for _, m := range c.members {
		keys, members[m.key] = append(keys, m.key), m
	}
	return keys, members
}

// write lays members out as the first of models that has any does.
func write(brackets string, members []member, models ...container) string {
	if len(members) == 0 {
		return brackets
	}
	var layout container
	for _, model := range models {
		if len(layout.members) == 0 {
			layout = model
		}
		layout.separator = cmp.Or(layout.separator, model.separator)
	}
	parts := make([]string, len(members))
	for i, m := range members {
		parts[i] = m.head + m.value
	}
	return brackets[:1] + layout.lead + strings.Join(parts, cmp.Or(layout.separator, ","+layout.lead)) + layout.tail + brackets[1:]
}

// plain is a value without the choices that its writer made: white space, and
// the escapes of a string. It has no line break.
func plain(value string) string {
	var text string
	if strings.HasPrefix(value, `"`) && json.Unmarshal([]byte(value), &text) == nil && !strings.ContainsRune(text, '\uFFFD') {
		encoded, _ := json.Marshal(text)
		return string(encoded)
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, []byte(value))
	return compact.String()
}

func same(a, b string) bool { return a == b || plain(a) == plain(b) }
