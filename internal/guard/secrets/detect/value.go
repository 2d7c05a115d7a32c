package detect

import "strings"

const (
	// technical words describe a password, or the place where it is kept.
	technical words = " 1password keepass2 pass2 auth0 oauth oauth2 sha1 sha2 sha3 sha224 sha256 sha384 sha512 sha md5 aes aes128" +
		" aes256 rsa rsa2048 rsa4096 ed25519 x25519 argon2 argon2i argon2d argon2id pbkdf2 bcrypt scrypt base32 base58 base62" +
		" base64 base64url utf utf8 utf16 latin1 wpa wpa2 wpa3 fido2 2fa x509 pkcs8 pkcs12 hs256 rs256 es256 sm2 sm3 sm4 ntlmv2" +
		" uint8 int32 int64 uint32 uint64 varchar char chars character characters digit digits bit bits byte bytes day days" +
		" month months encoded hashed encrypted based protected only sensitive generated k8s ipv4 ipv6 rfc cve "

	hashWords words = " commit sha sha1 sha256 md5 hash checksum digest fingerprint id uuid fix revision "

	// references are the words of a variable's name or of a placeholder.
	references words = " password passwd pwd pass passphrase secret secrets token key apikey credential credentials your my" +
		" example sample placeholder dummy fake redacted changeme here env foo bar xxx todo tbd value "

	// descriptions are what people say of a password in place of giving it.
	descriptions words = " required optional unknown none null nil empty blank unset missing hidden same default true false string" +
		" mandatory necessary incorrect correct invalid valid wrong weak strong random private forgotten unchanged elsewhere" +
		" keychain keyring bitwarden lastpass keepass keepassxc dashlane vault gopass username hostname standard temporary" +
		" plaintext cleartext insecure secure obsolete identical different unique separate overdue available" +
		" the a an of to in on by and or not no is it as per up out see ask with for from if at "
)

// isValue reports whether w, tied to l by the given link, is a credential.
func (f *finder) isValue(l label, w word, how link) bool {
	if len(w.text) < 4 || l.strict && how < assigned && !w.quoted && l.kind != password {
		return false
	}
	if l.inName && how < assigned && !generated(w.text) && !unmistakablePassword(w.text) || f.isOperand(w) {
		return false
	}
	if w.Start == l.End && alnum.at(f.text, l.End-1) { // "password@host", "password+salt"
		return false
	}
	if how < assigned && f.namesHash(l, w) || f.isPGPKey(l, w) {
		return false
	}
	switch l.kind {
	case pin:
		return digit.all(w.text) && len(w.text) <= 12 && !isYear(w.text) && (how > adjacent && f.standsAsValue(l, word{next: w.next}) || f.endsClause(w.next)) ||
			how > adjacent && surelyPassword(w.text)
	case password:
		return f.isPassword(l, w, how)
	case secret:
		isMailCode := f.at(l.Span) == "授权码" && len(w.text) == 16 && (lower.all(w.text) || upper.all(w.text)) // as QQ and 163 make them
		return isMailCode && !madeUp(w.text) || !f.isPublic(l, w) && f.isSecret(l, w, how)
	case key:
		return len(w.text) >= 20 && generated(w.text) && !f.isPublic(l, w) && f.isKey(l, w, how)
	case login:
		isToken := how == assigned && len(w.text) == 40 && isHex(w.text) && strings.EqualFold(f.at(l.Span), "login") // a token given as the user name
		return (isToken || how > adjacent && hasPrefixFold(f.at(l.Span), "cred") && mixed(w.text)) && generated(w.text)
	}
	return false
}

// isOperand reports whether w is a variable in code, where a literal would have quotes.
func (f *finder) isOperand(w word) bool {
	name := strings.TrimPrefix(w.text, "!")
	if w.quoted || !lower.at(name, 0) || !(urlSafe | dot).all(name) {
		return false
	}
	rest := f.after(w.next, 4)
	if operator, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " "); words(" <= >= == === != !== ?? && ").has(operator) {
		return !generated(name)
	}
	switch {
	case irregular(name, 45):
		return false
	case words(" < > + ").has(strings.TrimSpace(rest[:min(len(rest), 3)])):
		return mixed(name)
	}
	return rest != "" && strings.IndexByte(",;)", rest[0]) >= 0 && (mixed(name) && letter.at(name, len(name)-1) || dot.some(name))
}

// isPublic reports whether a random value is an id, an address or a checksum. After a vague label, more forms count.
func (f *finder) isPublic(l label, w word) bool {
	if isObjectID(w.text) || !l.vague && !l.strict {
		return isObjectID(w.text)
	}
	name := f.before(w.Start, longestHeader)
	inManifest := isHex(w.text) && strings.HasSuffix(name, ":") && (lower | digit | dash).all(name[:len(name)-1]) && len(name) > l.End-l.Start+1
	inCacheKey := strings.HasSuffix(name, ":") && strings.HasSuffix(name[:urlSafe.skipBack(name, len(name)-1)], ":")
	namesRun := isUUID(w.text) && upper.at(f.text, l.Start) && lower.at(f.text, l.Start-1) // "leaseToken", in a program's record
	return inManifest || l.vague && (inCacheKey || namesRun || isAddress(w.text) || isChainAddress(w.text))
}

// namesHash reports whether w is a hash that the sentence asks for: "the commit that removed the password is X".
func (f *finder) namesHash(l label, w word) bool {
	if !likeHash(w.text) {
		return false
	}
	lead := f.text[f.clauseStart(l):l.Start]
	between := f.text[l.End:max(l.End, w.Start)]
	return f.isPGPKey(l, w) || hashWords.among(between) || topics.among(between) && len(w.text) == 40 || hashWords.among(lead) || chineseIDWords.within(lead)
}

// isPGPKey recognises the public id or fingerprint of a signing key.
func (f *finder) isPGPKey(l label, w word) bool {
	if len(w.text) != 16 && len(w.text) != 40 || !isHex(w.text) {
		return false
	}
	lead := f.text[f.clauseStart(l):l.Start]
	return words(" signing release ").has(lastWord(lead)) && (!lower.some(w.text) || words(" gpg pgp ").among(lead))
}

func (f *finder) isSecret(l label, w word, how link) bool {
	s := w.text
	switch {
	case w.quoted && l.chosen && len(s) >= 40 && !strings.Contains(s, " ") && hasSymbol(s) && irregular(s, 35) && !strings.ContainsAny(s, "/{"):
		return !madeUp(s) // drawn from all the symbols, so it may spell "$(" by chance
	case generated(s), isBootstrapToken(s):
		return how > adjacent || len(s) >= 20 && !isUUID(s)
	case how <= adjacent || l.vague && !hasSymbol(s) && !mixed(s) || strings.HasPrefix(s, "0x") || !surelyPassword(s) || madeUp(s) || isHex(s):
		return false
	case !w.quoted && (how < assigned || !hasSymbol(s)) && !f.standsAsValue(l, w):
		return false
	case l.chosen && letter.at(s, 0) && !isTicket(s) && !strings.ContainsAny(s, "./:") && (mixed(s) || !dash.some(s)): // not the name of a stored secret
		return true
	}
	return len(s) >= 10 && (alnum.all(s) && irregular(s, 30) || strings.ContainsAny(s, "!@#$") && digit.some(s))
}

// isKey judges a generated value after a bare "key", where one in a single case may well be a hash.
func (f *finder) isKey(l label, w word, how link) bool {
	switch size := len(w.text); {
	case mixed(w.text):
		return irregular(w.text, 50)
	case l.field:
		return false
	case how == assigned && (upper.all(f.at(l.Span)) || dash.at(f.text, l.Start-1) && strings.Contains(f.text[l.End:w.Start], "=")): // a variable
		return true
	case isUUID(w.text):
		return f.text[w.Start-1] == '='
	case strings.Contains(f.text[l.End:w.Start], "|"):
		return false
	default:
		return size == 32 && (how > adjacent || f.endsClause(w.next)) || how == stated && size > 32 && size != 40
	}
}

func (f *finder) isPassword(l label, w word, how link) bool {
	switch {
	case how == adjacent && strings.Count(w.text, "-") >= 3 && strings.Contains(f.at(l.Span), "phrase") && !surelyPassword(w.text):
		return f.endsClause(w.next) && f.isWordyPassword(l, w, how)
	case l.strict || how == adjacent && !w.quoted && !digit.all(w.text):
		return (how != stated || !l.strict || w.quoted || f.endsClause(w.next)) && surelyPassword(w.text) && (how > adjacent || !isTicket(w.text))
	case digit.all(w.text):
		if len(w.text) < shortestPassword { // a PIN, unless it is a length, a count in a table or a constant in code
			isConstant := f.after(w.next, 2) == "," && strings.HasSuffix(f.text[:w.Start], " = ")
			return how > adjacent && f.endsClause(w.next) && !strings.Contains(f.after(w.next, 4), "|") && !isConstant
		}
		return w.quoted || f.endsClause(w.next) || how > adjacent
	case likePassword(w.text):
		return true
	case how == adjacent:
		return false
	}
	if end := appPasswordEnd(f.after(w.Start, 20)); end > 0 {
		f.add(rulePassword, rankLabel, Span{w.Start, w.Start + end})
		return false
	}
	return (w.quoted || f.endsClause(w.next)) && f.isWordyPassword(l, w, how)
}

// isWordyPassword accepts plain words, but only where the sentence leaves no other reading.
func (f *finder) isWordyPassword(l label, w word, how link) bool {
	parts := strings.FieldsFunc(w.text, func(r rune) bool { return r == ' ' || r == '-' })
	for _, part := range parts {
		if !alnum.all(part) || descriptions.has(part) || technical.has(part) || references.among(part) || aboutWords.has(part) {
			return false
		}
	}
	if len(w.text) < shortestPassword || madeUp(w.text) || upper.all(w.text) || !letter.at(w.text, 0) {
		return false
	}
	if len(parts) > 1 {
		return len(parts) >= 3 && len(parts) <= 8 && (len(parts) > 3 || !strings.Contains(w.text, " ") || strings.Contains(f.at(l.Span), "phrase"))
	}
	if upper.some(w.text[1:]) && !irregular(w.text, 30) || words(" ed ing ly able ible ion ive less ory al ent ").ends(w.text) {
		return false
	}
	isVariable := upper.all(f.at(l.Span)) && f.text[l.End] == '=' && w.Start-l.End <= 2
	isCode := how == assigned && strings.HasPrefix(f.after(w.next, 1), ",") || strings.HasPrefix(f.after(w.next, 1), "(")
	return isVariable || w.quoted && !isCode || lower.all(w.text) && !isCode && (len(w.text) >= 16 || len(w.text) >= 8 && f.standsAlone(l, w))
}

// standsAlone reports whether w is all that follows a colon or a Chinese link, as in a list of facts.
func (f *finder) standsAlone(l label, w word) bool {
	between := strings.Trim(f.text[min(l.End, w.Start):w.Start], " *")
	return between == "是" || between == "：" || between == ":" && strings.TrimSpace(f.after(w.next, 8)) == ""
}

// appPasswordEnd measures four groups of four random letters, the form of Google's app passwords, or returns 0.
func appPasswordEnd(s string) int {
	const size = len("abcd efgh ijkl mnop")
	if len(s) < size || alnum.at(s, size) || s[4] != ' ' || s[9] != ' ' || s[14] != ' ' {
		return 0
	}
	if letters := strings.ReplaceAll(s[:size], " ", ""); len(letters) == 16 && lower.all(letters) && irregular(s[:size], 25) && !madeUp(letters) {
		return size
	}
	return 0
}
