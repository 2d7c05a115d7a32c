package structured

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/git-memory/git-memory/merge/internal/limit"
)

// TOML is the Format of a TOML document.
func TOML(text string) (Values, error) {
	if err := measureTOML(text); err != nil {
		return nil, err
	}
	var document any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	values := Values{}
	values.collect(0, reflect.ValueOf(document))
	return values, nil
}

// collect goes by reflection because the decoder has several types of slice.
func (values Values) collect(at path, value reflect.Value) {
	switch value.Kind() {
	case reflect.Invalid:
	case reflect.Interface:
		values.collect(at, value.Elem())
	case reflect.Map:
		for key, element := range value.Seq2() {
			values.collect(at.to(key.String()), element)
		}
	case reflect.Slice:
		for _, element := range value.Seq2() {
			values.collect(at.element(), element)
		}
	default:
		values[at.to(fmt.Sprint(value))]++
	}
}

// measureTOML runs before the decoder, which has no limits of its own and keeps
// each key with the names of all the tables around it.
func measureTOML(text string) error {
	type place struct{ depth, keyBytes int }
	var table, at place
	var open []place
	values, keyBytes, assigned := 0, 0, false
	for text != "" {
		c, size := text[0], tomlTokenSize(text)
		text = text[size:]
		switch {
		case c == '\n' && len(open) == 0:
			at, assigned = table, false
		case c == '[' && !assigned: // a table's header
			at = place{depth: 1}
		case c == ']' && !assigned:
			table, values = at, values+1
		case c == '[' || c == '{':
			at.depth++
			open, values, keyBytes = append(open, at), values+1, keyBytes+at.keyBytes
		case len(open) > 0 && c == ',':
			at, values = open[len(open)-1], values+1
		case len(open) > 0 && (c == ']' || c == '}'):
			open = open[:len(open)-1]
		case c == '.':
			at.depth, values, keyBytes = at.depth+1, values+1, keyBytes+at.keyBytes
		case c == '=':
			assigned, values, keyBytes = true, values+1, keyBytes+at.keyBytes
		case c != '#' && c > ' ':
			at.keyBytes += size
		}
		switch {
		case at.depth > limit.Depth:
			return limit.ErrDepth
		case values > limit.Values:
			return limit.ErrValues
		case keyBytes > limit.Bytes:
			return limit.ErrNameBytes
		}
	}
	return nil
}

// tomlTokenSize returns the size of the comment or string that text starts with, or else 1.
func tomlTokenSize(text string) int {
	end := text[:1]
	switch {
	case end == "#":
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		end = text[:3]
	case end != `"` && end != "'":
		return 1
	}
	for i := len(end); i < len(text); i++ {
		if text[i] == '\\' && end[0] == '"' {
			i++
		} else if strings.HasPrefix(text[i:], end) {
			// A string of several lines may end in quotation marks of its own.
			return len(text) - len(strings.TrimLeft(text[i:], end))
		}
	}
	return len(text)
}
