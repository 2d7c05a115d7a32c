// Package version says which build of git-memory is running.
package version

import (
	"fmt"
	"runtime/debug"

	"github.com/git-memory/git-memory/internal/git"
)

// stamped is set by the Makefile, through the linker.
var stamped string

// Number is the release that was stamped in, or else what the Go tool recorded.
func Number() string {
	if stamped != "" {
		return stamped
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "devel"
}

// Line is the answer to --version.
func Line(program string) string {
	return fmt.Sprintf("%s %s (objects: %s)", program, Number(), git.Backend)
}
