//go:build !embed_rules

package ruleset

import "github.com/zricethezav/gitleaks/v8/config"

var rulesTOML = config.DefaultConfig
