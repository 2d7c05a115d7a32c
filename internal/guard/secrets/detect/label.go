package detect

import "strings"

// A labelKind says what sort of value a label announces.
type labelKind int

const (
	password labelKind = iota // chosen by a person, so it may be short and wordy
	pin                       // digits
	secret                    // generated
	key                       // generated, but the word has many innocent uses
	login                     // a user and a password together
	lock                      // what a password does: "unlock it with X"
)

var labelWords = [...]string{
	password: "password,passwd,passphrase,securestring,pass phrase,pass,pwd,pw,p/w,psk,密码,密碼,口令",
	pin:      "passcode,pin,code,combination,解锁码,支付码",
	secret:   "secret,token,bearer,authorization,authenticate,auth,pat,api_hash,unseal,seed,密钥,秘钥,密鑰,金鑰,私钥,令牌,凭证,凭据,授权码,鉴权码,恢复码,激活码",
	key:      "key,ak,sk,sig,appid,access,refresh",
	login:    "login,log in,logs in,logged in,sign in,signed in,credential,creds,account,账号,帐号,帳號,账户,账密,登录,登陆",
	lock:     "unlock,encrypted,decrypt,解锁,解压",
}

const (
	// secretKeys before "key" make it a credential.
	secretKeys words = " api secret access private priv license licence signing encryption master app application admin auth" +
		" service client consumer subscription account shared preshared recovery root hmac aes wallet stream send bot" +
		" developer integration product activation unseal "

	// innocentKeys before "key" or "token" make it something else.
	innocentKeys words = " public pub publishable site website cache primary foreign sort partition idempotency dedupe dedup host gpg" +
		" pgp ssh issue object s3 redis row lookup map hash unique index page next continuation pagination cursor sync" +
		" resume csrf xsrf xsec reply cancellation design verification verify routing content file doc document sheet spreadsheet" +
		" folder project record entry lock message node request update starting purchase image share socket postman "

	// serviceKeys are the innocent ones that name a credential after all in a setting such as SYNC_KEY=.
	serviceKeys words = " sync project node update s3 redis share routing "

	// aboutWords after a label turn it to something about the credential: "password file", "TOKEN_ID".
	aboutWords words = " id ids name names file path dir url uri endpoint hash hashes hashed sha sha256 digest fingerprint checksum" +
		" length len size count limit type format prefix suffix policy rule rules field header env var variable ref arn" +
		" properties version expiry expires ttl hint stored saved kept lives commit address contract public algorithm error page mint "

	codeKinds   words = " recovery backup door gate alarm safe lock unlock access entry garage keypad building lockbox pin "
	networks    words = " wifi fi wlan wpa wpa2 wpa3 wep wireless network hotspot "
	systems     words = " db database mysql postgres redis ssh sudo smtp mail ftp vpn router nas wifi fi master "
	userWords   words = " user username usr login account email admin root wifi ssid "
	changeVerbs words = " set sets changed change changes reset resets updated update rotated switched defaults default "

	chineseIDWords   words = " 哈希 哈希值 指纹 校验和 校验值 摘要 编号 提交 公钥 订单号 版本 "
	chineseUserWords words = " 账号 帐号 帳號 账户 用户 "
)

// A label is a word that announces a credential, with what its neighbours add.
type label struct {
	Span
	kind labelKind
	// strict asks for a direct link and a value that could be little else.
	strict bool
	// pair allows "user / password" as the value.
	pair bool
	// field is set for a bare "key" that starts a line or an entry, where a hash is the usual value.
	field bool
	// chosen is set for a secret that a person may have made up.
	chosen bool
	// inName is set for a word within a longer name, as in "password-step", which only an assignment makes a label.
	inName bool
	// vague is set for a word that as often names a coin, a document or a checksum: "token" with no "API" or "access".
	vague bool
}

const rulePassword, ruleLabelled = "password", "labelled-secret"

func (l label) rule() string {
	if l.kind == secret || l.kind == key {
		return ruleLabelled
	}
	return rulePassword
}

func (f *finder) readLabel(kind labelKind, cue Span) {
	l, ok := label{Span: cue, kind: kind, pair: kind == login, chosen: strings.HasSuffix(f.at(cue), "钥")}, true
	if letter.at(f.text, cue.Start) {
		l, ok = f.englishLabel(l)
	}
	if !ok || callsItSample(f.before(l.Start, 12)) {
		return
	}
	if l.kind == password {
		lead := strings.TrimRight(f.before(l.Start, 16), " /&+,和与及、")
		l.pair = chineseUserWords.ends(lead) || userWords.has(lastWord(strings.TrimSuffix(lead, " and")))
	}
	if l.kind != lock && f.readColumn(l) {
		return
	}
	found := len(f.matches)
	if l.kind != lock {
		f.readSentence(l)
		f.readNamedValue(l)
		f.readArguments(l)
		f.readList(l)
	}
	if len(f.matches) == found {
		f.readLoosely(l)
		f.readBackwards(l)
		f.readAnswer(l)
	}
}

// callsItSample reports whether lead makes "an example password" of the label that follows.
func callsItSample(lead string) bool {
	lead = strings.TrimRight(lead, " ")
	return words(" example sample dummy fake ").has(strings.TrimLeft(lead[strings.LastIndexByte(lead, ' ')+1:], "*(")) || strings.HasSuffix(lead, "示例")
}

// englishLabel checks the edges of the word and reads the name that it is part of.
func (f *finder) englishLabel(l label) (label, bool) {
	text, word := f.text, f.at(l.Span)
	if l.End < len(text) && text[l.End]|0x20 == 's' && len(word) > 2 && !lower.at(text, l.End+1) {
		l.End++
	}
	if lower.at(text, l.End) || upper.at(text, l.End) && upper.at(text, l.End-1) {
		return l, false
	}
	lead := f.before(l.Start, 32)
	qualifier := lastWord(lead)
	glued := lower.at(text, l.Start-1) && lower.at(text, l.Start) || (upper|digit).at(text, l.Start-1) && upper.all(word)
	if glued && words(" api secret access ").ends(strings.ToLower(qualifier)) { // "weatherapikey"
		qualifier = "api"
	}
	if glued && len(word) < 5 && !secretKeys.has(qualifier) && !strings.EqualFold(qualifier, "require") { // "monkey", "bypass"
		return l, false
	}
	if rest := f.after(l.End, 32); urlSafe.at(rest, 0) && !strings.HasPrefix(rest, "-protected") {
		suffix := strings.TrimRight(rest[:urlSafe.skip(rest, 0)], "_-")
		if aboutWords.among(suffix) || len(suffix) > 16 || l.kind >= login {
			return l, false
		}
		l.End += len(suffix)
		l.strict, l.inName = suffix != "", suffix != ""
	}
	if f.isMention(l) || strings.EqualFold(qualifier, "hashed") {
		return l, false
	}
	compound := glued || dash.at(text, l.Start-1) || letter.at(text, l.Start-1)
	return f.qualify(l, strings.ToLower(word), qualifier, compound)
}

// isMention reports whether syntax gives the word another job than to announce a value.
func (f *finder) isMention(l label) bool {
	lead, rest := f.before(l.Start, longestHeader), f.after(l.End, 8)
	name := urlSafe.skipBack(lead, len(lead))
	switch {
	case slash.at(rest, 0) && !l.pair, strings.HasPrefix(rest, ".") && letter.at(rest, 1): // a path, base64, a host or an object
		return true
	case strings.HasSuffix(lead[:name], "/") && strings.HasPrefix(rest, ")"): // the end of a link
		return true
	case l.kind == login && strings.HasSuffix(lead[:name], ":") && strings.HasPrefix(rest, ":"): // a part of a resource's name
		return true
	case name < len(lead) && words(" public publishable anon ").among(lead[name:]):
		return true
	case strings.HasSuffix(strings.TrimSuffix(lead[:name], "{"), "$"): // a variable counts only where it is assigned
		rest = strings.TrimLeft(rest, " ")
		return !strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, ":-")
	case strings.HasPrefix(rest, "|") && name > 0: // an alternative in a pattern, unless a table's row starts with a bar
		return !strings.HasPrefix(strings.TrimSpace(f.before(l.Start, longestRow)), "|") && strings.ContainsAny(lead, "(/'\"`")
	}
	return lead[alnum.skipBack(lead, len(lead)):] == "1" // 1Password
}

// repeatsLabel reports whether the label comes again at i. The rest of the sentence is read from there.
func (f *finder) repeatsLabel(l label, i int) bool {
	rest, repeats := strings.CutPrefix(f.text[i:], f.at(l.Span))
	return repeats && (rest == "" || strings.IndexByte(" :=,\"", rest[0]) >= 0)
}
