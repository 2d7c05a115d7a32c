#!/bin/sh
# Installs git-memory under $PREFIX (default ~/.local), then syncs two demo
# devices through a bare repo. Each has its home in a temporary folder.
set -eu
cd "$(dirname "$0")/.."
prefix=${PREFIX:-$HOME/.local}

owner_path=$PATH
PATH=$prefix/bin:$PATH
if command -v make >/dev/null; then
	make --silent install PREFIX="$prefix"
else
	CGO_ENABLED=0 go build -tags urfave_cli_no_docs -o "$prefix/bin/" ./cmd/...
fi

demo=$(mktemp -d)
trap 'rm -rf "$demo"' EXIT
demo=$(cd "$demo" && pwd -P)

# as DEVICE COMMAND runs a command in that device's home. It inherits only PATH,
# because variables such as XDG_CONFIG_HOME and CLAUDE_CONFIG_DIR lead to the owner's real folders.
as() {
	mkdir -p "$demo/$1"
	(cd "$demo/$1" && env -i PATH="$PATH" HOME="$demo/$1" URL="$demo/remote.git" sh -ec "$2" 2>&1)
}

# on DEVICE COMMAND shows the command too.
on() {
	printf '\n%s$ %s\n' "$1" "$2"
	as "$@"
}

# notes DEVICE PROJECT prints where Claude Code keeps that project's memory.
notes() {
	echo "$demo/$1/.claude/projects/$(echo "$demo/$1/$2" | tr -c 'a-zA-Z0-9\n' -)/memory"
}

# One project, at two paths and under two spellings of its URL, which is never contacted.
as host 'git init --quiet --bare "$URL"'
as laptop 'git config --global memory.device laptop; git init --quiet code/api; git -C code/api remote add origin git@example.com:acme/api.git'
as desktop 'git config --global memory.device desktop; git init --quiet src/api; git -C src/api remote add origin https://example.com/acme/api'
mkdir -p "$(notes laptop code/api)"
echo '- Deploys are on Friday.' >"$(notes laptop code/api)/MEMORY.md"
echo 'Answer briefly.' >"$demo/laptop/.claude/CLAUDE.md"

on laptop 'git memory init "$URL" --all && git memory sync --all'
on desktop 'git memory join "$URL" --all'
on desktop "cd src/api; git memory recall 'when are deploys?'; git memory remember 'Standup is at nine.'"
on desktop "echo 'Answer at length.' > .claude/CLAUDE.md; git memory sync --all"
if on laptop 'git -C .claude push --force'; then
	echo "the force-push should have been refused" >&2
	exit 1
fi
on laptop 'git memory sync --all'

diff "$demo/laptop/.claude/CLAUDE.md" "$demo/desktop/.claude/CLAUDE.md"
diff -r -x .git "$(notes laptop code/api)" "$(notes desktop src/api)"
printf '\nBoth devices hold the same memories. git-memory is installed in %s.\n' "$prefix/bin"
case :$owner_path: in
*:"$prefix/bin":*) ;;
*) echo "Add that folder to PATH." ;;
esac
