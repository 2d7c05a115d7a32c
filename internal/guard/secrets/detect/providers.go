package detect

import "strings"

// A provider's token is its prefix and at least so many random characters.
type provider struct {
	rule, prefix string
	body         class
	shortest     int
}

// providers adds to the maintained rule set the tokens that it lacks, or knows at only one length. Longer prefixes come first.
var providers = [...]provider{
	{"anthropic-api-key", "sk-ant-", urlSafe, 30},
	{"openai-api-key", "sk-proj-", urlSafe, 30},
	{"openai-api-key", "sk-svcacct-", urlSafe, 30},
	{"openrouter-api-key", "sk-or-", urlSafe, 30},
	{ruleModelKey, "sk-", urlSafe, 20}, // DeepSeek, Moonshot, DashScope, SiliconFlow and every OpenAI-style gateway
	{"groq-api-key", "gsk_", alnum, 40},
	{"xai-api-key", "xai-", alnum, 40},
	{"nvidia-api-key", "nvapi-", urlSafe, 40},
	{"cerebras-api-key", "csk-", alnum, 40},
	{"replicate-api-token", "r8_", alnum, 30},
	{"fireworks-api-key", "fw_", alnum, 22},
	{"huggingface-access-token", "hf_", alnum, 30},
	{"tavily-api-key", "tvly-", urlSafe, 24},
	{"firecrawl-api-key", "fc-", alnum, 32},
	{"jina-api-key", "jina_", urlSafe, 40},
	{"langsmith-api-key", "lsv2_", urlSafe, 32},
	{"pinecone-api-key", "pcsk_", urlSafe, 40},
	{"baidu-api-key", "bce-v3/", urlSafe | slash, 40},
	{"modelscope-api-token", "ms-", urlSafe, 36},
	{"tencent-access-key-id", "AKID", alnum, 32},
	{"volcengine-access-key-id", "AKLT", urlSafe, 30},
	{"alibaba-access-key-id", "LTAI", alnum, 12},
	{"dingtalk-signing-secret", "SEC", alnum, 64},
	{"serverchan-send-key", "SCT", alnum, 28},
	{"gcp-api-key", "AIza", urlSafe, 35},
	{"google-oauth-secret", "GOCSPX-", urlSafe, 24},
	{"google-oauth-token", "ya29.", urlSafe | dot, 30},
	{"slack-token", "xoxb-", urlSafe, 24},
	{"slack-token", "xoxp-", urlSafe, 24},
	{"slack-token", "xoxc-", urlSafe, 24},
	{"matrix-access-token", "syt_", urlSafe, 28},
	{"tailscale-key", "tskey-", urlSafe, 24},
	{"doppler-api-token", "dp.", urlSafe | dot, 43},
	{"docker-access-token", "dckr_", urlSafe, 24},
	{"crates-io-token", "cio", alnum, 32},
	{"pypi-upload-token", "pypi-Ag", urlSafe, 40},
	{"supabase-access-token", "sbp_", urlSafe, 36},
	{"webhook-signing-secret", "whsec_", base64, 24},
	{"netlify-access-token", "nfp_", alnum, 30},
	{"render-api-key", "rnd_", alnum, 24},
	{"neon-password", "npg_", alnum, 12},
	{"aiven-password", "AVNS_", urlSafe, 16},
	{"figma-access-token", "figd_", urlSafe, 30},
	{"atlassian-api-token", "ATATT", urlSafe | pad, 60},
	{"sendgrid-api-token", "SG.", urlSafe | dot, 60},
	{"mailgun-api-key", "key-", alnum, 32},
	{"gemini-api-key", "AQ.Ab8", urlSafe, 40},
	{"google-refresh-token", "1//0", urlSafe, 40},
	{"slack-session-cookie", "xoxd-", urlSafe | slash, 40},
	{"brave-search-api-key", "BSA", urlSafe, 24},
	{"mapbox-secret-token", "sk.eyJ", urlSafe | dot, 60},
	{"dropbox-access-token", "sl.", urlSafe | dot, 120},
	{"facebook-page-access-token", "EAA", alnum, 90},
	{"new-relic-api-key", "NRAK-", alnum, 27},
	{"new-relic-admin-key", "NRAA-", alnum, 27},
	{"new-relic-insert-key", "NRII-", urlSafe, 32},
	{"yandex-api-key", "AQVN", urlSafe, 35},
	{"nuget-api-key", "oy2", alnum, 43},
	{"canva-client-secret", "cnvca", urlSafe, 40},
	{"docker-swarm-token", "SWMTKN-", urlSafe, 60},
	{"docker-swarm-token", "SWMKEY-", urlSafe | slash, 40},
	{"private-key", "b3BlbnNzaC1rZXkt", base64, 40}, // an OpenSSH key without its header
}

// A shorter "sk-" token before an ellipsis is only the start of one.
const ruleModelKey, shortestModelKey = "model-api-key", 35

// longestToken bounds how far one token is followed.
const longestToken = 8192

func (f *finder) readProviderToken(at int) bool {
	text := f.text[:min(len(f.text), at+longestToken)]
	for i := range providers {
		p := &providers[i]
		if p.prefix[0] != text[at] || !strings.HasPrefix(text[at:], p.prefix) {
			continue
		}
		if len(p.prefix) < 5 && dash.at(text, at-1) && alnum.at(text, at-2) { // the middle of some other name
			continue
		}
		start := at + len(p.prefix)
		end := p.body.skip(text, start)
		end = dot.skipBack(text[:end], end)
		if end-start >= p.shortest && random(text[start:end]) {
			f.add(p.rule, rankToken, Span{at, end})
			return true
		}
	}
	return false
}

const ruleJWT, ruleTelegram = "jwt", "telegram-bot-token"

// dotted returns the URL-safe parts, joined by dots, that start at i: at most n, and where they end.
func (f *finder) dotted(i, n int) (parts []string, end int) {
	text := f.text[:min(len(f.text), i+longestToken)]
	for {
		end = urlSafe.skip(text, i)
		parts = append(parts, text[i:end])
		if len(parts) == n || !strings.HasPrefix(text[end:], ".") || !urlSafe.at(text, end+1) {
			return parts, end
		}
		i = end + 1
	}
}

func (f *finder) readJWT(at int) bool {
	if !strings.HasPrefix(f.text[at:], "eyJ") {
		return false
	}
	parts, end := f.dotted(at, 3)
	if len(parts) < 3 || len(parts[2]) < shortestRun || !random(parts[2]) {
		return false
	}
	f.add(ruleJWT, rankToken, Span{at, end})
	return true
}

// readShapedToken knows the tokens that have a shape but no prefix.
func (f *finder) readShapedToken(at int) bool {
	text := f.text
	switch size := alnum.skip(text, at) - at; {
	case strings.HasSuffix(text[:at], ":") && text[at] == 'A':
		id, end := digit.skipBack(text, at-1), urlSafe.skip(text, at)
		if digits := at - 1 - id; digits >= 6 && digits <= 16 && end-at >= 34 && end-at <= 36 && random(text[at:end]) {
			f.add(ruleTelegram, rankToken, Span{id, end})
			return true
		}
	case size == 32 && isHex(text[at:at+size]):
		if p, end := f.dotted(at, 2); len(p) == 2 && len(p[1]) == 16 && mixed(p[1]) && random(p[1]) {
			f.add("zhipu-api-key", rankToken, Span{at, end})
			return true
		}
		if region := at + len("-us") + size; strings.HasPrefix(text[at+size:], "-us") && digit.at(text, region) && random(text[at:at+size]) {
			f.add("mailchimp-api-key", rankToken, Span{at, digit.skip(text, region)})
			return true
		}
	case size == 84 && text[at+52:at+58] == "JQQJ99" && random(text[at:at+52]):
		f.add("azure-key", rankToken, Span{at, at + size})
		return true
	case at >= 16 && text[at-1] == '!' && text[at-16:at-13] == "00D" && isRandomRun(text, at, urlSafe|dot, 80, 58):
		_, end := f.dotted(at, 8)
		f.add("salesforce-access-token", rankPlace, Span{at - 16, end}) // ranked last, so that a label's match wins
	case size == 17 && strings.HasPrefix(text[at:], "pat"):
		if p, end := f.dotted(at, 2); len(p) == 2 && len(p[1]) == 64 && isHex(p[1]) && random(p[1]) {
			f.add("airtable-access-token", rankToken, Span{at, end})
			return true
		}
	case size >= 23 && size <= 28 && strings.IndexByte("MNO", text[at]) >= 0:
		if p, end := f.dotted(at, 3); len(p) == 3 && len(p[1]) == 6 && len(p[2]) >= 27 && random(p[2]) {
			f.add("discord-bot-token", rankToken, Span{at, end})
			return true
		}
	}
	return false
}
