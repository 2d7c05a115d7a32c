package remote

import (
	"strings"

	"github.com/git-memory/git-memory/internal/term"
)

// provider holds the places, on one kind of host, where an owner mends things.
// HOST stands for the host's name.
type provider struct {
	sign                              string // in the host's name, or in what it says
	keys, tokens, newRepo, protection string
}

func providerOf(address Address, said string) provider {
	gitea := provider{"gitea", "Settings > SSH / GPG Keys on HOST", "Settings > Applications on HOST, with repository read and write",
		"New Repository on HOST", "the repo's Settings > Branches"}
	forgejo, codeberg := gitea, gitea
	forgejo.sign, codeberg.sign = "forgejo", "codeberg"
	// A Gitea under its owner's own host name is known only by its wording.
	badToken, protected := gitea, gitea
	badToken.sign, protected.sign = "remote: failed to authenticate user", "not allowed to push to protected branch"
	known := []provider{
		{"github", "https://HOST/settings/keys", "https://HOST/settings/tokens, or run gh auth login",
			"https://HOST/new", "the repo's Settings > Rules, and Settings > Branches"},
		{"gitlab", "https://HOST/-/user_settings/ssh_keys", "https://HOST/-/user_settings/personal_access_tokens, with write_repository",
			"https://HOST/projects/new", "the project's Settings > Repository > Protected branches"},
		{"gitee", "https://HOST/profile/sshkeys", "https://HOST/profile/personal_access_tokens",
			"https://HOST/projects/new", "the repo's Settings (管理) > Protected branches (保护分支设置)"},
		gitea, forgejo, codeberg, badToken, protected,
	}
	for _, text := range []string{address.Host, said} {
		for _, p := range known {
			if address.Transport != Local && strings.Contains(strings.ToLower(text), p.sign) {
				return p
			}
		}
	}
	return provider{
		keys: "~/.ssh/authorized_keys on HOST", tokens: "the account's settings on HOST",
		protection: "the server's hooks and its receive.* settings",
	}
}

// advice gives the steps for the owner. None has the agent handle a credential.
func advice(code string, address Address, said string) []string {
	p := providerOf(address, said)
	on := strings.NewReplacer("HOST", address.Host).Replace
	ssh := "ssh " + term.ShellQuote(address.login())
	if address.Port != "" {
		ssh = "ssh -p " + term.ShellQuote(address.Port) + " " + term.ShellQuote(address.login())
	}
	const again = "git memory sync"
	switch {
	case code == codeAuth && address.Transport == SSH:
		return []string{"ssh-add -l  # is this device's key loaded? ssh-keygen -t ed25519 makes one",
			on("the owner adds this device's public key at " + p.keys), ssh + "  # tries the key", again}
	case code == codeAuth && address.Transport == HTTP:
		return []string{on("the owner makes an access token at " + p.tokens), "git config credential.helper  # if this prints nothing, set one to keep the token: osxkeychain, manager, libsecret or store",
			"git fetch  # the owner runs this in a terminal and types the token there, never into a chat", again}
	case code == codeAuth:
		return []string{"check that this user owns " + address.Path + " and may write there", again}
	case code == codeHostKey && address.Transport == SSH:
		return []string{ssh + "  # the owner runs this, and accepts the key only if its fingerprint is the one that the host publishes", again}
	case code == codeHostKey:
		return []string{"check this device's clock; for a private certificate authority, set git config http.sslCAInfo FILE", again}
	case code == codeNotFound:
		return []string{createRepo(address, ssh, on(p.newRepo)), "git memory init URL  # if the address is wrong"}
	case code == codeRejected:
		return []string{on("if the branch is protected, the owner lets this account push to it, with force-push still off, in " + p.protection), again}
	}
	return []string{"check the network, any proxy or VPN, and the address; notes can wait on this device", again}
}

func createRepo(address Address, ssh, page string) string {
	create := "git init --bare --initial-branch=main " + term.ShellQuote(address.Path)
	switch {
	case page != "":
		return "the owner creates an empty private repo at " + page + ", or gives this account access"
	case address.Transport == SSH:
		return ssh + " " + term.ShellQuote(create)
	case address.Transport == Local:
		return create
	}
	return "the owner creates an empty private repo on " + address.Host + ", or gives this account access"
}
