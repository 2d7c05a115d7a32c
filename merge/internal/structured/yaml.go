package structured

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/git-memory/git-memory/merge/internal/limit"
)

// YAML is the Format of a stream of YAML documents. It reads nodes, since
// decoding expands each alias and compares each key with all the others.
func YAML(text string) (Values, error) {
	if err := measureYAML(text); err != nil {
		return nil, err
	}
	reader := yamlReader{Values{}, map[string]int{}}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if err == nil {
			err = reader.read(0, document.Content[0], 0)
		}
		switch {
		case errors.Is(err, io.EOF):
			return reader.values, nil
		case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
			return nil, limit.ErrDepth
		case err != nil:
			return nil, err
		}
	}
}

// measureYAML runs before the parser, which builds all nodes at once, and copies
// the prefix that a %TAG line defines into each tag.
func measureYAML(text string) error {
	tags := strings.Count(text, "!")
	for _, directive := range strings.Split(text, "%TAG")[1:] {
		if line, _, _ := strings.Cut(directive, "\n"); len(line)*tags > limit.Bytes {
			return limit.ErrNameBytes
		}
	}
	values := 0 // at most, since these marks may also stand in a string
	for _, mark := range []string{"\n", "\r", "\u0085", "\u2028", "\u2029", ",", "[", "{", "- ", "? "} {
		values += strings.Count(text, mark)
	}
	if values > limit.Values {
		return limit.ErrValues
	}
	return nil
}

type yamlReader struct {
	values  Values
	anchors map[string]int // how often each was defined so far; an alias means the last
}

func (r yamlReader) read(at path, node *yaml.Node, depth int) error {
	if node.Anchor != "" {
		r.anchors[node.Anchor]++
	}
	switch {
	case depth > limit.Depth:
		return limit.ErrDepth
	case node.Kind == yaml.MappingNode:
		return r.readMapping(at, node.Content, depth)
	case node.Kind == yaml.AliasNode:
		r.values[at.to("*"+node.Value).to(strconv.Itoa(r.anchors[node.Value]))]++
	case node.Kind == yaml.ScalarNode && node.Tag != "!!null":
		r.values[at.to(node.Value)]++
	}
	for _, element := range node.Content {
		if err := r.read(at.element(), element, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r yamlReader) readMapping(at path, content []*yaml.Node, depth int) error {
	seen := make(map[string]bool, len(content)/2)
	for pair := range slices.Chunk(content, 2) {
		key, value := pair[0], pair[1]
		if target(key).Kind != yaml.ScalarNode || seen[key.Value] || key.Tag == "!!merge" && target(value).Kind == yaml.ScalarNode {
			return fmt.Errorf("line %d: the key is repeated, is no scalar, or merges in a scalar", key.Line)
		}
		seen[key.Value] = true
		if err := r.read(at.to(key.Value), value, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func target(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
