package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/notes/history/page"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/when"
)

// Without --since, a log for people ends with the day on which it has this many changes.
const (
	enoughForText = 200
	enoughForPage = 10_000
)

const weekdayAndDate = "Monday 2006-01-02"

func runLog(c call, book *notebook.Book) (result, error) {
	q, err := logQuery(c)
	if err != nil {
		return nil, err
	}
	log, err := book.Log(c.Args().First(), q)
	if err != nil {
		return nil, err
	}
	if c.IsSet("html") {
		file, err := writePage(c, []page.Memory{{Name: page.NameOf(book.Memory.Root), Log: log}})
		if err != nil {
			return nil, err
		}
		return struct {
			*history.Log
			HTML string `json:"html"`
		}{log, file}, nil
	}
	if !c.json && !printLog(c, log) {
		c.line("%s", nothingNew(q))
	}
	if !log.Earlier.IsZero() {
		c.hint(earlierLog(c, log))
	}
	return log, nil
}

func runLogAll(c call, r *roll) error {
	q, err := logQuery(c)
	if err != nil {
		return err
	}
	var logs []page.Memory
	for _, member := range r.device.Members() {
		r.in(member, need{}, func(part call, m *memory.Memory) (result, error) {
			book, err := notebook.Open(m)
			if err != nil {
				return nil, err
			}
			log, err := book.Log(c.Args().First(), q)
			if fault.Is(err, "bad_path") { // another memory may have it
				log, err = history.NoNews(), nil
			} else if err != nil {
				return nil, err
			}
			if logs = append(logs, page.Memory{Name: member.Name, Log: log}); !c.json && !c.IsSet("html") {
				if printLog(part, log); !log.Earlier.IsZero() {
					part.line("earlier days: %s", earlierLog(c, log))
				}
			}
			return log, err
		})
	}
	if c.IsSet("html") {
		r.HTML, err = writePage(c, logs)
	} else if c.text.Len() == 0 && len(r.failures) == 0 {
		c.line("%s", nothingNew(q))
	}
	return err
}

func logQuery(c call) (q history.Query, err error) {
	since, err := spanFlag(c, "since", when.Parse)
	if err != nil {
		return q, err
	}
	until, err := spanFlag(c, "until", when.ParsePoint)
	if q.From, q.Until = since.From, until.To; c.IsSet("until") && until.From.Equal(until.To) {
		q.Until = until.To.Add(time.Second) // a commit of that very second counts
	}
	switch {
	case err != nil:
	case !q.Until.IsZero() && !q.From.Before(q.Until):
		err = c.badUsage(fmt.Sprintf("--since %s comes after --until %s", q.From.Local().Format(toTheMinute), q.Until.Add(-time.Second).Local().Format(toTheMinute)))
	case c.IsSet("html") && (c.String("html") == "" || c.String("html") == "-"):
		err = c.badUsage("--html needs the name of a file")
	case c.IsSet("since") || c.json:
	case c.IsSet("html"):
		q.Enough = enoughForPage
	default:
		q.Enough = enoughForText
	}
	return q, err
}

func spanFlag(c call, name string, parse func(string, time.Time) (when.Span, bool)) (when.Span, error) {
	span, ok := parse(c.String(name), time.Now())
	if !c.IsSet(name) {
		return when.Span{}, nil
	} else if !ok {
		return span, c.badUsage(fmt.Sprintf(`--%s %q is not a date; write one like yesterday, tuesday, 2026-12-24 or "3 days ago"`, name, c.String(name)))
	}
	return span, nil
}

func nothingNew(q history.Query) string {
	text := "nothing was added, changed or removed"
	if !q.From.IsZero() {
		text += " since " + q.From.Local().Format(weekdayAndDate+" 15:04")
	}
	if !q.Until.IsZero() {
		text += " before " + q.Until.Local().Format(weekdayAndDate+" 15:04")
	}
	return strings.ReplaceAll(text, " 00:00", "")
}

// earlierLog is the command that goes on where a log has ended.
func earlierLog(c call, log *history.Log) string {
	command := "git memory log --until " + log.Earlier.Local().Format(time.DateOnly)
	if c.NArg() > 0 {
		command += " " + term.PathArgument(c.Args().First())
	}
	return command
}

// printLog reports whether there was anything to print.
func printLog(c call, log *history.Log) bool {
	persona, rest := log.Turns()
	for i, turn := range append(persona, rest...) {
		if i > 0 {
			c.line("")
		}
		heading := turn.Day.Format(weekdayAndDate) + ", " + history.Who(turn.Author, turn.Device)
		if i < len(persona) {
			heading = "persona, " + heading
		}
		var counts history.Counts
		counts.Add(turn)
		c.line("%s", strings.TrimSuffix(heading+": "+counts.String(), ": "))
		for _, note := range turn.Notes {
			printNote(c, note)
		}
		c.each("  %s", turn.Folded())
	}
	if !log.CutOff.IsZero() {
		c.line("this is a shallow clone, which lacks the changes up to %s; to get them: git fetch --unshallow", log.CutOff.Local().Format(toTheMinute))
	}
	return len(persona)+len(rest) > 0
}

func printNote(c call, note history.Note) {
	for _, section := range note.Sections() {
		c.line("  %s", strings.TrimSuffix(note.Path+" > "+section[0].Section, " > "))
		for _, change := range section {
			printEdit(c, change.Edit)
		}
	}
}

func printEdit(c call, e history.Edit) {
	text := e.Text
	if e.Old != "" {
		text = news.Marked(news.Words(e.Old, e.Text))
	}
	text = keyed(e.Key, text)
	if remark := e.Remark(); remark != "" {
		text = strings.TrimLeft(text+"  ("+remark+")", " ")
	}
	printLabelled(c, e.Change, text)
}

// printLabelled indents further lines past the label, so that a note's text cannot pass for another change.
func printLabelled(c call, label, text string) {
	c.lines("    %-8s %s", label, strings.ReplaceAll(text, "\n", "\n             "))
}
