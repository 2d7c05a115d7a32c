#!/bin/sh
# Installs git-memory under $PREFIX (default ~/.local), then syncs two demo
# devices through a bare repo. The demo lives in a temporary folder.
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
git init --quiet --bare --initial-branch=main "$demo/remote.git"

# on DEVICE COMMAND shows a command, and runs it in that device's memory folder.
on() {
	mkdir -p "$demo/$1/memory"
	git config --file "$demo/$1/.gitconfig" memory.device "$1"
	printf '%s$ %s\n' "$1" "$2"
	(cd "$demo/$1/memory" && HOME=$demo/$1 XDG_CONFIG_HOME='' sh -c "$2" 2>&1)
}

on laptop "echo 'I am Ada. I answer briefly.' > SOUL.md; echo '- The owner likes tea.' > MEMORY.md"
on laptop "git memory init $demo/remote.git --bot Ada"
on laptop "git memory sync"
on desktop "git memory join $demo/remote.git --bot Ada"
on desktop "echo 'I am Ada. I answer at length.' > SOUL.md; echo '- Standup is at nine.' >> MEMORY.md"
on desktop "git memory sync"
on laptop "echo '- Deploys are on Friday.' >> MEMORY.md; git commit -qam 'Note the deploy day'"
if on laptop "git push --force"; then
	echo "the force-push should have been refused" >&2
	exit 1
fi
on laptop "git memory sync"
on desktop "git pull --quiet; cat MEMORY.md"

diff -r -x .git "$demo/laptop/memory" "$demo/desktop/memory"
printf '\nBoth devices hold the same memory. git-memory is installed in %s.\n' "$prefix/bin"
case :$owner_path: in
*:"$prefix/bin":*) ;;
*) echo "Add that folder to PATH." ;;
esac
