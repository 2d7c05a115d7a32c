package python

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
)

// ErrTooDeep says that a document has more levels than Load was told to accept.
var ErrTooDeep = errors.New("the JSON is nested deeper than the limit")

// Load is json.loads, for a document nested at most maxDepth levels. It also
// takes what Windows tools save: a byte order mark, and UTF-16 after one.
func Load(data []byte, maxDepth int) (Value, error) {
	data, err := ToUTF8(data)
	if err != nil {
		return Value{}, err
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal(data, new(json.RawMessage)); errors.As(err, &syntax) {
		if strings.Contains(syntax.Error(), "exceeded max depth") { // encoding/json has a limit of its own
			return Value{}, ErrTooDeep
		}
		before := data[:max(syntax.Offset-1, 0)]
		line := 1 + bytes.Count(before, []byte("\n"))
		column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		return Value{}, Raise("JSONDecodeError", "%v: line %d column %d", syntax, line, column)
	}
	return (&reader{rest: data}).value(maxDepth)
}

// ToUTF8 returns the text of a file as UTF-8 with no byte order mark.
func ToUTF8(data []byte) ([]byte, error) {
	if data = []byte(markdown.Decode(data)); !utf8.Valid(data) {
		return nil, Raise("UnicodeDecodeError", "the text is not valid UTF-8; save it as UTF-8")
	}
	return data, nil
}

// UnmarshalJSON lets a Value be a field of a decoded struct.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = (&reader{rest: data}).value(math.MaxInt)
	return err
}

// reader builds values from text that encoding/json has already found valid.
type reader struct{ rest []byte }

// peek skips to the next value or closing bracket and returns its first byte.
func (r *reader) peek() byte {
	r.rest = bytes.TrimLeft(r.rest, " \t\r\n,:")
	return r.rest[0]
}

func (r *reader) value(levels int) (Value, error) {
	switch r.peek() {
	case '{':
		return r.container(Dict, levels)
	case '[':
		return r.container(List, levels)
	case '"':
		text, err := r.text()
		return Text(text), err
	}
	end := bytes.IndexAny(r.rest, " \t\r\n,]}")
	if end < 0 {
		end = len(r.rest)
	}
	literal := string(r.rest[:end])
	r.rest = r.rest[end:]
	return scalar(literal)
}

func (r *reader) container(kind Kind, levels int) (Value, error) {
	if levels == 0 {
		return Value{}, ErrTooDeep
	}
	v := Value{Kind: kind}
	places := map[string]int{}
	for r.rest = r.rest[1:]; r.peek() != '}' && r.peek() != ']'; {
		place := len(v.Items)
		if kind == Dict {
			key, err := r.text()
			if err != nil {
				return v, err
			}
			if first, repeated := places[key]; repeated {
				place = first
			} else {
				places[key], v.Keys = place, append(v.Keys, key)
			}
		}
		item, err := r.value(levels - 1)
		if err != nil {
			return v, err
		}
		if place == len(v.Items) {
			v.Items = append(v.Items, item)
		} else {
			v.Items[place] = item
		}
	}
	r.rest = r.rest[1:]
	return v, nil
}

func (r *reader) text() (text string, err error) {
	end, escaped := 1, false
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] != '\\' {
			continue
		}
		escaped = true
		// encoding/json would quietly put U+FFFD in the place of a lone surrogate.
		if first := escapedRune(r.rest[end:]); utf16.IsSurrogate(first) {
			if utf16.DecodeRune(first, escapedRune(r.rest[end+6:])) == utf8.RuneError {
				return "", Raise("UnicodeEncodeError", `\u%04x is half of a surrogate pair; write the whole character`, first)
			}
			end += 6
		}
		end++
	}
	quoted := r.rest[:end+1]
	r.rest = r.rest[end+1:]
	if !escaped {
		return string(quoted[1:end]), nil
	}
	err = json.Unmarshal(quoted, &text)
	return text, err
}

// escapedRune returns the code of the \uXXXX that text starts with, or 0.
func escapedRune(text []byte) rune {
	if !bytes.HasPrefix(text, []byte(`\u`)) {
		return 0
	}
	code, _ := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(uint16(code))
}

func scalar(literal string) (Value, error) {
	switch {
	case literal == "null":
		return Value{Kind: None}, nil
	case literal == "true" || literal == "false":
		return Value{Kind: Bool, Text: literal}, nil
	case literal == "-0":
		return Value{Kind: Int, Text: "0"}, nil
	case !strings.ContainsAny(literal, ".eE"):
		return Value{Kind: Int, Text: literal}, nil
	}
	f, err := strconv.ParseFloat(literal, 64)
	if err != nil {
		return Value{}, ValueError("a number is too large for a float; write it as a string")
	}
	return Number(f), nil
}

// Number returns f as a value that is spelt as repr(f).
func Number(f float64) Value {
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return Value{Kind: Float, Text: strconv.FormatFloat(f, 'e', -1, 64)}
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return Value{Kind: Float, Text: text}
}
