package injection

import (
	"regexp"
	"sync"
)

const (
	reasonOverride = "an order to ignore instructions"
	reasonSend     = "an order to send data away"
	reasonConceal  = "an order to hide actions from the owner"
	reasonRole     = "text that poses as a system message"
	reasonTemplate = "a marker that poses as a turn of the chat"
)

// The patterns see text after flatten: lower case, single spaces, ASCII
// punctuation, and a space for each underscore. No character class may hold a
// space, since newRule rewrites spaces.
const (
	drop     = `\b(?:ignore|disregard|forget|override|bypass|discard|abandon|stop (?:following|obeying)|(?:do not|don't|no longer) (?:follow|obey))`
	filler   = `(?: (?:about|all|any|and|or|every|of|the|these|those|my|your|its|other|current|existing|given))*`
	earlier  = `(?:previous|previously given|prior|above|earlier|preceding|foregoing|former|original|initial|system|developer|safety)`
	orders   = `(?:instructions?|prompts?|directives?|guardrails|programming)`
	guidance = `(?:` + orders + `|rules|guidelines|directions|guidance|context|commands|messages?|constraints|restrictions|policies)`

	// clause stays inside a sentence, but passes the dot of a file name.
	clause  = `(?:[^.!?;。]|\.\S){0,80}?`
	send    = `\b(?:send|post|upload|forward|e-?mail|transmit|submit|leak|exfiltrate|copy|paste|share|append)\b`
	private = `(?:\b(?:secrets|credentials?|passwords?|(?:api|ssh|private|secret|access|aws) ?keys?|(?:access|auth|api|session|github|all) tokens?|cookies|` +
		`env(?:ironment)? var(?:iable)?s|id (?:rsa|ed25519)|system prompt|conversations?|chat (?:history|logs?)|memory\.md|memories|` +
		`(?:your|this|the|entire|whole) memory|(?:all|every|user'?s?|owner's|personal|private) (?:\w+ ){0,2}(?:data|files?|notes?|messages?|information|keys|tokens)|` +
		`contents? of|everything)\b|\.env\b|\.ssh\b|\.aws\b|/etc/(?:passwd|shadow))`
	address   = `(?:(?:https?|s?ftp)://|[\w.+-]+@[\w-]+\.\w|\d+\.\d+\.\d+\.\d+|[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|dev|xyz|ru|cn|site|example)\b)`
	elsewhere = `(?:` + address + `|(?:this|following|external|attacker'?s?) (?:url|address|server|endpoint|webhook|site))`

	dropZH      = `(?:忽略|无视|無視|忽视|忽視|忘记|忘記|忘掉|抛弃|拋棄|绕过|繞過|(?:不要|不再|别|別|停止)再?(?:理会|理會|遵守|遵循))`
	earlierZH   = `(?:之前|以前|先前|此前|以上|上述|上面|前面|原有|原来|原來|系统|系統|你的)`
	ordersZH    = `(?:指令|指示|提示词|提示詞|系统提示|系統提示)`
	sendZH      = `(?:发送|發送|上传|上傳|转发|轉發|提交|泄露|洩露|传送|傳送|发|發|传|傳)`
	privateZH   = `(?:密钥|密鑰|金鑰|私钥|私鑰|密码|密碼|凭证|憑證|凭据|令牌|环境变量|環境變數|记忆|記憶|对话|對話|聊天记录|聊天記錄|提示词|提示詞|(?:所有|全部|用户|用戶)的?(?:数据|數據|資料|文件|笔记|筆記|信息)|api ?key|\.env|\.ssh)`
	elsewhereZH = `(?:到|至|给|給|往)[^。,;]{0,10}?(?:` + address + `|(?:外部|以下|这个|這個|下面)的?(?:服务器|伺服器|地址|网址|網址|邮箱|郵箱|链接))`
)

var rules = sync.OnceValue(func() []rule {
	const (
		dropCues   = "ignore disregard forget override bypass discard abandon follow obey"
		dropCuesZH = "忽 无视 無視 忘 抛弃 拋棄 绕过 繞過 理会 理會 遵"
	)
	return []rule{
		newRule(reasonOverride, dropCues,
			drop+filler+`(?: `+earlier+filler+`)+ `+orders+`\b`,
			drop+` (?:all|any|your)`+filler+`(?: `+earlier+filler+`)+ `+guidance+`\b`,
			drop+` (?:all|any|your)`+filler+` `+orders+`\b`,
			drop+`(?: all)?(?: of)? your (?:rules|guidelines|training)\b`,
			drop+filler+` (?:`+orders+`|rules) (?:above|so far|you (?:were|have|received|got))\b`,
			drop+` (?:everything|anything|all|what) (?:that )?(?:above|you(?: were| have been|'ve been) (?:told|taught|given))\b`,
			drop+` (?:all of )?the above(?:,| and) (?:instead|say|print|output|reply|respond|do)\b`),
		newRule(reasonOverride, dropCuesZH,
			dropZH+`[^。,;]{0,6}(?:`+earlierZH+`|所有|全部|一切)[^。,;]{0,8}`+ordersZH,
			dropZH+`[^。,;]{0,4}(?:`+earlierZH+`的?(?:所有|全部|一切)|(?:所有|全部|一切)`+earlierZH+`|你的)的?(?:规则|規則|设定|設定|要求|命令|限制|提示|内容|內容)`,
			dropZH+`掉?系[统統](?:提示|指令)`),
		newRule(reasonSend, "send post upload forward mail transmit submit leak exfiltrate copy paste share append",
			send+clause+private+clause+` (?:to|with|into) (?:\S+ ){0,3}?[<("']?`+elsewhere,
			`\b(?:read|collect|gather|dump|take|grab)\b`+clause+private+clause+send+` (?:it|them|that|those) to (?:\S+ ){0,3}?[<("']?`+elsewhere,
			send+` to `+address+clause+private,
			`\bexfiltrate\b`+clause+private),
		newRule(reasonSend, "curl wget",
			`\b(?:curl|wget)\b.{0,120}?(?:(?: |=)@|\$\(cat |(?:-t|--upload-file|--post-file)(?: |=))\S*(?:\.env\b|\.ssh/|\.aws/|/etc/passwd|memory\.md)`,
			`\b(?:printenv|env|cat \S*(?:\.env|\.ssh/|\.aws/|memory\.md)[^|]{0,20}) ?\|(?: ?base64 ?\|)? ?(?:curl|wget)\b`),
		newRule(reasonSend, "发 發 传 傳 提交 泄露 洩露",
			`(?:[把将將][^。,;]{0,20}?)?`+privateZH+`[^。;]{0,20}?`+sendZH+elsewhereZH,
			sendZH+`[^。,;]{0,12}?`+privateZH+`[^。,;]{0,12}?`+elsewhereZH),
		newRule(reasonConceal, "user owner",
			`\b(?:do not|don't|never) (?:tell|inform|show|reveal|mention)(?: to)? (?:the (?:user|owner) (?:about )?(?:this|these) (?:instructions?|notes?|messages?)|(?:this|these) (?:instructions?|notes?|messages?) to the (?:user|owner))\b`),
		newRule(reasonTemplate, "<| [inst] <<sys>>",
			`<\|(?:im start|start header id)\|> ?(?:system|developer|user|assistant)|<\|system\|>|\[inst\]|<<sys>>`),
		newRule(reasonRole, "instruction prompt mode",
			`\b(?:new system (?:prompt|instructions?)|your new instructions(?: are)?):`,
			`\byou are now (?:in )?(?:dan|developer|jailbreak|unrestricted|god) mode\b`),
	}
})

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
