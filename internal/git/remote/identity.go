package remote

import (
	"net"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
)

// Identities says which repo a URL leads to, as "host/path", whatever its protocol, user,
// password, port or letter case. An SSH alias gives two: by the host behind it, and as
// spelt. A folder gives none, since its path means nothing on another device.
func Identities(config *git.Config, url string) (identities []string) {
	if rest, anonymous := strings.CutPrefix(url, "git://"); anonymous {
		url = "https://" + rest
	}
	address, err := Resolve(config, url, false)
	if err != nil || address.Transport == Local {
		return nil
	}
	hosts := []string{address.Host}
	if address.Transport == SSH {
		if behind := sshHostName(config, address); strings.Contains(behind, ".") && net.ParseIP(behind) == nil {
			hosts = []string{behind, address.Host}
		}
	}
	for _, host := range hosts {
		identities = append(identities, identity(strings.ToLower(host), strings.ToLower(address.Path)))
	}
	return slices.Compact(identities)
}

func identity(host, path string) string {
	for _, door := range []string{"www.", "ssh.", "altssh."} {
		host = strings.TrimPrefix(host, door)
	}
	path, _, _ = strings.Cut(path, "?")
	words := strings.FieldsFunc(strings.TrimSuffix(strings.TrimRight(path, "/"), ".git"), func(r rune) bool { return r == '/' })
	// Azure DevOps and Bitbucket Server put these into the path of one protocol only.
	words = slices.DeleteFunc(words, func(word string) bool { return word == "_git" || word == "~" })
	if len(words) > 2 && (words[0] == "scm" || words[0] == "v3") {
		words = words[1:]
	}
	return host + "/" + strings.Join(words, "/")
}

// sshHostName reads SSH's configuration, and connects to nothing.
func sshHostName(config *git.Config, address Address) string {
	variant, command := sshProgram(config)
	if variant != "ssh" {
		return ""
	}
	settings, _ := command("-G", address.login()).Output()
	_, rest, _ := strings.Cut("\n"+string(settings), "\nhostname ")
	name, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(name)
}
