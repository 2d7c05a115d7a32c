package detect

import "strings"

// readPEM reads a private key from its "BEGIN" on, however it was quoted, indented or put on one line.
func (f *finder) readPEM(cue Span) {
	if !strings.HasSuffix(strings.TrimSuffix(f.before(cue.Start, 4), " "), "-") {
		return
	}
	header, _, closed := strings.Cut(f.after(cue.Start, 60), "--")
	if closed && strings.Contains(header, "PRIVATE KEY") {
		f.readKeyBody(cue.Start + len(header))
	}
}

func (f *finder) readPuTTYKey(cue Span) { f.readKeyBody(cue.End) }

// readKeyBody joins the lines of base64 that follow, so that the key's fingerprint is the same in every layout.
func (f *finder) readKeyBody(at int) {
	const headerReach, lineGap, shortestLine, shortestKey = 200, 24, 36, 40
	var body Span
	var key strings.Builder
	for limit := at + headerReach; at < min(limit, len(f.text)); at++ {
		if strings.HasPrefix(f.text[at:], "--END") || strings.HasPrefix(f.text[at:], "- END") {
			break
		}
		if f.text[at] == '\\' { // an escaped line break
			at++
			continue
		}
		end := (base64 | pad).skip(f.text, at)
		if end == at {
			continue
		}
		isLast := key.Len() > 0 && strings.HasPrefix(strings.TrimLeft(f.text[end:min(len(f.text), end+lineGap)], " \t\r\n\\rn>"), "--")
		isPadded := key.Len() > 0 && f.text[end-1] == '=' // the short line before a PGP checksum, or of a key that was cut off
		if end-at >= shortestLine || isLast || isPadded {
			if key.Len() == 0 {
				body.Start = at
			}
			key.WriteString(f.text[at:end])
			body.End, limit = end, end+lineGap
		}
		at = end - 1
	}
	if value := key.String(); len(value) >= shortestKey && irregular(value, 35) && !strings.Contains(value, "EXAMPLE") {
		// It outranks a token, whose prefix a line of the key may spell.
		f.matches = append(f.matches, Match{Span: body, Rule: "private-key", Value: value, Rank: rankKey})
	}
}

// grammar words appear in any real sentence of twelve words, and not in a wallet's word list.
const grammar words = " the and for are was with from not but has had its our your their should would which were been "

// readSeedPhrase finds the twelve or more plain words that restore a wallet.
func (f *finder) readSeedPhrase(cue Span) {
	const reach, fewest, most = 40, 12, 24
	text := f.text[:min(len(f.text), cue.End+reach+most*10)]
	for start := cue.End; start < min(len(text), cue.End+reach); start++ {
		if !lower.at(text, start) || alnum.at(text, start-1) {
			continue
		}
		count, end := 0, start
		for at := start; count < most; at = end + 1 {
			next := lower.skip(text, at)
			if size := next - at; size < 3 || size > 8 || grammar.has(text[at:next]) {
				break
			}
			count, end = count+1, next
			if !strings.HasPrefix(text[end:], " ") {
				break
			}
		}
		if count >= fewest {
			f.add("seed-phrase", rankSyntax, Span{start, end})
			return
		}
	}
}
