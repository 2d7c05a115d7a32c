// Package page lays out a log as one HTML file that loads nothing.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"path/filepath"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/term"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// A Memory is a log, and what its memory is called.
type Memory struct {
	Name string
	*history.Log
}

// NameOf calls a memory by the end of its folder's path.
func NameOf(folder string) string {
	return secrets.Printable(filepath.Base(filepath.Dir(folder)) + "/" + filepath.Base(folder))
}

type view struct {
	Policy string
	Style  template.CSS
	Script template.JS

	Memories      []Memory
	Path          string
	Now           time.Time
	First, Last   time.Time
	Counts        history.Counts
	PersonaCounts history.Counts
	Persona, Days []day
	Activity      activity
}

type day struct {
	Date   time.Time
	Counts history.Counts
	Turns  []turn
}

type turn struct {
	history.Turn
	Memory string // "" if the page has only one
	Writer *writer
}

// Render makes the page of some memories' logs. path is what they were kept to, or "".
func Render(memories []Memory, path string, now time.Time) ([]byte, error) {
	v := view{
		// Only this style and this script may run, so a note could do nothing even if it were taken for markup.
		Policy: "default-src 'none'; style-src " + digest(style) + "; script-src " + digest(script) + "; base-uri 'none'; form-action 'none'",
		Style:  template.CSS(style), Script: template.JS(script),
		Memories: memories, Path: secrets.Printable(path), Now: now,
	}
	var persona, rest []turn
	for _, m := range memories {
		name := m.Name
		if len(memories) == 1 {
			name = ""
		}
		ofPersona, ofRest := m.Turns()
		for _, t := range ofPersona {
			persona = append(persona, turn{Turn: t, Memory: name})
			v.PersonaCounts.Add(t)
		}
		for _, t := range ofRest {
			rest = append(rest, turn{Turn: t, Memory: name})
			v.Counts.Add(t)
		}
	}
	v.Activity = chart(persona, rest)
	v.Persona, v.Days = byDay(persona), byDay(rest)
	if all := byDay(slices.Concat(persona, rest)); len(all) > 0 {
		v.First, v.Last = all[len(all)-1].Date, all[0].Date
	}
	helpers := template.FuncMap{"line": term.InertLine, "number": number, "isOpen": isOpen, "tally": tally, "rows": rows}
	page, err := template.New("").Funcs(helpers).Parse(layout)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, v)
	return out.Bytes(), err
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func byDay(turns []turn) (days []day) {
	slices.SortStableFunc(turns, func(a, b turn) int { return b.Day.Compare(a.Day) })
	for _, t := range turns {
		if len(days) == 0 || !days[len(days)-1].Date.Equal(t.Day) {
			days = append(days, day{Date: t.Day})
		}
		last := &days[len(days)-1]
		last.Turns = append(last.Turns, t)
		last.Counts.Add(t.Turn)
	}
	return days
}
