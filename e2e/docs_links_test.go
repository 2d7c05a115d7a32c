package e2e

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```.*?^```$")
	codeSpan     = regexp.MustCompile("`[^`\n]*`")
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	headingLine  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

func TestDocsLinksResolve(t *testing.T) {
	t.Parallel()
	repo := os.DirFS(testkit.ModuleDir())
	pages, err := fs.Glob(repo, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	var inReadme []string
	for _, page := range append(pages, "README.md") {
		text, err := proseOf(repo, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if page == "README.md" {
				inReadme = append(inReadme, target)
			}
			if linked, err := proseOf(repo, target); err != nil {
				t.Errorf("%s has a dead link: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchorsIn(linked), anchor) {
				t.Errorf("%s links to #%s, which %s lacks", page, anchor, target)
			}
		}
	}
	for _, page := range pages {
		if !slices.Contains(inReadme, page) {
			t.Errorf("README.md does not link to %s", page)
		}
	}
}

func proseOf(repo fs.FS, page string) (string, error) {
	text, err := fs.ReadFile(repo, page)
	return fencedBlock.ReplaceAllString(string(text), ""), err
}

// anchorsIn names the headings as GitHub does.
func anchorsIn(text string) []string {
	var anchors []string
	for _, heading := range headingLine.FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
