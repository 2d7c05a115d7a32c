package hooks_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/git-memory/git-memory/hooks"
)

// Git starts a hook at the top of the work tree. A refusal is explained on stderr.
func ExampleRun() {
	dir, _ := os.MkdirTemp("", "memory")
	defer os.RemoveAll(dir)
	back, _ := os.Getwd()
	check(os.Chdir(dir))
	defer func() { check(os.Chdir(back)) }()
	check(exec.Command("git", "init").Run())

	for _, name := range []string{"MEMORY.md", ".env"} {
		check(os.WriteFile(name, []byte("Likes tea.\n"), 0o600))
		check(exec.Command("git", "add", "--force", name).Run())
		fmt.Println(name, "exit", hooks.Run("pre-commit", nil, os.Stdin))
	}
	// Output:
	// MEMORY.md exit 0
	// .env exit 3
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
