#!/bin/bash
# Fails if a program that was written against the released commit would no longer build.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0
released=$(cat .ci/released)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f
mkdir "$work/released"
git archive "$released" | tar -x -C "$work/released"

# One package at a time: apidiff then knows a type of another package by its name alone, so the insides of internal
# types do not count.
packages=$(cd "$work/released" && go list -f '{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}' ./... | grep -v /internal/)
status=0
for package in $packages; do
	(cd "$work/released" && "$work/apidiff" -w "$work/api" "$package")
	changes=$("$work/apidiff" -incompatible "$work/api" "$package")
	printf '%s: %s\n' "$package" "${changes:-compatible}"
	[ -z "$changes" ] || status=1
done
exit $status
