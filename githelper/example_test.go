package githelper_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/git-memory/git-memory/githelper"
)

// A remote helper passes on its two arguments, its stdin and its stdout. Here
// the input is the question that git always asks first.
func ExampleServe() {
	exit := githelper.Serve("origin", "/srv/memory.git", strings.NewReader("capabilities\n"), os.Stdout)
	fmt.Println("exit", exit)
	// Output:
	// connect
	// fetch
	// push
	// option
	// object-format
	//
	// exit 0
}
