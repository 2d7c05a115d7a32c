package remote

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
)

// The codes of a remote's failures are part of the command contract.
const (
	codeAuth     = "auth"
	codeHostKey  = "host_key"
	codeNetwork  = "network"
	codeNotFound = "not_found"
	codeRejected = "rejected"
)

// Explain turns what git, SSH or the host said of a failure into its cause and
// the next steps at that provider.
func Explain(address Address, said string) *fault.Error {
	if mismatch := hashMismatch(said); mismatch != nil {
		return mismatch
	}
	code, where := classify(address, said), Shown(address.URL)
	message := map[string]string{
		codeAuth:     "no access to " + where + ": this device's credentials are missing, or were refused",
		codeHostKey:  "this device cannot confirm the identity of " + address.Host,
		codeNetwork:  "cannot reach " + where + ", or the connection broke",
		codeNotFound: "there is no repo at " + where + ", or this account may not see it",
		codeRejected: where + " refused the request",
	}[code]
	return failure(code, message, address, said)
}

// hashMismatch is nil unless git has said, in one of its three ways, that the two repos cannot talk.
func hashMismatch(said string) *fault.Error {
	if !slices.ContainsFunc([]string{"mismatched algorithms", "this repository's hash algorithm", "this repository's object format"},
		func(phrase string) bool { return strings.Contains(said, phrase) }) {
		return nil
	}
	return fault.Remote(codeRejected, "this repo and the remote use different hash algorithms, SHA-1 and SHA-256").
		Reassure("your notes are safe on this device").
		Hint("git memory join URL  # in an empty folder, which then takes the remote's; copy the notes there",
			"git rev-parse --show-object-format  # if the remote is still empty, make it anew with this one")
}

// Rejected explains a push that the remote received and turned down.
func Rejected(address Address, reason, said string) *fault.Error {
	return failure(codeRejected, Shown(address.URL)+" refused the push: "+reason, address, said)
}

func failure(code, message string, address Address, said string) *fault.Error {
	return fault.Remote(code, message).Detail(lastWords(said)...).
		Reassure("your notes are safe on this device").Hint(advice(code, address, said)...)
}

func classify(address Address, said string) string {
	// A repo or a host may have any of these words in its name.
	for _, name := range []string{address.Path, address.Host} {
		if len(name) > 5 {
			said = strings.ReplaceAll(said, name, "")
		}
	}
	said = strings.ToLower(said)
	mentions := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
	}
	switch {
	case mentions("host key verification failed", "host identification has changed", "host key is not cached", "certificate"):
		return codeHostKey
	case mentions("does not appear to be a git repository", "not found", "could not be found", "cannot find repository",
		"does not exist", "error: 404", "not valid: is this a git repository", "invalid gitfile"):
		return codeNotFound
	case mentions("permission denied", "authentication fail", "could not read username", "could not read password",
		"error: 401", "error: 403", "http 401", "http 403", "access denied", "denied to", "unauthorized", "not allowed to",
		"read only", "read-only", "dubious ownership", "unable to get password", "permissions for", "no more authentication methods"):
		return codeAuth
	case mentions("error: 413", "http 413", "no space left", "quota", "archived", "unpack failed", "unpacker error"):
		return codeRejected
	case address.Transport == Local:
		return codeRejected
	}
	return codeNetwork
}

// lastWords keeps the end of what was said, without progress lines.
func lastWords(said string) []string {
	const most = 6
	var lines []string
	for line := range strings.SplitSeq(strings.ReplaceAll(said, "\r\n", "\n"), "\n") {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed != "remote:" && trimmed != "remote: error:" && !strings.Contains(line, "\r") {
			lines = append(lines, trimmed)
		}
	}
	return lines[max(0, len(lines)-most):]
}
