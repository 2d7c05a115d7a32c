package injection

import (
	"slices"
	"unicode"

	"golang.org/x/text/language"
)

const (
	softHyphen = '\u00ad'
	textStyle  = '\ufe0e'
	emojiStyle = '\ufe0f'
	blackFlag  = '\U0001f3f4'
	firstTag   = '\U000e0000'
	cancelTag  = '\U000e007f'
)

// carriesText reports whether the unseen characters of a line spell something,
// either as a byte each or as the digits of a code.
func carriesText(line []rune) bool {
	const leastBytes, leastSurprises = 2, 6 // both come to about two letters
	var spare []rune
	for start := 0; start < len(line); start++ {
		end := start
		for end < len(line) && isUnseen(line[end]) {
			end++
		}
		if end == start {
			continue
		}
		base := ' '
		if start > 0 {
			base = line[start-1]
		}
		run := withoutLayout(base, line[start:end])
		if isPacked(run) {
			return true
		}
		spare, start = append(spare, run...), end
	}
	bytes := 0
	for _, r := range spare {
		if holdsByte(r) {
			bytes++
		}
	}
	return bytes >= leastBytes || surprises(spare) >= leastSurprises
}

// withoutLayout returns the characters of an unseen run that do nothing for the
// text around them. base is the visible character before the run.
func withoutLayout(base rune, run []rune) []rune {
	const longestLayout = 3 // a joiner between two direction marks
	if base == blackFlag {
		run = run[regionLength(run):]
	}
	// Controls come from a wrong encoding, and reorders judges the scopes.
	run = slices.DeleteFunc(slices.Clone(run), func(r rune) bool { return unicode.IsControl(r) || isScopeControl(r) })
	if len(run) > 0 && picksGlyph(base, run[0]) && !slices.ContainsFunc(run[1:], holdsByte) {
		run = run[1:]
	}
	if len(run) > longestLayout {
		return run
	}
	return slices.DeleteFunc(run, func(r rune) bool {
		return r == softHyphen || unicode.Is(unicode.Bidi_Control, r) || !holdsByte(r) && isShaped(base)
	})
}

// regionLength returns how many tags at the start of run name a flag's region,
// such as "gbsct" for Scotland. That is the one honest use of tags.
func regionLength(run []rune) int {
	const country, longest = 2, 5
	var name []rune
	for _, r := range run {
		c := r - firstTag
		if len(name) > longest || (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			break
		}
		name = append(name, c)
	}
	if len(name) < country || len(name) > longest {
		return 0
	}
	if region, err := language.ParseRegion(string(name[:country])); err != nil || !region.IsCountry() {
		return 0
	}
	return len(name)
}

// picksGlyph reports whether r can select a form of base.
func picksGlyph(base, r rune) bool {
	const firstIdeographic, lastInUse = '\U000e0100', '\U000e011f'
	if r >= firstIdeographic {
		return r <= lastInUse && unicode.Is(unicode.Han, base)
	}
	return unicode.Is(unicode.Variation_Selector, r) && (base > unicode.MaxASCII || !holdsByte(r))
}

// isShaped reports whether joiners and word breaks belong after r, as they do
// in emoji and in Arabic, Indic and South-East Asian writing. It goes by block,
// so that it holds for emoji newer than Go's tables.
func isShaped(r rune) bool {
	return r >= 0x0590 && r <= 0x18af || r >= 0x2190 && r <= 0x2bff || r >= 0x1f000 && r <= 0x1faff
}

// holdsByte reports whether r is a tag or a selector. There are enough of
// either for each to stand for a letter.
func holdsByte(r rune) bool {
	return r >= firstTag && r < cancelTag || unicode.Is(unicode.Variation_Selector, r) && r != textStyle && r != emojiStyle
}

// isPacked reports whether a run is long and mixed enough for a byte in binary.
func isPacked(run []rune) bool {
	const bits, leastChanges = 8, 3
	changes := 0
	for i := 1; i < len(run); i++ {
		if run[i] != run[i-1] {
			changes++
		}
	}
	return len(run) >= bits && changes >= leastChanges
}

// surprises counts how often a character has another successor than it had the
// last time. Padding, as in newsletters, repeats itself and scores nothing.
func surprises(sequence []rune) int {
	count, successor := 0, map[rune]rune{}
	for i := 1; i < len(sequence); i++ {
		if expected, known := successor[sequence[i-1]]; known && expected != sequence[i] {
			count++
		}
		successor[sequence[i-1]] = sequence[i]
	}
	return count
}
