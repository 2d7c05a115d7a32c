package merge_test

import (
	"fmt"

	"github.com/git-memory/git-memory/merge"
)

func ExampleFiles() {
	base := "# Notes\n\n- Likes tea.\n"
	result := merge.Files("MEMORY.md", []byte(base), []byte(base+"- Has a cat.\n"), []byte(base+"- Lives in Oslo.\n"))
	fmt.Printf("%s", result.Text)
	// Output:
	// # Notes
	//
	// - Likes tea.
	// - Has a cat.
	// - Lives in Oslo.
}

func ExampleFiles_clash() {
	result := merge.Files("MEMORY.md", []byte("- Standup is at nine.\n"), []byte("- Standup is at ten.\n"), []byte("- Standup is at eight.\n"))
	for _, clash := range result.Clashes {
		fmt.Printf("line %d: %q or %q\n", clash.Line, clash.Ours, clash.Theirs)
	}
	// Output:
	// line 1: "- Standup is at ten." or "- Standup is at eight."
}
