package secrets_test

import (
	"os"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// Now and then a random value reads like a word or a path, so each case is tried many times and may fail in a few.
const tries, tolerated = 40, 2

func templates(tb testing.TB, path string) []string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	return lines
}

// mostly fails the test if check, which returns a complaint or "", complains more often than is tolerated.
func mostly(t *testing.T, template string, check func(note, value string) string) {
	t.Helper()
	fake := newFaker(1)
	var complaints []string
	for i := range tries {
		text, value := fake.fill(template)
		note := "# Notes\n\n" + text + "\n\nThat is all.\n"
		if i%2 == 1 {
			note = strings.ReplaceAll(note, "\n", "\r\n")
		}
		if complaint := check(note, value); complaint != "" {
			complaints = append(complaints, complaint)
		}
	}
	if len(complaints) > tolerated {
		t.Errorf("%d of %d: %s", len(complaints), tries, complaints[0])
	}
}

func TestSecretsInProseAreCutOutExactly(t *testing.T) {
	for _, template := range templates(t, "testdata/secret.txt") {
		mostly(t, template, func(note, value string) string {
			clean, _ := secrets.New().Redact("note.md", []byte(note), nil)
			if string(clean) != strings.Replace(note, value, secrets.Marker, 1) {
				return strings.TrimSpace(note[9:len(note)-14]) + " became " + strings.TrimSpace(string(clean[9:len(clean)-14]))
			}
			return ""
		})
	}
}

func TestHarmlessProseRaisesNoAlarm(t *testing.T) {
	for _, template := range templates(t, "testdata/benign.txt") {
		mostly(t, template, func(note, _ string) string {
			if found := secrets.New().Scan("note.md", []byte(note)).Findings; len(found) > 0 {
				return found[0].Rule + " in " + template
			}
			return ""
		})
	}
}

func TestTokensAreFoundWhateverSurroundsThem(t *testing.T) {
	tokens := map[string]string{
		"github-pat":                 "ghp_«alnum36»",
		"gitlab-pat":                 "glpat-«url19»x",
		"aws-access-token":           "AKIA«base16»",
		"stripe-access-token":        "sk_" + "live_«alnum24»",
		"digitalocean-pat":           "dop_v1_«hex64»",
		"databricks-api-token":       "dapi«hex32»",
		"twilio-api-key":             "SK«hex32»",
		"postman-api-token":          "PMAK-«hex24»-«hex34»",
		"shopify-access-token":       "shpat_«hex32»",
		"perplexity-api-key":         "pplx-«alnum48»",
		"sendgrid-api-token":         "SG.«url22».«url42»x",
		"anthropic-api-key":          "sk-ant-oat01-«url93»AA",
		"model-api-key":              "sk-«lower48»",
		"groq-api-key":               "gsk_«alnum52»",
		"huggingface-access-token":   "hf_«letters34»",
		"zhipu-api-key":              "«hex32».«alnum16»",
		"tencent-access-key-id":      "AKID«alnum32»",
		"telegram-bot-token":         "7«digits9»:AA«url32»x",
		"discord-bot-token":          "MT«alnum24».«url6».«url37»x",
		"jwt":                        "eyJ«url30».eyJ«url60».«url42»x",
		"private-key":                "-----BEGIN EC " + "PRIVATE KEY-----⏎«b64-64»⏎«b64-64»⏎«b64-20»⏎-----END EC PRIVATE KEY-----",
		"google-oauth-secret":        "GOCSPX-«url27»x",
		"slack-token":                "xoxb-«digits12»-«digits13»-«alnum24»",
		"planetscale-password":       "pscale_pw_«alnum43»",
		"grafana-cloud-api-token":    "glc_«alnum60»",
		"notion-api-token":           "ntn_«digits11»«alnum35»",
		"1password-secret-key":       "A3-«base6»-«base11»-«base5»-«base5»-«base5»",
		"gitlab-ptt":                 "glptt-«hex40»",
		"openshift-user-token":       "sha256~«url42»x",
		"hashicorp-tf-api-token":     "«alnum14».atlasv1.«alnum67»",
		"sentry-user-token":          "sntryu_«hex64»",
		"vault-service-token":        "hvs.«url94»x",
		"azure-ad-client-secret":     "«alnum3»8Q~«alnum34»",
		"rubygems-api-token":         "rubygems_«hex48»",
		"linear-api-key":             "lin_api_«alnum40»",
		"doppler-api-token":          "dp.pt.«alnum43»",
		"npm-access-token":           "npm_«alnum36»",
		"github-fine-grained-pat":    "github_pat_«alnum22»_«alnum59»",
		"facebook-page-access-token": "EAAM«alnum120»",
	}
	places := []string{"@", "It is @.", "(@), then", "[@](x)", "是@，好", "|@|", "**@**", "_@_", "a=@&b", "<td>@</td>", "“@”", "@ # gitleaks:allow"}
	for rule, template := range tokens {
		fake, wrong := newFaker(2), 0
		for range 4 {
			token, _ := fake.fill(template)
			alone := secrets.New().Scan("", []byte(token)).Findings
			for _, place := range places {
				found := secrets.New().Scan("", []byte(strings.Replace(place, "@", token, 1))).Findings
				if len(alone) != 1 || len(found) != 1 || found[0].Rule != rule || found[0].Fingerprint != alone[0].Fingerprint {
					if wrong++; wrong == 1 {
						t.Errorf("%s in %q: got %v; alone, %v", rule, place, found, alone)
					}
				}
			}
		}
	}
}

func TestAPasswordTypedTwiceIsNoSample(t *testing.T) {
	mostly(t, "⟦«dashed2»7⟧", func(_, value string) string {
		if found := secrets.New().Scan("", []byte(`password="`+value+`" confirm="`+value+`"`)).Findings; len(found) == 0 {
			return "missed " + value
		}
		return ""
	})
}
