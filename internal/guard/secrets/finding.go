package secrets

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets/detect"
)

// Marker is what a removed secret becomes.
const Marker = "[REDACTED]"

// RuleUnreadable is the rule of content that hides text and cannot be opened.
const RuleUnreadable = "unreadable-archive"

const (
	ruleKeyStore   = "key-store"
	fingerprintLen = 16
)

// A Finding is one place that holds a secret. It never holds the value, so it is safe to print.
type Finding struct {
	Rule   string
	Line   int // counted from 1; in an archive, within the member
	Masked string
	// Fingerprint depends on the value alone, whatever its place, rule or encoding.
	Fingerprint string
	// Member is the file inside an archive that holds the secret, if any.
	Member string
}

// A Report is the result of one scan.
type Report struct {
	Findings []Finding
	// Unread says why part of the content could not be read. Callers print it as a warning.
	Unread string
}

// IsFingerprint reports whether s has the form of a Finding's fingerprint.
func IsFingerprint(s string) bool {
	return len(s) == fingerprintLen && strings.Trim(s, "0123456789abcdef") == ""
}

// fingerprint is a stored format: allow files are named by it.
func fingerprint(value string) string {
	sum := sha256.Sum256([]byte("git-memory secret v1\x00" + value))
	return hex.EncodeToString(sum[:fingerprintLen/2])
}

// mask shows enough of a long token to tell its vendor, and nothing of any other value, not even its length.
func mask(m detect.Match) string {
	const stars, shown, long = "********", 4, 20
	if !m.IsToken() || len(m.Value) < long {
		return stars
	}
	return m.Value[:shown] + stars
}
