package notes

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A marker looks like this. Fields at their default are left out, because the
// index has a ceiling in bytes.
//
//	<!-- mem:1 id=3fa2b19c0d41 at=2026-03-10T09:30:00.25Z by=laptop kind=preference -->
const markerVersion = 1

// ErrNewerFormat means that a later release wrote a marker in the note.
var ErrNewerFormat = errors.New("a newer git-memory wrote this entry")

func (m Meta) marker() string {
	var b strings.Builder
	b.WriteString(markdown.MarkerOpen + strconv.Itoa(markerVersion))
	field := func(name, value, byDefault string) {
		if value != byDefault {
			b.WriteString(" " + name + "=" + quote(value))
		}
	}
	stamp := func(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }
	field("id", m.ID, "")
	field("at", stamp(m.Time), stamp(time.Time{}))
	field("by", m.Device, "")
	field("kind", m.Kind, Fact)
	field("scope", m.Scope, Workspace)
	field("name", m.Key, "") // secret scanners take "key=" for a credential
	field("source", m.Source, "")
	field("seen", m.SourceDigest, "")
	field("expires", stamp(m.Expires), stamp(time.Time{}))
	field("quoted", strconv.FormatBool(m.Quoted), "false")
	field("distinct", strconv.FormatBool(m.Distinct), "false")
	field("after", m.After, "")
	field("stays", strconv.FormatBool(m.Stays), "false")
	return b.String() + markdown.MarkerClose
}

// quote keeps a value from ending its field, its line or the comment.
func quote(value string) string {
	quoted := strings.NewReplacer("<", `\x3c`, ">", `\x3e`, "--", `-\x2d`).Replace(strconv.Quote(value))
	if value != "" && len(quoted) == len(value)+2 && !strings.Contains(value, " ") {
		return value
	}
	return quoted
}

// cutMarker splits line around its marker. Words that the owner typed after
// the marker stay in text. A damaged marker is ordinary text.
func cutMarker(line string) (text string, meta Meta, found bool, err error) {
	before, inside, after, found := markdown.CutMarker(line)
	if !found {
		return line, Meta{}, false, nil
	}
	number, fields, _ := strings.Cut(inside, " ")
	version, _ := strconv.Atoi(number) // 0 if it is no number
	if version < 1 {
		return line, Meta{}, false, nil
	}
	if version > markerVersion {
		return line, Meta{}, false, ErrNewerFormat
	}
	if meta, found = parseFields(fields); !found {
		return line, Meta{}, false, nil
	}
	return strings.TrimSuffix(before, " ") + strings.TrimRight(after, " \t"), meta, true, nil
}

func parseFields(fields string) (Meta, bool) {
	meta := Meta{Kind: Fact, Scope: Workspace}
	for fields != "" {
		name, rest, ok := strings.Cut(fields, "=")
		if !ok {
			return Meta{}, false
		}
		value, next, _ := strings.Cut(rest, " ")
		if strings.HasPrefix(rest, `"`) {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				return Meta{}, false
			}
			value, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			next = rest[len(quoted):]
		}
		meta.set(name, value)
		fields = strings.TrimLeft(next, " ")
	}
	return meta, IsID(meta.ID)
}

func (m *Meta) set(name, value string) {
	switch name {
	case "id":
		m.ID = value
	case "at":
		m.Time = parseTime(value)
	case "by":
		m.Device = value
	case "kind":
		m.Kind = value
	case "scope":
		m.Scope = value
	case "name":
		m.Key = value
	case "source":
		m.Source = value
	case "seen":
		m.SourceDigest = value
	case "expires":
		m.Expires = parseTime(value)
	case "quoted":
		m.Quoted = value != "false"
	case "distinct":
		m.Distinct = value != "false"
	case "after":
		m.After = value
	case "stays":
		m.Stays = value != "false"
	}
}

func parseTime(value string) time.Time {
	if t, err := time.Parse(time.RFC3339, value); err == nil {
		return t.UTC()
	}
	return DateIn(value)
}

// Text that looks like a marker is stored with a Markdown escape, "<\!-- mem:",
// so that it can never forge an id or a provenance.
var lookalike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(\\*)!-- mem:`) })

func escape(text string) string {
	if !strings.Contains(text, markdown.MarkerOpen[1:]) {
		return text
	}
	return lookalike().ReplaceAllString(text, `<\${1}!-- mem:`)
}

func unescape(text string) string {
	if !strings.Contains(text, markdown.MarkerOpen[1:]) {
		return text
	}
	return lookalike().ReplaceAllStringFunc(text, func(s string) string { return strings.Replace(s, `\`, "", 1) })
}
