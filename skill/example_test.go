package skill_test

import (
	"fmt"
	"io/fs"

	"github.com/git-memory/git-memory/skill"
)

func ExampleFiles() {
	fmt.Println(fs.Glob(skill.Files(), "*/SKILL.md"))
	// Output: [memory/SKILL.md memory-sync/SKILL.md] <nil>
}
