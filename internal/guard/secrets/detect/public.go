package detect

import (
	"strings"
)

const (
	mediaEndings words = " .png .jpg .jpeg .gif .webp .svg .avif .mp4 .mov .webm .mp3 "
	// handedOut marks the links of mailings and search results, and those that a store signs for one file.
	handedOut words = " utm_ trackingid= unsubscribe /link? /url? /redirect? /redirect/ /click? -signature= &signature= x-amz-credential= x-tos-credential= "
)

// inPublicLink reports whether the value at i is a parameter of a link that is made to be passed on, as clipped pages
// have many: to a picture, an article, a meeting or a download. Such a key opens nothing else.
func (f *finder) inPublicLink(i int) bool {
	lead := f.before(i, 4*longestValue)
	if strings.HasSuffix(lead, ":") { // the second half of "token=A:B"
		lead = lead[:urlSafe.skipBack(lead, len(lead)-1)]
	}
	if !strings.HasSuffix(lead, "=") {
		return false
	}
	start := strings.LastIndexAny(lead, " \t\"'`(<") + 1
	opener, link := lead[:start], lead[start:]
	name := strings.ToLower(link[urlSafe.skipBack(link, len(link)-1):])
	if _, meeting, _ := strings.Cut(link, "zoom.us/j/"); meeting != "" {
		return true
	}
	if !strings.ContainsAny(link, "?&") || words(" pass pwd secret api access_token ").within(name) {
		return false
	}
	rest, _, _ := strings.Cut(f.after(i, 4*longestValue), " ")
	if embedsMedia(opener) || handedOut.within(strings.ToLower(link+rest)) {
		return true
	}
	if strings.Contains(link, "://") && (isSitesOwnParameter(name) || (name == "token=" || name == "key=") && isPageOfSite(link+rest)) {
		return true
	}
	return anyPart(link, "?&", func(part string) bool { // one link may wrap another
		page := part[strings.LastIndexByte(part, '/')+1:]
		return mediaEndings.has(page[max(0, strings.LastIndexByte(page, '.')):]) || strings.Count(part, "/") > 2 && isTitle(page)
	})
}

// BelongsToLink reports whether m, decoded from the data at i in text, is part of a link that is made to be passed on.
// A provider's token or a private key that is encoded there still counts.
func (m Match) BelongsToLink(text string, i int) bool {
	f := finder{text: text}
	return m.Rank > rankToken && f.inPublicLink(i)
}

// isSitesOwnParameter reports whether name is a key or a token of one site's making, as "rlkey=" is.
// A service that takes a credential in its address calls it by one of the usual names.
func isSitesOwnParameter(name string) bool {
	for _, label := range [...]string{"key=", "token="} {
		if kind, ok := strings.CutSuffix(name, label); ok && kind != "" && !strings.HasPrefix(kind, "x-") {
			kind = strings.TrimRight(kind, "_-")
			return !secretKeys.ends(kind) && !words(" refresh session login id user reset invite credential ").ends(kind)
		}
	}
	return false
}

// isPageOfSite recognises an address that was copied from a browser: a public host, no sign of an API, and more
// parameters than anyone types.
func isPageOfSite(link string) bool {
	_, address, _ := strings.Cut(link, "://")
	page, query, _ := strings.Cut(address, "?")
	host, _, _ := strings.Cut(page, "/")
	isService := !letter.at(host, len(host)-1) || !strings.Contains(host, ".") || words(" api mcp hook rpc rest /v1 /v2 /v3 /v4 .json ").within(page)
	return strings.HasPrefix(link, "https") && !isService && strings.Count(query, "&") >= 4
}

// embedsMedia reports whether opener starts the address of an image or a video, in HTML or Markdown.
func embedsMedia(opener string) bool {
	text := max(0, strings.LastIndexByte(opener, '['))
	return words(` src=" srcset=" `).ends(opener) || strings.HasSuffix(opener, "](") && strings.HasSuffix(opener[:text], "!")
}

// isTitle recognises the last part of an article's address: four words or more, joined by hyphens.
func isTitle(page string) bool {
	count := 0
	for part := range strings.SplitSeq(page, "-") {
		if letter.all(part) {
			count++
		}
	}
	return count >= 4
}

// inServedPage reports whether i is in a saved web page's minified markup. Its keys were sent to every visitor.
func (f *finder) inServedPage(i int) bool {
	if f.pageLines == nil {
		f.pageLines = []Span{}
		at := 0
		for line := range strings.Lines(f.text) {
			if len(line) > longestRow && strings.HasPrefix(strings.TrimSpace(line), "<") && strings.Contains(line, "<script") {
				f.pageLines = append(f.pageLines, Span{at, at + len(line)})
			}
			at += len(line)
		}
	}
	return inside(f.pageLines, Span{i, i + 1})
}

// inIDColumn reports whether i is in a Markdown table, under a header that calls its cells ids or hashes.
func (f *finder) inIDColumn(i int) bool {
	const reach = 4 * longestRow
	lead := f.before(i, longestRow)
	if !strings.HasPrefix(lead, "|") {
		return false
	}
	above := f.text[max(0, i-reach):i]
	rule := max(strings.LastIndex(above, "-|"), strings.LastIndex(above, "- |"))
	if rule < 0 || strings.Count(above[rule:], "\n") != strings.Count(above[rule:], "\n|") {
		return false
	}
	above = above[:max(0, strings.LastIndexByte(above[:rule], '\n'))]
	header := above[strings.LastIndexByte(above, '\n')+1:]
	headers, column := cells(header, '|'), len(cells(lead+"x", '|'))-1
	if column >= len(headers) {
		return false
	}
	name := header[headers[column].Start:headers[column].End]
	return namesIdentifier(name) && !secretWords.among(name) && !strings.Contains(name, "/")
}
