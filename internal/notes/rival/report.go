package rival

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/term"
)

// Warnings puts pairs into words. It quotes the first few, and gives only the places of the rest.
// then is the command that follows an edit, or "".
func Warnings(pairs []Pair, then string) (warnings []string) {
	const mostQuoted, mostPlaces = 5, 15
	if then != "" {
		then = " and run: " + then
	}
	var places []string
	for i, p := range pairs {
		place := fmt.Sprintf("%s:%d and %s:%d", p.Path, p.Line, p.Path, p.OtherLine)
		if i >= mostQuoted {
			places = append(places, place)
			continue
		}
		warnings = append(warnings, fmt.Sprintf(`%s may be rivals, one from each side: "%s" and "%s"; both were kept, so if one is wrong, delete that line%s`,
			place, p.Text, p.OtherText, then))
	}
	if len(places) > 0 {
		warnings = append(warnings, "more lines may be rivals, and were kept too: "+strings.Join(term.Abridge(places, mostPlaces), ", "))
	}
	return warnings
}

// withoutSecrets reads the whole note, since a line alone may not show that it holds a secret.
func withoutSecrets(path string, note []byte, pairs []Pair) []Pair {
	if len(pairs) == 0 {
		return nil
	}
	redactor := secrets.New().Redactor(nil)
	redactor.Learn(path, note)
	clean, ok := redactor.Redact(path, note)
	redact := func(text string) string {
		if text = redactor.Text(text); ok && bytes.Contains(clean, []byte(text)) {
			return text
		}
		return secrets.Marker
	}
	for i, p := range pairs {
		pairs[i].Text, pairs[i].OtherText = redact(p.Text), redact(p.OtherText)
	}
	return pairs
}
