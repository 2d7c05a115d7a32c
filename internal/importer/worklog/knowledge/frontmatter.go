package knowledge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/git-memory/git-memory/internal/markdown"
)

// frontmatter holds the keys that a promoted document is checked for.
type frontmatter struct {
	Title   string   `yaml:"title"`
	Type    string   `yaml:"type"`
	Created string   `yaml:"created"`
	Updated string   `yaml:"updated"`
	Status  string   `yaml:"status"`
	Tags    []string `yaml:"tags"`
}

func renderFrontmatter(n Note, kind Kind) string {
	tags := "worklog-sync"
	if n.Category != "" {
		tags += ", " + flowItem(n.Category)
	}
	return fmt.Sprintf("---\ntitle: %s\ntype: %s\ncreated: %s\nstatus: active\ntags: [%s]\nsource: %s\n---\n",
		quoted(n.Title), kind, n.day(), tags, n.Source.key())
}

// quoted writes a tidied line as a double-quoted YAML string.
func quoted(line string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(line) + `"`
}

// flowItem leaves a word bare where every YAML reader takes it for a string.
func flowItem(word string) string {
	keyword := slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}, word)
	if keyword || word[0] == '-' || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") != "" {
		return quoted(word)
	}
	return word
}

// withUpdated sets the "updated" key, and leaves every other line as it is.
func withUpdated(text, day string) string {
	front, body := markdown.CutFrontmatter(text)
	if front.Open == "" {
		return text
	}
	lines := strings.SplitAfter(front.YAML, "\n")
	updated := "updated: " + day + "\n"
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "updated:") }); i >= 0 {
		lines[i] = updated
	} else {
		lines = append(lines, updated)
	}
	return front.Open + strings.Join(lines, "") + front.Close + body
}

// Validate returns what is wrong with the frontmatter of a decision or guide.
func Validate(content []byte) error {
	front, _ := markdown.CutFrontmatter(markdown.Decode(content))
	if front.Open == "" {
		return errors.New("it has no frontmatter")
	}
	var keys frontmatter
	if err := yaml.Unmarshal([]byte(front.Open+front.YAML), &keys); err != nil {
		return fmt.Errorf("its frontmatter cannot be read: %w", err)
	}
	switch {
	case strings.TrimSpace(keys.Title) == "":
		return errors.New("it has no title")
	case !slices.Contains([]string{"decision", "guide", "learning", "reference"}, keys.Type):
		return fmt.Errorf("type is %q, not decision, guide, learning or reference", keys.Type)
	case !isDay(keys.Created):
		return fmt.Errorf("created is %q, not YYYY-MM-DD", keys.Created)
	case keys.Updated != "" && !isDay(keys.Updated):
		return fmt.Errorf("updated is %q, not YYYY-MM-DD", keys.Updated)
	case !slices.Contains([]string{"", "active", "deprecated", "superseded"}, keys.Status):
		return fmt.Errorf("status is %q, not active, deprecated or superseded", keys.Status)
	}
	return nil
}

func isDay(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}
