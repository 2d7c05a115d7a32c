package knowledge

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

const byteOrderMark = "\uFEFF"

// file is where a text is stored, and how.
type file struct {
	path    string
	style   style
	changed bool
}

// style is how an editor saved a file. A changed file is saved the same way.
type style struct {
	mark bool // starts with a byte order mark
	crlf bool
}

// decode returns a file's text with Unix line ends. UTF-16, which PowerShell
// writes and git cannot merge, becomes UTF-8.
func decode(content []byte) (string, style) {
	text, mark := strings.CutPrefix(string(content), byteOrderMark)
	if bytes.HasPrefix(content, []byte{0xFF, 0xFE}) {
		text = fromUTF16(content[2:], binary.LittleEndian)
	} else if bytes.HasPrefix(content, []byte{0xFE, 0xFF}) {
		text = fromUTF16(content[2:], binary.BigEndian)
	}
	crlf := 2*strings.Count(text, "\r\n") > strings.Count(text, "\n")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), style{mark, crlf}
}

func fromUTF16(content []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(content)/2)
	for i := range units {
		units[i] = order.Uint16(content[2*i:])
	}
	return string(utf16.Decode(units))
}

func (s style) encode(text string) []byte {
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if s.mark {
		text = byteOrderMark + text
	}
	return []byte(text)
}
