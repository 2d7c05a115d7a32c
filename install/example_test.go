package install_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/git-memory/git-memory/install"
)

func Example() {
	dir, _ := os.MkdirTemp("", "memory")
	defer os.RemoveAll(dir)
	if err := exec.Command("git", "init", dir).Run(); err != nil {
		log.Panic(err)
	}
	showHooks := func(checks []install.Check, err error) {
		if err != nil {
			log.Panic(err)
		}
		for _, check := range checks {
			if check.Name == "hooks" {
				fmt.Println("ok:", check.OK, "fixed:", check.Fixed)
			}
		}
	}

	showHooks(install.RepairFolder(dir, install.Everything))
	showHooks(install.InspectFolder(dir, install.Guards))
	if err := install.UninstallFolder(dir); err != nil {
		log.Panic(err)
	}
	showHooks(install.InspectFolder(dir, install.Guards))
	// Output:
	// ok: true fixed: true
	// ok: true fixed: false
	// ok: false fixed: false
}
