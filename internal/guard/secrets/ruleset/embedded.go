//go:build embed_rules

package ruleset

import _ "embed"

// Importing gitleaks' config package links twenty modules, whose inits slow every hook. So scripts/overlay.sh has
// `go build -overlay` read that package's own file from the module cache. A plain `go install` imports it.
//
//go:embed gitleaks.toml
var rulesTOML string
