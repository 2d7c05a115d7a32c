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
