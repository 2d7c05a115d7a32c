package main

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const helpWidth = 80

// A helpPage lays out help, with a blank line between its parts.
type helpPage struct{ parts []string }

type helpRow struct{ term, meaning string }

func (p *helpPage) String() string { return strings.Join(p.parts, "\n\n") + "\n" }

func (p *helpPage) paragraph(text string) {
	p.parts = append(p.parts, strings.Join(wrap(text, helpWidth), "\n"))
}

// block indents lines under a title. With no lines it adds nothing.
func (p *helpPage) block(title string, lines []string) {
	if len(lines) > 0 {
		p.parts = append(p.parts, title+":\n  "+strings.Join(lines, "\n  "))
	}
}

func (p *helpPage) table(title string, rows []helpRow) {
	const margins = 4 // block's indent, and the gap between the columns
	width := 0
	for _, row := range rows {
		width = max(width, len(row.term))
	}
	var lines []string
	for _, row := range rows {
		for _, line := range wrap(row.meaning, helpWidth-width-margins) {
			lines = append(lines, fmt.Sprintf("%-*s  %s", width, row.term, line))
			row.term = ""
		}
	}
	p.block(title, lines)
}

func wrap(text string, width int) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func paragraphs(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n\n")
}

// sentence gives a summary its capital and its full stop.
func sentence(text string) string {
	text = strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".") + "."
	return strings.ToUpper(text[:1]) + text[1:]
}
