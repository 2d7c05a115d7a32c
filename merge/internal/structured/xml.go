package structured

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/limit"
)

// XML is the Format of a well-formed XML document.
func XML(text string) (Values, error) {
	// The decoder holds all attributes of an element at once, so they are counted first.
	if strings.Count(text, "<")-strings.Count(text, "</")+strings.Count(text, "=") > limit.Values {
		return nil, limit.ErrValues
	}
	values, open := Values{}, []path{0}
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > limit.Depth {
				return nil, limit.ErrDepth
			}
			at := open[len(open)-1].to(token.Name.Local)
			open = append(open, at)
			for _, attribute := range token.Attr {
				values[at.to("@"+attribute.Name.Local).to(attribute.Value)]++
			}
		case xml.CharData:
			for line := range strings.Lines(string(token)) {
				if line = strings.TrimSpace(line); line != "" {
					values[open[len(open)-1].to(line)]++
				}
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}
