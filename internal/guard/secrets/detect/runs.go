package detect

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets/ruleset"
)

const (
	shortestRun = 16
	// A longer run is searched in windows that overlap by more than any rule needs to see.
	window, windowOverlap = 4096, 512
	vendorReach           = 48
)

// readRuns visits each long run of token characters. It probes ahead, so most bytes of prose are never touched.
func (f *finder) readRuns() {
	text := f.text
	for probe := shortestRun - 1; probe < len(text); {
		start := inRun.skipBack(text, probe+1)
		if probe+1-start < shortestRun {
			probe = start + shortestRun - 1
			continue
		}
		probe = f.readRun(Span{start, inRun.skip(text, probe)}) + shortestRun
	}
}

// readRun looks for tokens in one run, and returns how far it has read.
func (f *finder) readRun(run Span) int {
	if !mayHoldToken(f.at(run)) {
		return run.End
	}
	blobs := f.noteEncoded(run)
	for _, m := range f.tokensIn(f.withoutMarkup(run), blobs) {
		// Among thousands of base64 characters, some spell a provider's prefix by chance.
		if inside(blobs, m.Span) {
			continue
		}
		f.matches = append(f.matches, m)
		if isKeyID(m.Rule) {
			f.readKeyPartner(m.End)
		}
	}
	if len(blobs) > 0 {
		return max(run.End, blobs[len(blobs)-1].End)
	}
	return run.End
}

// withoutMarkup takes a full stop and Markdown's _emphasis_ or ~~strike~~ off a run.
func (f *finder) withoutMarkup(run Span) Span {
	run.End = run.Start + len(strings.TrimRight(f.at(run), ".~"))
	if inner := strings.TrimLeft(f.at(run), "_~"); len(inner) < run.End-run.Start {
		run.Start = run.End - len(inner)
		run.End = run.Start + len(strings.TrimRight(inner, "_."))
	} else if id := digit.skipBack(f.text, run.Start-1); id > 0 && f.text[id-1] == '_' { // the emphasis opened earlier, as in "_ID:TOKEN_"
		run.End = run.Start + len(strings.TrimRight(inner, "_."))
	}
	return run
}

// tokensIn reads a run as if the text ended with it, so that no token takes in what follows.
func (f *finder) tokensIn(run Span, blobs []Span) []Match {
	g := finder{text: f.text[:run.End]}
	if run.End < len(f.text) {
		g.next = f.text[run.End]
	}
	for at := run.Start; at < run.End; at++ {
		if alnum.at(g.text, at) {
			at = max(g.readToken(at), alnum.skip(g.text, at))
		}
	}
	for start := run.Start; start < run.End; start += window - windowOverlap {
		if s := (Span{start, min(run.End, start+window)}); !inside(blobs, s) {
			g.readWithRuleSet(s)
		}
	}
	return g.matches
}

// inside reports whether s lies within one of the sorted blobs, and not at its start.
func inside(blobs []Span, s Span) bool {
	i, _ := slices.BinarySearchFunc(blobs, s.Start, func(b Span, at int) int { return b.Start - at })
	return i > 0 && s.End <= blobs[i-1].End
}

// mayHoldToken tells a run with something random in it from a path, an address or a long name.
func mayHoldToken(run string) bool {
	for i := 0; i < len(run); i++ {
		end := alnum.skip(run, i)
		if end-i >= 12 && (irregular(run[i:end], 20) || digit.all(run[i:end])) {
			return true
		}
		i = end
	}
	return (upper | digit).some(run) && irregular(run, 33)
}

// readToken tries the shapes that this package knows at the start of a word, and returns the end of what it found.
func (f *finder) readToken(at int) int {
	first := len(f.matches)
	if f.readJWT(at) || f.readProviderToken(at) || f.readShapedToken(at) {
		return f.matches[first].End
	}
	f.readUnknownPrefix(at)
	return at
}

func (f *finder) readWithRuleSet(s Span) {
	context := []byte(f.before(s.Start, vendorReach))
	if last := len(context) - 1; last >= 0 && !alnum.at(f.text, s.Start-1) && !strings.ContainsRune(":>,", rune(context[last])) {
		context[last] = ' ' // the rules expect the left edge that a token has in code
	}
	from := s.Start - len(context)
	for _, m := range ruleset.Find(string(context)+f.at(s), len(context)) {
		token := Span{from + m.Start, from + m.End}
		if alnum.at(f.text, token.End) { // longer than the rule expects
			token.End = urlSafe.skip(f.text[:min(len(f.text), token.End+windowOverlap)], token.End)
		}
		value := f.at(token)
		if madeUp(value) || !mayHoldToken(value) && !upper.all(value) {
			continue
		}
		// A vendor's name near a hash or a UUID proves little: "linear: 4f0c…" is more often a commit than a key.
		if lead := f.before(token.Start, vendorReach); m.ByName || isHex(value) && len(value) == 40 {
			if !random(value) || namesIdentifier(lead) || (!mixed(value) || isHex(value)) && !secretWords.among(lead) {
				continue
			}
		}
		f.add(m.Rule, rankToken, token)
	}
}

func isKeyID(rule string) bool {
	return strings.HasSuffix(rule, "-key-id") || rule == "aws-access-token"
}

// readKeyPartner finds the secret half that follows a cloud's access key id. It has no prefix of its own.
func (f *finder) readKeyPartner(at int) {
	const reach, shortest, longest = 120, 30, 40
	text := f.text[:min(len(f.text), at+reach+longest+1)]
	for i := at; i < min(len(text), at+reach); i++ {
		end := base64.skip(text, i)
		if value := text[i:end]; len(value) >= shortest && len(value) <= longest && mixed(value) && random(value) {
			f.add("cloud-secret-key", rankShape, Span{i, end})
			return
		}
		i = end
	}
}
