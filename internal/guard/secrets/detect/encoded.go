package detect

import "strings"

const (
	shortestEncoded = 20
	shortestBlob    = 60
)

// noteEncoded records the parts of a run that may be base64 or hex, and returns those long enough to be data.
func (f *finder) noteEncoded(run Span) (blobs []Span) {
	for i := run.Start; i < run.End; i++ {
		s := Span{i, base64.skip(f.text, i)}
		i = s.End
		if isBlob(f.at(s)) {
			s.End = f.wrappedEnd(s)
			blobs = append(blobs, s)
		}
		f.noteSpan(s)
	}
	if !strings.ContainsAny(f.at(run), "-_/") || len(blobs) > 0 && blobs[0].End >= run.End-len("==") {
		return blobs
	}
	for i := run.Start; i < run.End; i++ { // the URL-safe alphabet
		s := Span{i, urlSafe.skip(f.text, i)}
		i = s.End
		f.noteSpan(s)
	}
	return blobs
}

// isBlob tells base64 from a path. Images and zips may start with zeros, which do not look random, so they are
// known by their length and their header.
func isBlob(s string) bool {
	const zipStart = "UEsDB"
	return len(s) >= shortestBlob && mixed(s) && (len(s) >= window || strings.HasPrefix(s, zipStart) || irregular(s[:shortestBlob], 45))
}

func (f *finder) noteSpan(s Span) {
	if s.End-s.Start >= shortestEncoded {
		for padding := 0; padding < 2 && pad.at(f.text, s.End); padding++ {
			s.End++
		}
		f.encoded = append(f.encoded, s)
	}
}

// wrappedEnd follows base64 that goes on over more lines, as base64(1), PEM and mail write it.
func (f *finder) wrappedEnd(line Span) int {
	width := line.End - line.Start
	for width%4 == 0 && line.End-line.Start == width {
		at := f.nextLine(line.End)
		if at < 0 {
			break
		}
		next := Span{Start: blank.skip(f.text, at)}
		next.End = base64.skip(f.text, next.Start)
		size := pad.skip(f.text, next.End) - next.Start
		if size == 0 || size > width || size%4 != 0 || f.after(next.Start+size, 2) != "" {
			break
		}
		if size < width && size > shortestRun && !mixed(f.at(next)) { // a token of its own, not the last line
			break
		}
		line = next
	}
	return line.End
}
