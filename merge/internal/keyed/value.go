package keyed

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/limit"
)

// A value is a JSON value as one version has it. One that is absent is nil.
type value struct {
	text  string // as written; empty for an object or list that the merge put together
	plain string // without the choices that its writer made: white space, and escapes

	gap  string // the comma and white space before it
	head string // in an object, its key as written, up to the value
	key  string // in an object, its key as a plain string, without the quotation marks

	members []*value
	line    int32 // of its head, counted from 0
	version uint8
}

// kind returns the first byte, or 0 for no value.
func (v *value) kind() byte {
	if v == nil {
		return 0
	}
	return v.plain[0]
}

func (v *value) nests() bool { return v.kind() == '{' || v.kind() == '[' }

func same(a, b *value) bool { return a == b || a != nil && b != nil && a.plain == b.plain }

func identical(a, b *value) bool { return a == b || a != nil && b != nil && a.text == b.text }

// Check fails unless text is JSON within the limits, and no object in it has a key twice.
func Check(text string) error {
	root, err := new(parser).parse(text)
	if err == nil && root.repeatsKey() {
		return errInvalid
	}
	return err
}

func (v *value) repeatsKey() bool {
	return v.kind() == '{' && !allDiffer(keysOf(v.members)) || slices.ContainsFunc(v.members, (*value).repeatsKey)
}

func keysOf(members []*value) []string {
	return namesOf(members, func(v *value) string { return v.key })
}

var errInvalid = errors.New("not JSON")

// A parser reads the texts of one version, each once. It leaves checking them to
// encoding/json, which can tell neither layout nor lines.
type parser struct {
	version uint8
	values  int
	spaced  bool // it has met white space inside a value

	rest  string
	line  int32
	plain strings.Builder
}

func (p *parser) parse(text string) (*value, error) {
	if content := []byte(text); !json.Valid(content) {
		if err := json.Unmarshal(content, new(struct{})); strings.Contains(err.Error(), "exceeded max depth") {
			return nil, limit.ErrDepth
		}
		return nil, errInvalid
	}
	p.rest, p.plain = text, strings.Builder{}
	p.plain.Grow(len(text)) // it never moves, so each value's plain is a part of one string
	root := &value{gap: p.skip(space)}
	root.line = p.line
	if p.read(root); p.values > limit.Values {
		return nil, limit.ErrValues
	}
	return root, nil
}

const space = " \t\r\n"

func (p *parser) skip(set string) string {
	rest := strings.TrimLeft(p.rest, set)
	skipped := p.rest[:len(p.rest)-len(rest)]
	p.rest, p.line = rest, p.line+int32(strings.Count(skipped, "\n")) //nolint:gosec // within limit.Bytes
	return skipped
}

func (p *parser) take(size int) {
	p.plain.WriteString(p.rest[:size])
	p.rest = p.rest[size:]
}

func (p *parser) read(v *value) {
	text, start := p.rest, p.plain.Len()
	p.values++
	v.version = p.version
	switch text[0] {
	case '{', '[':
		p.readMembers(v)
	case '"':
		p.readString()
	default:
		size := strings.IndexAny(text, space+",]}")
		if size < 0 {
			size = len(text)
		}
		p.take(size)
	}
	v.text, v.plain = text[:len(text)-len(p.rest)], p.plain.String()[start:]
}

func (p *parser) readMembers(v *value) {
	isObject := p.rest[0] == '{'
	for p.take(1); p.values <= limit.Values; {
		gap := p.skip(space + ",")
		if p.rest[0] == '}' || p.rest[0] == ']' {
			p.take(1)
			return
		}
		if len(v.members) > 0 {
			p.plain.WriteByte(',')
		}
		m := &value{gap: gap, line: p.line}
		if text := p.rest; isObject {
			key := p.readString()
			p.skip(space + ":")
			p.plain.WriteByte(':')
			m.key, m.head = key[1:len(key)-1], text[:len(text)-len(p.rest)]
		}
		p.spaced = p.spaced || strings.HasSuffix(gap, " ") || strings.HasSuffix(m.head, " ")
		p.read(m)
		v.members = append(v.members, m)
	}
}

var fewestEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\x00", `\u0000`)

// readString returns the string in its plain form.
func (p *parser) readString() string {
	end, escaped := 1, false
	for ; p.rest[end] != '"'; end++ {
		if p.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	text := p.rest[:end+1]
	p.rest = p.rest[end+1:]
	if escaped {
		var decoded string
		if json.Unmarshal([]byte(text), &decoded) == nil && !strings.ContainsRune(decoded, '\uFFFD') {
			text = `"` + fewestEscapes.Replace(decoded) + `"`
		}
	}
	p.plain.WriteString(text)
	return text
}
