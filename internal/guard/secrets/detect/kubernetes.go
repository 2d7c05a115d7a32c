package detect

import "strings"

// readKubernetesSecret reads the entries under "data:" or "stringData:" in a Secret, whose names need not be labels.
func (f *finder) readKubernetesSecret(cue Span) {
	const mostEntries = 200
	head := f.before(cue.Start, longestHeader)
	name := strings.TrimLeft(head, " \"")
	rest := f.after(cue.End, 8)
	indent := blank.skip(head, 0)
	if name != "" && name != "string" || strings.Trim(rest, ": {") != "" || !f.inSecret(cue, head[:indent]) {
		return
	}
	at := f.nextLine(cue.End + len(rest))
	for entries := 0; at >= 0 && entries < mostEntries; entries++ {
		line := f.after(at, longestToken)
		key, value, named := strings.Cut(line, ": ")
		if text := blank.skip(line, 0); text < len(line) && (text <= indent || strings.HasSuffix(line, "ata:")) {
			return
		}
		if w := f.wordAt(at+len(line)-len(strings.TrimLeft(value, " ")), ""); named && !strings.Contains(key, "#") && isSecretEntry(key, w.text, name == "") {
			f.add("kubernetes-secret", rankPlace, w.Span)
		}
		at = f.nextLine(at + len(line))
	}
}

// inSecret reports whether "kind: Secret" stands at the same depth in the same document, above the cue or below it.
func (f *finder) inSecret(cue Span, indent string) bool {
	const reach = 4096
	if cue.End > f.manifest.End { // one search serves every cue in the next stretch, which keeps the time linear
		f.manifest = Span{max(0, cue.Start-reach), min(len(f.text), cue.End+reach)}
		near := f.text[f.manifest.Start:min(len(f.text), f.manifest.End+reach)]
		f.nearSecret = strings.Contains(near, " Secret") || strings.Contains(near, `"Secret"`)
	}
	if !f.nearSecret {
		return false
	}
	above, below := f.text[max(0, cue.Start-reach):cue.Start], f.text[cue.End:min(len(f.text), cue.End+reach)]
	for _, border := range [...]string{"\n---", "```"} {
		above = above[max(0, strings.LastIndex(above, border)):]
		below, _, _ = strings.Cut(below, border)
	}
	for line := range strings.Lines(above + below) {
		if rest, ok := strings.CutPrefix(line, indent); ok && strings.HasPrefix(strings.TrimPrefix(rest, `"`), "kind") {
			return strings.Trim(rest[strings.IndexByte(rest, ':')+1:], " \"',\r\n") == "Secret"
		}
	}
	return false
}

// isSecretEntry tells a credential from the user names, hosts and certificates that a Secret holds beside it.
func isSecretEntry(name, value string, encoded bool) bool {
	if aboutWords.among(name) || idWords.among(name) || words(" user username host crt cert ca ").among(name) {
		return false
	}
	if text, ok := decodedText(value); ok && encoded {
		value = text
	}
	return generated(value) || surelyPassword(value) && !isSnakeCase(value)
}
