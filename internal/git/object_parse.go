package git

import (
	"bytes"
	"strings"
)

// Headers returns each value of one header of a commit or a tag, such as "parent".
func (o Object) Headers(name string) []string {
	headers, _, _ := bytes.Cut(o.Data, []byte("\n\n"))
	var values []string
	for line := range strings.SplitSeq(string(headers), "\n") {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			values = append(values, value)
		}
	}
	return values
}

// Header returns the first value of one header of a commit or a tag, or "".
func (o Object) Header(name string) string {
	if values := o.Headers(name); len(values) > 0 {
		return values[0]
	}
	return ""
}

// Message returns the message of a commit or a tag.
func (o Object) Message() []byte {
	_, message, _ := bytes.Cut(o.Data, []byte("\n\n"))
	return message
}
