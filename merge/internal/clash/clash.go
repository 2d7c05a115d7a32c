// Package clash describes a disagreement that no merge may settle.
package clash

// Reasons name neither side, so that they hold whichever device merges.
const (
	Reworded       = "both sides changed the same text in different ways"
	EditedDeleted  = "one side changed text that the other side deleted"
	AddedDeleted   = "one side added text under something that the other side deleted"
	MovedDeleted   = "one side moved text that the other side deleted"
	MovedTwice     = "the two sides moved the same text to different places"
	SamePlace      = "both sides added different lines at the same place, and their order matters"
	Columns        = "one side added a table row while the other side changed the table's columns"
	Field          = "the two sides gave the same field different values"
	Binary         = "both sides changed a file that is not text"
	CreatedTwice   = "both sides created this file with different contents"
	Record         = "both sides changed a record that only makes sense as a whole"
	BreaksTheWhole = "the two sides' changes together would break the file's format or override each other"
)

// A Clash holds the text in dispute as the base and each side have it.
type Clash struct {
	Reason string
	Base   string
	Sides  [2]Passage
}

// A Passage is one side's text. Where that side has none, Line is where it would be.
type Passage struct {
	Line int // counted from 0
	Text string
}

// Between returns the one clash of three texts that each start at line 0.
func Between(reason, base, ours, theirs string) []Clash {
	return []Clash{{Reason: reason, Base: base, Sides: [2]Passage{{Text: ours}, {Text: theirs}}}}
}

// Shift moves clashes that were found in a part of a file to their place in the
// whole, given the line at which that part starts on each side.
func Shift(clashes []Clash, first, second int) []Clash {
	for i := range clashes {
		clashes[i].Sides[0].Line += first
		clashes[i].Sides[1].Line += second
	}
	return clashes
}
