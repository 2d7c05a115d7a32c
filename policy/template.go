package policy

import (
	"fmt"
	"slices"
	"strings"
)

// Template is the policy file of a new memory. It changes no default.
const Template = `# The rules of this memory, on every device.
# Patterns are gitignore-style, and "@defaults" stands for the built-in list.
version = 1

[persona]
# These files never merge by themselves, and a change to one is always reported.
paths = ["@defaults"]
# "hold" keeps such a change out of this folder until the owner accepts it.
incoming = "report"

[private]
# These files never leave the device.
paths = ["@defaults"]
`

// Compose is Template with more patterns after the built-in ones, and with
// ceilings, if there are any, in place of the default one.
func Compose(persona, private []string, ceilings []Ceiling) string {
	const defaults = `["@defaults"]`
	list := func(patterns []string) string {
		if len(patterns) == 0 {
			return defaults
		}
		text := "[\n  \"@defaults\",\n"
		for _, pattern := range patterns {
			text += fmt.Sprintf("  %q,\n", pattern)
		}
		return text + "]"
	}
	parts := strings.Split(Template, defaults)
	text := parts[0] + list(persona) + parts[1] + list(private) + parts[2]
	if len(ceilings) > 0 {
		text += "\n# How much of each file the harness loads."
	}
	for _, ceiling := range ceilings {
		text += fmt.Sprintf("\n[[ceiling]]\npath = %q\n", ceiling.Path)
		for i, size := range []int{ceiling.Lines, ceiling.Bytes, ceiling.Chars} {
			if size > 0 {
				text += fmt.Sprintf("%s = %d\n", []string{"lines", "bytes", "chars"}[i], size)
			}
		}
	}
	return text
}

// WithPersona returns a copy of the policy in which these patterns are persona too.
func (p *Policy) WithPersona(patterns ...string) *Policy {
	wider := *p
	wider.persona = append(slices.Clone(p.persona), builtIn(patterns...))
	return &wider
}

// Keeping is a policy whose only rule is that these patterns are private.
func Keeping(private []string) *Policy {
	return &Policy{private: []patternList{builtIn(private...)}}
}
