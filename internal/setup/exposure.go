package setup

import (
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
)

// askedHosts lets the memories that share a remote ask about it once.
var askedHosts sync.Map

// exposureOf warns of the ways in which an HTTP remote gives the memory, or its
// password, away.
func exposureOf(m *memory.Memory, url string) ([]string, error) {
	config, err := m.Config()
	if err != nil || url == "" {
		return nil, err
	}
	address, err := remote.Resolve(config, url, false)
	if err != nil || address.Transport != remote.HTTP {
		return nil, err
	}
	var warnings []string
	anonymous, _, hadCredentials := remote.SplitPassword(address.URL)
	answer, _ := askedHosts.LoadOrStore(anonymous, sync.OnceValue(func() bool { return isPublic(anonymous) }))
	if public, _ := answer.(func() bool); public() {
		warnings = append(warnings, anonymous+" is public: anyone can read it without credentials. Make the repo private before you sync")
	}
	if hadCredentials {
		warnings = append(warnings, "the URL's credentials lie in .git/config as plain text: prefer a git credential helper, and a URL without them")
	}
	return warnings, nil
}

// isPublic asks as a stranger would. Git itself would find the owner's credentials.
func isPublic(url string) bool {
	client := http.Client{Timeout: 5 * time.Second}
	response, err := client.Get(strings.TrimSuffix(url, "/") + "/info/refs?service=git-upload-pack")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") // a sign-in page
}
