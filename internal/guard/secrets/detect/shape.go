package detect

import "strings"

// generated reports whether s is one whole machine-made value.
func generated(s string) bool {
	if len(s) < shortestRun || !inRun.all(strings.ReplaceAll(strings.ReplaceAll(s, ":", ""), "%", "")) || strings.Contains(s, "://") || strings.HasPrefix(s, "//") {
		return false
	}
	if isFileName(s) || strings.ContainsAny(s, "/:") && (!irregular(s, 55) || !mixed(s)) { // a host, a path or a digest
		return false
	}
	if id := uuidIn(s); id != "" {
		return random(id)
	}
	if strings.Count(s, "-") >= 3 && mixed(s) && longestPart(s) <= 10 && !irregular(s, 60) { // a model's name
		return false
	}
	if !mixed(s) && strings.ContainsAny(s, "-_.") || strings.Contains(s, ".") && !irregular(s, 55) { // probably a name
		return !madeUp(s) && (hasRandomPart(s) || !lower.some(s) && !dot.some(s) && irregular(s, 45))
	}
	return random(s)
}

// isBootstrapToken recognises kubeadm's ID.SECRET, whose parts are too short to look random every time.
func isBootstrapToken(s string) bool {
	id, rest, _ := strings.Cut(s, ".")
	return len(id) == 6 && len(rest) == 16 && (lower | digit).all(id+rest) && irregular(s, 30) && !madeUp(s)
}

func hasRandomPart(s string) bool {
	return anyPart(s, "-_.", func(part string) bool { return len(part) >= shortestRun && random(part) })
}

// isObjectID reports whether a random string is public by its form: an address, a digest, a public key or an object's id.
func isObjectID(s string) bool {
	prefix := s[:alnum.skip(s, 0)]
	isSSHKey := strings.HasPrefix(s, "AAAA") && !strings.HasPrefix(s, "AAAAA")
	return len(s) == 42 && strings.HasPrefix(s, "0x") || isSSHKey || strings.HasPrefix(s, "age1") ||
		len(prefix) < len(s) && (idWords.has(prefix) || objectPrefixes.has(prefix) && !strings.HasPrefix(prefix, "sess"))
}

// isAddress reports whether s has the form of a wallet's, a coin's or a Feishu document's public address.
// A few random tokens in a hundred of the same length have it too, so it counts only where no label is clear.
func isAddress(s string) bool {
	const notBase58, notBech32 = "0OIl", "bio"
	_, data, _ := strings.Cut(s, "1")
	switch size := len(s); {
	case !alnum.all(s):
		return false
	case strings.HasPrefix(s, "0x"):
		return size < 66 // 32 bytes may be a private key
	case !mixed(s):
		return len(data) >= 38 && size-len(data) > 2 && !strings.ContainsAny(data, "1"+notBech32) && !isHex(s)
	case size == 27:
		return true
	default:
		return !strings.ContainsAny(s, notBase58) && (size == 43 || size == 44 || size == 34 && strings.IndexByte("13T", s[0]) >= 0)
	}
}

// isChainAddress recognises an address after the name of its chain, as market data has it: "solana_ADDRESS".
func isChainAddress(s string) bool {
	chain, address, _ := strings.Cut(s, "_")
	return lower.all(chain) && !secretWords.has(chain) && len(address) > 27 && isAddress(address)
}

func hasSymbol(s string) bool { return strings.ContainsAny(s, "!@#$%^&*+?~") }

// mayHoldPassword is a quick test of a stretch of text, for the readers that take no plain word.
func mayHoldPassword(s string) bool {
	for i := 1; i < len(s); i++ {
		before := classes[s[i-1]]
		if digit.at(s, i) && before&(letter|dash) != 0 || before&alnum != 0 && s[i] > ' ' && s[i] <= '&' || s[i] == '@' ||
			before == digit && letter.at(s, i) || before == lower && upper.at(s, i) {
			return true
		}
	}
	return false
}

// surelyPassword is likePassword for places where the link is weak.
func surelyPassword(s string) bool {
	return likePassword(s) && (hasSymbol(s) || len(s) >= 7 && (digit.at(s, len(s)-1) || irregular(s, 30)))
}

// unmistakablePassword needs next to no link: no name of a product, a host or a user looks like it.
func unmistakablePassword(s string) bool {
	if len(s) < 8 || len(s) > 32 || !digit.some(s) || !likePassword(s) || isObjectID(s) {
		return false
	}
	if alnum.all(s) {
		return mixed(s) && irregular(s, 50)
	}
	return hasSymbol(s) && (mixed(s) || strings.Contains(s, "!")) && !strings.ContainsAny(s, `/\=(.+?:,`) && !isTicket(strings.Replace(s, "#", "-", 1))
}

// isProductName recognises names such as BitLocker256 and WinRAR6.
func isProductName(s string) bool { return alnum.all(s) && upper.some(s[1:]) }

func likeHash(s string) bool { return len(s) >= 7 && isHex(s) && !mixed(s) || isUUID(s) }

// isTicket recognises "OPS-1234".
func isTicket(s string) bool {
	project, number, _ := strings.Cut(s, "-")
	return upper.all(project) && digit.all(number)
}

func isSnakeCase(s string) bool {
	return strings.Count(s, "_") >= 2 && !upper.some(s) && !irregular(s, 40)
}

// isAlgorithm recognises names such as AES256GCM and SHA256withRSA.
func isAlgorithm(s string) bool {
	name := s[:letter.skip(s, 0)]
	return digit.at(s, len(name)) && words(" aes sha rsa chacha xchacha salsa pbkdf argon luks hmac ecdsa oauth tls wpa ").has(name) && !hasSymbol(s)
}

// likePassword reports whether s could be a password, and is not a word, a reference, a mask or a technical term.
func likePassword(s string) bool {
	if len(s) < shortestPassword || len(s) < shortestRun && lower.all(s) || !letter.some(s) || strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false
	}
	if _, commit, _ := strings.Cut(s, "@"); len(commit) == 40 && isHex(commit) { // a pinned dependency
		return false
	}
	if drawn := drawnFromAllSymbols(s); drawn || standsIn(s) {
		return drawn
	}
	if len(s) >= shortestRun && random(s) && !strings.ContainsAny(s, "/.(") && !isVersion(s) {
		return true
	}
	if isFileName(s) || isExpression(s) || hasSyntax(s) || isColour(s) || isVersion(s) || isAlgorithm(s) || strings.Contains(s, "/") && (!irregular(s, 55) || !mixed(s)) {
		return false
	}
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune("-_.+/:=,", r) }) {
		if technical.has(part) || technical.has(strings.TrimLeft(part, "0123456789")) && digit.at(part, 0) || references.has(part) && !hasSymbol(s) {
			return false
		}
	}
	return digit.some(s) || strings.ContainsAny(strings.Trim(s, "!?*@#&~+"), "!@#$%^&*") && (mixed(s) || irregular(s, 45)) ||
		letter.all(s) && mixed(s[1:]) && (len(s) >= 8 && irregular(s, 55) || len(s) >= 12 && irregular(s, 40))
}

// standsIn reports whether s stands in for a value: a variable, a template, a mask, a path or a hash of the value.
func standsIn(s string) bool {
	if containsAny(s, "${", "$(", "{{", "}{", "%d", "://", "***", "...", "xxxx", "XXXX", "%s", "%v", "%(", "[REDACTED", "ENC[", "@@",
		"xample", "arn:aws", `\s`, `\d`, `\w`, ".*", "[^", "[a-z", "[A-Z", "[0-9", "(?", "]{", "</") {
		return true
	}
	name := s[1:urlSafe.skip(s, 1)]
	switch s[0] {
	case '<', '[', '{', '(', '/', '\\':
		return true
	case '$':
		return !mixed(name) || !digit.some(name) || strings.Count(s, "$") >= 3
	case '%':
		return strings.HasSuffix(s, "%")
	case '~', '.', '-', '&', '*', '@', ':':
		return !alnum.at(s, 1) || !digit.some(s) || s[0] == '@' && (strings.Contains(name, "_") || !upper.some(s))
	}
	return strings.Contains(s, "_") && (upper | digit | dash).all(s) && !irregular(s, 50) // AN_ENV_VARIABLE
}

// isFileName also covers hosts, mail addresses and fields of objects: whatever ends in a dot and a word.
func isFileName(s string) bool {
	if name, ok := strings.CutSuffix(strings.TrimRight(s, "0123456789-"), ":"); ok { // a line or a port
		s = name
	}
	last := s[strings.LastIndexByte(s, '.')+1:]
	isField := strings.Count(s, ".") > 1 && (upper | digit | dash).all(strings.TrimSuffix(last, "!")) && !irregular(s, 40)
	return isField || mediaEndings.has("."+last) && last != s || last != s && (letter|dash).all(last) && (lower.all(last) && len(last) < shortestRun || !irregular(last, 40)) && !strings.ContainsAny(s, "!#$%^&*")
}

// isExpression recognises a call or an index. A password with a bracket in it has a symbol too, but no dot or quote.
func isExpression(s string) bool {
	s = strings.TrimLeft(s, "&*")
	open := strings.IndexAny(s, "([{<")
	if open <= 0 || irregular(s[:open], 45) || !(urlSafe | dot).all(strings.NewReplacer(":", "", ".#", ".", "?.", ".").Replace(s[:open])) {
		return false
	}
	return !strings.ContainsAny(s, "!@#^") || dot.some(s[:open]) || strings.ContainsAny(s, `"'`)
}

// hasSyntax recognises "rounds=12" and other scraps of code. Only a generator puts such marks inside a password.
func hasSyntax(s string) bool {
	return strings.ContainsAny(strings.TrimRight(s, "="), `(){}[]<>'",;=\|`) && !irregular(s, 45) && uuidIn(s) == ""
}

// drawnFromAllSymbols recognises what a password manager makes, which may spell a piece of code by chance.
func drawnFromAllSymbols(s string) bool {
	if len(s) < 12 || len(s) > 40 || !mixed(s) || !hasSymbol(s) || strings.ContainsAny(s, ` /\"':|{}`) || strings.Count(s, ",") > 1 {
		return false
	}
	odd, all := oddPairs(s)
	wrapped := strings.ContainsAny(s[len(s)-1:], ">])") && strings.ContainsAny(s[:4], "<[(") // a placeholder, or ENC(…)
	return odd >= 5 && odd*100 >= all*60 && longestPart(s) < shortestRun && !wrapped && !words(" ... *** A-Z a-z 0-9 ").within(s)
}

func isColour(s string) bool { return s[0] == '#' && (len(s) == 7 || len(s) == 9) && isHex(s[1:]) }

// isVersion also covers dates and times.
func isVersion(s string) bool {
	for i := range len(s) { // "GPL-3.0", "1:4.8-2ubuntu1"
		number := digit.skipBack(s, i)
		if s[i] == '.' && number < i && digit.at(s, i+1) && !letter.at(s, number-1) && !hasSymbol(s) {
			return true
		}
	}
	return strings.Trim(strings.TrimPrefix(s, "0x"), "0123456789.-:+vTZQ") == ""
}
