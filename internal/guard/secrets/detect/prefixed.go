package detect

import "strings"

const rulePrefixed = "prefixed-token"

const (
	// secretWords in a prefix or before a value say that it is a credential.
	secretWords words = " sk rk ak key apikey secret token tok pat live prod production api auth password passwd credential bearer "

	// idWords in a prefix or before a value say that it only names something.
	idWords words = " id ids uuid guid ulid sid hash hashes sha sha1 sha256 sha384 sha512 md5 blake2b blake3 digest checksum" +
		" integrity etag fingerprint thumbprint commit rev revision build trace span request job run order invoice" +
		" public pub pubkey publishable pk phc address cache nonce cursor version verification "

	// objectPrefixes start the object ids of well-known APIs.
	objectPrefixes words = " msg req resp call toolu srvtoolu chatcmpl cmpl gen thread asst file batch step vs rs fc ws ftjob" +
		" org proj user usr team acct cus sub pi ch cs evt in pm price plan txn dpl prj ou oc om on cli img doc node item" +
		" session sess conv chat task event tx blob tmp temp snapshot backup container image gh wx ns pkg fix bug feat wip test ses "
)

// namesIdentifier reports whether the words that end lead call what follows an id or a hash.
func namesIdentifier(lead string) bool {
	lead = strings.TrimRight(lead, " \t:=*`'\"(|")
	for _, link := range []string{" is", " was", "是", "为", "：", " "} {
		lead = strings.TrimSuffix(lead, link)
	}
	return idWords.has(lastWord(lead)) || idWords.has(lead[alnum.skipBack(lead, len(lead)):]) || chineseIDWords.ends(lead)
}

// readUnknownPrefix finds a vendor's token by its shape alone: a short name, a dash or a dot, and a long random body.
func (f *finder) readUnknownPrefix(at int) {
	text := f.text[:min(len(f.text), at+longestToken)]
	if !letter.at(text, at) || (slash|dot).at(text, at-1) || inWindowsPath(f.before(at, longestValue)) || dash.at(text, at-1) && !f.emphasised(at) {
		return
	}
	body := at
	for range 3 {
		end := alnum.skip(text, body)
		if end == body || end-body > 12 || !dash.at(text, end) || body > at && mixed(text[body:end]) {
			break
		}
		body = end + 1
	}
	for part, parts := body, 0; parts < 3; parts++ { // "dp.st.prod."
		end := (lower | dash).skip(text[:min(len(text), part+12)], part)
		if !strings.HasPrefix(text[end:], ".") || parts == 0 && end-part > 4 {
			break
		}
		if part = end + 1; isRandomRun(text, part, urlSafe, 32, 58-8*min(parts, 1)) { // a second prefix lowers the bar
			body = part
			break
		}
	}
	end := urlSafe.skip(text, body)
	if longer := base64.skip(text, body); longer >= end && isRandomRun(text, body, base64, 40, 58) && !strings.HasPrefix(text[longer:], ".") {
		end = pad.skip(text, longer)
	}
	isFile := strings.HasPrefix(text[end:], ".") && lower.at(text, end+1) || strings.HasPrefix(text[end:], "/") || end == len(text) && f.next == '@'
	name := urlSafe.skipBack(text, at-1) - 1
	inQuery := pad.at(text, at-1) && name >= 0 && (text[name] == '?' || text[name] == '&') && !secretWords.among(text[name:body])
	lead := f.before(at, 4*longestValue)
	inOptions := strings.HasSuffix(lead, ",") && strings.Contains(lead[strings.LastIndexAny(lead, " \t\"'")+1:], "?") && !secretWords.among(text[at:body]) // "?resize,w_200,text_…"
	if body-at < 3 || isFile || inQuery || inOptions || !secretBody(text[at:body], text[body:end]) || namesIdentifier(f.before(at, vendorReach)) {
		return
	}
	f.add(rulePrefixed, rankShape, Span{at, end})
}

// inWindowsPath reports whether lead ends in a folder of a path that starts with a drive.
func inWindowsPath(lead string) bool {
	return strings.HasSuffix(lead, `\`) && strings.Contains(lead[strings.LastIndexAny(lead, "\"'`")+1:], `:\`)
}

// emphasised reports whether the word at i stands between Markdown's underscores.
func (f *finder) emphasised(i int) bool {
	return f.text[i-1] == '_' && !alnum.at(f.text, i-2) && f.next == '_'
}

// isRandomRun reports whether at least so many bytes of the class start at i, in both cases and so irregular.
func isRandomRun(text string, i int, c class, shortest, percent int) bool {
	run := text[i:c.skip(text, i)]
	return len(run) >= shortest && mixed(run) && irregular(run, percent)
}

func secretBody(prefix, body string) bool {
	if len(body) < 20 || !random(body) || idWords.among(prefix) {
		return false
	}
	first := prefix[:alnum.skip(prefix, 0)]
	if mixed(first) && (upper.some(first[1:]) || len(first) < 4) || len(first) > 4 && irregular(first, 60) && digit.some(first) && upper.some(first) || longestPart(body) < 12 { // the prefix is as random as the rest, or the rest is a name
		return false
	}
	switch {
	case isUUID(body), uuidIn(body) != "" && !secretWords.among(prefix):
		return false
	case objectPrefixes.has(first):
		return secretWords.among(prefix) && !strings.Contains(prefix, "live")
	case secretWords.among(prefix):
		return alnum.all(body) && len(body) >= 24 || mixed(body) && irregular(body, 50) || alnum.skip(body, 0) >= 32
	case isAddress(body) && !dot.some(prefix), mixed(first): // a vendor writes its prefix in one case, and a title does not
		return false
	case anyPart(body, "-_", mixed): // a name made of a time and a hash has one case in each part
		return len(body) >= 28 && irregular(body, 50) && !prefixedByChance(prefix, body)
	default: // one case only, like a hash: names of builds and branches use "-", vendors mostly "_"
		head := body[:alnum.skip(body, 0)]
		return len(head) >= 32 && len(prefix) <= 12 && (lower.some(prefix) || !isHex(head)) && (strings.HasSuffix(prefix, "_") && head == body || !isHex(head) && !strings.Contains(body, "-"))
	}
}

// prefixedByChance recognises ids and data in URL-safe base64, where a dash may come after the first few characters.
func prefixedByChance(prefix, body string) bool {
	const longestBody, hashLen, hashEnds = 200, 43, "AEIMQUYcgkosw048" // 32 bytes leave the last two bits empty
	first := prefix[:alnum.skip(prefix, 0)]
	if len(first) > 3 && lower.all(first) && !irregular(first, 50) {
		return false
	}
	isHash := len(prefix)+len(body) == hashLen && strings.Contains(hashEnds, body[len(body)-1:])
	return len(body) > longestBody || isHash && (!alnum.all(body) || !lower.all(first)) || !lower.some(prefix) && len(first) <= 3 && !alnum.all(body)
}

func longestPart(s string) (longest int) {
	for i := 0; i < len(s); i++ {
		end := alnum.skip(s, i)
		longest, i = max(longest, end-i), end
	}
	return longest
}
