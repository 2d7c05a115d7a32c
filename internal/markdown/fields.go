package markdown

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Fields are the values of each key of a frontmatter. Keys are in lower case.
type Fields map[string][]string

// First returns the first value that any of the keys has, or "".
func (f Fields) First(keys ...string) string {
	for _, key := range keys {
		if values := f[key]; len(values) > 0 {
			return values[0]
		}
	}
	return ""
}

// Plain returns the YAML with ordinary spaces and line endings.
func (f Frontmatter) Plain() string { return strings.ReplaceAll(WithLF(f.YAML), noBreakSpace, " ") }

// Fields reads the frontmatter. Agents often write text that is not quite YAML,
// such as a description with a colon in it; that is read line by line.
// So is a huge one, which as YAML can take 200 times its size in memory.
func (f Frontmatter) Fields() Fields {
	const largest = 256 << 10
	if len(f.YAML) <= largest {
		if fields, valid := parse(f.Plain()); valid {
			return fields
		}
	}
	fields := Fields{}
	for line := range strings.Lines(f.Plain()) {
		if key, ok := Key(strings.ToLower(line)); ok && !strings.Contains(key, " ") {
			if _, value, found := strings.Cut(strings.TrimSpace(line), ": "); found {
				fields[key] = append(fields[key], strings.Trim(value, `"' `))
			}
		}
	}
	return fields
}

// MaySet reports whether any reading of the frontmatter gives key one of the
// values, which are in lower case. It is for a guard, so it errs towards yes: a
// line that looks like the field counts at any depth, and in broken YAML.
func (f Frontmatter) MaySet(key string, values ...string) bool {
	source := f.Plain()
	if !strings.Contains(strings.ToLower(source), key) && !strings.Contains(source, `\`) { // an escape can spell the key
		return false
	}
	isWanted := func(value string) bool { return slices.Contains(values, strings.ToLower(value)) }
	fields, valid := parse(source)
	if !valid {
		source = strings.NewReplacer("{", "\n", ",", "\n", "}", "\n").Replace(source)
	}
	awaited := false // the key has come, and its value has not
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, "#")
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(bare(name), key) {
			awaited, line = true, value
		}
		if value := bare(strings.TrimPrefix(line, ":")); awaited && value != "" {
			if isWanted(value) || !valid && value[0] == '*' { // an alias that cannot be followed
				return true
			}
			awaited = false
		}
	}
	return slices.ContainsFunc(fields[key], isWanted)
}

// bare returns a scalar without its quotes, anchor, tag or block indicator.
func bare(scalar string) string {
	words := slices.DeleteFunc(strings.Fields(scalar), func(word string) bool { return strings.ContainsAny(word[:1], "&!?|>") })
	return strings.Trim(strings.Join(words, " "), `"' `)
}

func parse(source string) (fields Fields, valid bool) {
	fields = Fields{}
	var document yaml.Node
	if valid = yaml.Unmarshal([]byte(source), &document) == nil; valid {
		fields.collect(&document, map[*yaml.Node]bool{})
	}
	return fields, valid
}

// collect reads each mapping once, since an alias can lead back to it.
func (f Fields) collect(node *yaml.Node, seen map[*yaml.Node]bool) {
	if node = cmp.Or(node.Alias, node); seen[node] {
		return
	}
	if seen[node] = true; node.Kind != yaml.MappingNode {
		for _, child := range node.Content {
			f.collect(child, seen)
		}
		return
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := strings.ToLower(cmp.Or(pair[0].Alias, pair[0]).Value), pair[1]
		if key == "metadata" || key == "<<" { // Claude Code keeps the type under metadata
			f.collect(value, seen)
			continue
		}
		values := f[key]
		for _, item := range append([]*yaml.Node{value}, value.Content...) {
			if item = cmp.Or(item.Alias, item); item.Kind == yaml.ScalarNode && item.Tag != "!!null" && value.Kind != yaml.MappingNode {
				values = append(values, strings.TrimSpace(item.Value))
			}
		}
		f[key] = values
	}
}
