package detect

import "strings"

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
