package policy_test

import (
	"fmt"
	"log"

	"github.com/git-memory/git-memory/policy"
)

func ExampleParse() {
	rules, err := policy.Parse([]byte(`
version = 1
[persona]
paths = ["@defaults", "/voice.md"]
`))
	if err != nil {
		log.Panic(err)
	}
	for _, path := range []string{"SOUL.md", "voice.md", "MEMORY.md"} {
		fmt.Println(path, rules.IsPersona(path))
	}
	// Output:
	// SOUL.md true
	// voice.md true
	// MEMORY.md false
}
