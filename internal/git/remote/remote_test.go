package remote

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/git"
)

func TestParse(t *testing.T) {
	for url, want := range map[string]Address{
		"/srv/a:b.git":                       {Path: "/srv/a:b.git"},
		"./a:b":                              {Path: "./a:b"},
		"file:///srv/my%20notes":             {Path: "/srv/my notes"},
		"git@host.example:ada/notes.git":     {Transport: SSH, User: "git", Host: "host.example", Path: "ada/notes.git"},
		"notes:/srv/x":                       {Transport: SSH, Host: "notes", Path: "/srv/x"},
		"[git@host.example:22]:x":            {Transport: SSH, User: "git", Host: "host.example", Port: "22", Path: "x"},
		"git@[::1]:x":                        {Transport: SSH, User: "git", Host: "::1", Path: "x"},
		"ssh://git@[::1]:2222/~ada/x":        {Transport: SSH, User: "git", Host: "::1", Port: "2222", Path: "~ada/x"},
		"https://ada:pw@host.example:8443/x": {Transport: HTTP, Host: "host.example", Port: "8443", Path: "/x"},
	} {
		want.URL = url
		if got, err := Parse(Prefix + url); err != nil || got != want {
			t.Errorf("%s is %+v, %v", url, got, err)
		}
	}
	for _, url := range []string{"", "-x", "host:-x", "-host:x", "ssh://%2Doption/x", "ssh://a:pw@host/x", "ext::sh -c x", "git://host/x", "host:", "a\nb"} {
		if got, err := Parse(url); err == nil {
			t.Errorf("%q passes as %+v", url, got)
		}
	}
}

func TestResolveFollowsTheOwnersRules(t *testing.T) {
	config := &git.Config{Settings: []git.Setting{
		{Key: "url.memory::.pushinsteadof", Value: ""},
		{Key: "url.https://host.example/.insteadof", Value: "h:"},
		{Key: "url.https://work.example/.insteadof", Value: "h:work/"},
		{Key: "url.git@host.example:.pushinsteadof", Value: "https://host.example/"},
	}}
	for url, want := range map[string][2]string{
		"h:x":                    {"https://host.example/x", "https://host.example/x"},
		"h:work/x":               {"https://work.example/x", "https://work.example/x"},
		"https://host.example/x": {"https://host.example/x", "git@host.example:x"},
	} {
		for i, forPush := range []bool{false, true} {
			if got, err := Resolve(config, Prefix+url, forPush); err != nil || got.URL != want[i] {
				t.Errorf("%s, for a push %v: %s, %v", url, forPush, got.URL, err)
			}
		}
	}
}

func TestExplainNamesTheCauseAndTheProvidersPage(t *testing.T) {
	for _, c := range []struct{ url, said, code, step string }{
		{"git@github.com:a/b", "git@github.com: Permission denied (publickey).", "auth", "github.com/settings/keys"},
		{"git@github.com:a/b", "ERROR: Repository not found.", "not_found", "github.com/new"},
		{"https://github.com/a/b", "remote: Permission to a/b.git denied to c.\nThe requested URL returned error: 403", "auth", "settings/tokens"},
		{"https://gitlab.com/a/b", "remote: HTTP Basic: Access denied", "auth", "personal_access_tokens"},
		{"git@git.example:a/b", "remote: GitLab: The project you were looking for could not be found", "not_found", "git.example/projects/new"},
		{"git@gitee.com:a/b", "Host key verification failed.", "host_key", "fingerprint"},
		{"https://gitee.com/a/b", "fatal: Authentication failed", "auth", "gitee.com/profile"},
		{"https://codeberg.org/a/b", "fatal: could not read Username: terminal prompts disabled", "auth", "Applications"},
		{"https://git.example/a/b", "SSL certificate problem: self-signed certificate", "host_key", "sslCAInfo"},
		{"https://git.example/a/certificate-notes", "unable to access 'https://git.example/a/certificate-notes/': Could not resolve host", "network", "network"},
		{"nas:notes.git", "ssh: connect to host nas port 22: No route to host", "network", "network"},
	} {
		address, err := Parse(c.url)
		if err != nil {
			t.Fatal(err)
		}
		if got := Explain(address, c.said); got.Code != c.code || !strings.Contains(strings.Join(got.Next, "\n"), c.step) {
			t.Errorf("%s said %q: %s, %q", c.url, c.said, got.Code, got.Next)
		}
	}
}
