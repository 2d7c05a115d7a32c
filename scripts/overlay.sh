#!/bin/sh
# Prints the file for `go build -overlay FILE -tags embed_rules`, which then reads gitleaks'
# rules from the module cache. internal/guard/secrets/ruleset/embedded.go says why.
cd "$(dirname "$0")/.." && exec go list \
	-f '{"Replace": {"internal/guard/secrets/ruleset/gitleaks.toml": {{printf "%s/gitleaks.toml" .Dir | printf "%q"}} } }' \
	github.com/zricethezav/gitleaks/v8/config
