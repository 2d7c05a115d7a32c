package page

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/notes/history"
)

// An activity is a row of bars for each device, with a bar for each day.
type activity struct {
	Writers []*writer
	Columns []column // the oldest first
}

// A writer is a device, or the author of commits that name none.
type writer struct {
	Name         string
	Index, Color int
	Changes      int
	Bars         []bar

	byDay map[time.Time]bar
}

type column struct {
	Date     time.Time
	AfterGap bool // quiet days are left out before it
	Month    string
}

type bar struct {
	column
	Counts  history.Counts
	Persona int
	Height  int  // in percent of the highest
	HasDay  bool // the page has a section for it, beside the persona's
}

// chart also gives each turn its writer.
func chart(persona, rest []turn) (a activity) {
	byName := map[string]*writer{}
	var days []time.Time
	highest := 1
	for part, turns := range [][]turn{persona, rest} {
		for i, t := range turns {
			name := cmp.Or(t.Device, t.Author)
			if byName[name] == nil {
				byName[name] = &writer{Name: name, byDay: map[time.Time]bar{}}
				a.Writers = append(a.Writers, byName[name])
			}
			w := byName[name]
			b := w.byDay[t.Day]
			known := b.Counts.Sum()
			if b.Counts.Add(t.Turn); part == 0 {
				b.Persona = b.Counts.Sum()
			} else {
				b.HasDay = true
			}
			w.byDay[t.Day], w.Changes, turns[i].Writer = b, w.Changes+b.Counts.Sum()-known, w
			days, highest = append(days, t.Day), max(highest, b.Counts.Sum())
		}
	}
	slices.SortStableFunc(a.Writers, func(x, y *writer) int { return y.Changes - x.Changes })
	a.Columns = columnsFor(days)
	const colors, mostRows = 6, 8
	for i, w := range a.Writers {
		w.Index, w.Color = i, i%colors
		for _, c := range a.Columns {
			b := w.byDay[c.Date]
			// By the square root, so that one day of importing does not flatten the rest.
			b.column, b.Height = c, int(math.Ceil(100*math.Sqrt(float64(b.Counts.Sum())/float64(highest))))
			if i < mostRows {
				w.Bars = append(w.Bars, b)
			}
		}
	}
	return a
}

// columnsFor fills in the quiet days between these, unless there are many in a row.
func columnsFor(days []time.Time) (columns []column) {
	const longestQuiet = 14
	slices.SortFunc(days, time.Time.Compare)
	for _, day := range slices.CompactFunc(days, time.Time.Equal) {
		c := column{Date: day}
		if len(columns) > 0 {
			last := columns[len(columns)-1].Date
			c.AfterGap = last.AddDate(0, 0, longestQuiet).Before(day)
			for quiet := last.AddDate(0, 0, 1); !c.AfterGap && quiet.Add(time.Hour).Before(day); quiet = quiet.AddDate(0, 0, 1) {
				columns = append(columns, column{Date: quiet})
			}
		}
		columns = append(columns, c)
	}
	for i, c := range columns {
		if i == 0 || c.AfterGap || c.Date.Day() == 1 {
			columns[i].Month = c.Date.Format("Jan")
		}
	}
	return columns
}
