package term

import (
	"fmt"
	"io"
)

// List prints a line for each of the first items, and counts the rest.
func List(w io.Writer, label string, items []string) {
	const most = 20
	for _, item := range Abridge(items, most) {
		fmt.Fprintln(w, label, InertLine(item))
	}
}

// Warn lists warnings.
func Warn(w io.Writer, warnings []string) { List(w, "warning:", warnings) }
