package git

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git/internal/run"
)

// Setting is one value in git's configuration. Git lower-cases the first and
// last part of the key.
type Setting struct {
	Key, Value string
	Local      bool // it belongs to the repo, not to the user or the machine
}

// Config is all of git's configuration as one command saw it, weakest first.
type Config struct {
	Settings []Setting
}

// ReadConfig reads the configuration in effect in dir, which need not be a repo.
func ReadConfig(dir string) (*Config, error) { return parseConfig(run.Command(dir, listConfig()...)) }

// ReadConfigFile reads one file, without those that it includes.
func ReadConfigFile(path string) (*Config, error) {
	return parseConfig(run.Command("", append(listConfig(), "--file", path)...))
}

// Config reads the repo's configuration once, and again after SetConfig.
func (r *Repo) Config() (*Config, error) {
	if r.config != nil {
		return r.config, nil
	}
	config, err := parseConfig(r.git(listConfig()...))
	r.config = config
	return config, err
}

// ForgetConfig makes the next Config read again, after a git command wrote to it.
func (r *Repo) ForgetConfig() { r.config = nil }

func listConfig() []string { return []string{"config", "--list", "--show-scope", "-z"} }

func parseConfig(list *run.Cmd) (*Config, error) {
	fields, err := list.Records()
	if err != nil {
		return nil, err
	}
	config := &Config{}
	for pair := range slices.Chunk(fields, 2) {
		key, value, hasValue := strings.Cut(pair[len(pair)-1], "\n")
		if !hasValue {
			value = "true"
		}
		config.Settings = append(config.Settings, Setting{key, value, pair[0] == "local" || pair[0] == "worktree"})
	}
	return config, nil
}

// All lists every value of key.
func (c *Config) All(key string) []string {
	var values []string
	for _, setting := range c.Settings {
		if setting.Key == key {
			values = append(values, setting.Value)
		}
	}
	return values
}

// Get is the value of key that is in effect, or "".
func (c *Config) Get(key string) string {
	for _, setting := range slices.Backward(c.Settings) {
		if setting.Key == key {
			return setting.Value
		}
	}
	return ""
}

// Local keeps only the repo's own settings.
func (c *Config) Local() *Config { return c.scope(true) }

// Inherited keeps only the settings that come from outside the repo.
func (c *Config) Inherited() *Config { return c.scope(false) }

func (c *Config) scope(local bool) *Config {
	return &Config{slices.DeleteFunc(slices.Clone(c.Settings), func(s Setting) bool { return s.Local != local })}
}

// Subsections lists each NAME that has a setting section.NAME.variable.
func (c *Config) Subsections(section, variable string) []string {
	var names []string
	for _, setting := range c.Settings {
		rest, inSection := strings.CutPrefix(setting.Key, section+".")
		name, isVariable := strings.CutSuffix(rest, "."+variable)
		if inSection && isVariable && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// SetConfig gives key exactly these values in the repo's own configuration.
// With none, it removes the key.
func (r *Repo) SetConfig(key string, values ...string) error {
	const exitNoSuchKey = 5
	r.ForgetConfig()
	if len(values) == 0 {
		if err := r.git("config", "--local", "--unset-all", "--", key).Run(); run.ExitCode(err) != exitNoSuchKey {
			return err
		}
	}
	mode := "--replace-all"
	for _, value := range values {
		if err := r.git("config", "--local", mode, "--", key, value).Run(); err != nil {
			return err
		}
		mode = "--add"
	}
	return nil
}
