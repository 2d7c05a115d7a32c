package keyed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/limit"
)

// A member is a part of a merged object or list, with the versions that it came from.
type member struct {
	from   versions
	merged *value // nil if it is gone
}

// A style is how a whole document is laid out.
type style struct {
	side     int  // whose layout holds
	restyles bool // the other side has another, so what comes from there is laid out anew
	spacing
}

type spacing struct {
	newline, indent string
	spaced          bool // after a colon or a comma
}

// chooseStyle takes the style of the side that changed it.
func chooseStyle(roots versions, parsers *[3]parser) style {
	var all [3]spacing
	for i, root := range roots {
		all[i].spaced = parsers[i].spaced
		if lead := root.lead(); strings.Contains(lead, "\n") {
			all[i] = spacing{"\n", lead[strings.LastIndexByte(lead, '\n')+1:], true}
		}
	}
	side := first
	if len(roots[first].members) == 0 || all[first] == all[base] && all[second] != all[base] && len(roots[second].members) > 0 {
		side = second
	}
	return style{side, all[first] != all[second], all[side]}
}

// lead returns the white space before the first member.
func (v *value) lead() string {
	if v == nil || len(v.members) == 0 {
		return ""
	}
	return v.members[0].gap
}

// assembled is the version of a value that the merge put together. Its plain is
// its brackets, with the white space after its last member between them.
const assembled = base + 1

// assemble lays members out as the side does that changed the layout of their object or list.
func (s style) assemble(v versions, members []member) *value {
	side := s.side
	if own, other := v[side], v[1-side]; len(own.members) == 0 || !s.restyles && len(other.members) > 0 && own.lead() == v[base].lead() && other.lead() != own.lead() {
		side = 1 - side
	}
	model := v[side]
	inner := model.text[1 : len(model.text)-1]
	whole := &value{version: assembled, plain: model.text[:1] + model.text[1+len(strings.TrimRight(inner, space)):]}
	if members = slices.DeleteFunc(members, func(m member) bool { return m.merged == nil }); len(members) == 0 {
		whole.plain = model.text[:1] + model.text[len(model.text)-1:]
	}
	comma := s.comma(model, v[1-side], v[base])
	for i, m := range members {
		placed, own := *m.merged, cmp.Or(m.from[side], m.from[1-side])
		placed.head, placed.gap = own.head, own.gap
		foreign := m.from[side] == nil && (s.restyles || v[1-side].lead() != model.lead())
		switch old, other := m.from[base], m.from[1-side]; {
		case foreign && s.restyles:
			placed.head = s.head(own)
		case !s.restyles && old != nil && other != nil && v[1-side].lead() == model.lead():
			placed.head, _ = diff.Pick(old.head, own.head, other.head)
			placed.gap, _ = diff.Pick(old.gap, own.gap, other.gap)
		}
		if i == 0 {
			placed.gap = model.lead()
		} else if foreign || !strings.Contains(placed.gap, ",") {
			placed.gap = comma
		}
		whole.members = append(whole.members, &placed)
	}
	if s.restyles && side != s.side {
		whole.version = uint8(side)
	}
	return whole
}

// comma returns what stands between two members in the first of models.
func (s style) comma(models ...*value) string {
	lead := models[0].lead()
	for i, model := range models {
		if model != nil && len(model.members) > 1 && (i == 0 || !s.restyles && model.lead() == lead) {
			return model.members[len(model.members)-1].gap
		}
	}
	if lead == "" && s.spaced {
		return ", "
	}
	return "," + lead
}

func (s style) head(v *value) string {
	switch key := strings.TrimRight(v.head, space+":"); {
	case key == "":
		return ""
	case s.spaced:
		return key + ": "
	default:
		return key + ":"
	}
}

func (s style) write(v *value) string {
	w := writer{style: s}
	w.write(v, 0)
	return w.String()
}

type writer struct {
	style
	strings.Builder
}

func (w *writer) write(v *value, depth int) {
	anew := w.restyles && int(v.version) == 1-w.side
	if v.text != "" && (!anew || len(v.members) == 0) {
		w.WriteString(v.text)
		return
	}
	w.WriteByte(v.kind())
	for i, m := range v.members {
		switch {
		case anew:
			w.breakLine(i > 0, depth+1)
			w.WriteString(w.head(m))
		case w.isFull():
			w.WriteString(","[:min(i, 1)] + m.head)
		default:
			w.WriteString(m.gap + m.head)
		}
		w.write(m, depth+1)
	}
	if !anew {
		w.WriteString(v.plain[1:])
		return
	}
	if len(v.members) > 0 {
		w.breakLine(false, depth)
	}
	w.WriteString(v.plain[len(v.plain)-1:])
}

// isFull reports whether to stop laying out: one side's wide indentation, repeated
// for each of the other's values, could fill any memory.
func (w *writer) isFull() bool { return w.Len() > 2*limit.Bytes }

func (w *writer) breakLine(comma bool, depth int) {
	if comma {
		w.WriteByte(',')
	}
	if comma && w.newline == "" && w.spaced {
		w.WriteByte(' ')
	}
	w.WriteString(w.newline)
	for i := 0; i < depth && w.indent != "" && !w.isFull(); i++ {
		w.WriteString(w.indent)
	}
}
