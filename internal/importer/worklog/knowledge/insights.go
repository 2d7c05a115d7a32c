package knowledge

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
)

const (
	insightsName = "insights.md"
	scorePrefix  = "**[Score:"
	sourcePrefix = "Source: worklog "
)

var (
	headlinePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\*\*\[Score:\p{Zs}*(\d{1,9})\](?:[^|\n]*\|){0,3}(.*)$`)
	})
	citationPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`Source:\p{Zs}worklog\p{Zs}(?:\w+\p{Zs})?#-?\d+(?:,\p{Zs}\w+\p{Zs}#-?\d+)*`)
	})
)

// insight is one entry of insights.md, cut so that its parts join up to the
// very text that was read.
type insight struct {
	prefix   string // up to the score's digits
	score    int
	digits   string
	body     string // the rest of the headline, and the text
	citation string
	tail     string // whatever stands between this entry and the next

	topic   string
	text    string
	wording string
	said    said

	topicNumbers, topicTerms []string
	phrasings                []phrasing // made on demand
}

func (i *insight) String() string { return i.prefix + i.digits + i.body + i.citation + i.tail }

// bump counts one more sighting, and cites it so that it counts only once.
func (i *insight) bump(source Source) {
	i.score++
	i.digits = strconv.Itoa(i.score)
	if i.citation == "" {
		i.citation = " " + sourcePrefix + source.String()
	} else {
		i.citation += ", " + source.String()
	}
}

// extend puts a later text below the earlier, which the owner may have edited.
func (i *insight) extend(caption string, later *insight) {
	addition := "\n" + caption + "." + later.text
	i.body, i.text, i.phrasings = strings.TrimRight(i.body, " \n")+addition, i.text+addition, nil
	maps.Copy(i.said, later.said)
}

func renderInsight(n Note) string {
	text, endsInCode := embed(n.Text)
	// A line of the text must not pass for the headline of another entry.
	text = strings.ReplaceAll("\n"+text, "\n"+scorePrefix, "\n\\"+scorePrefix)
	switch last, _ := utf8.DecodeLastRuneInString(text); {
	case endsInCode:
		text += "\n"
	case strings.ContainsRune(".!?。！？", last):
		text += " "
	default:
		text += ". "
	}
	cell := strings.NewReplacer("|", "/")
	return fmt.Sprintf("%s 1] | %s | %s | %s**%s%s%s\n",
		scorePrefix, n.day(), cell.Replace(n.Agent), cell.Replace(n.Title), text, sourcePrefix, n.Source)
}

// parseInsights cuts a file into what precedes the first entry, and the entries.
func parseInsights(text string) (preamble string, entries []*insight) {
	headlines := headlinePattern().FindAllStringSubmatchIndex(text, -1)
	if len(headlines) == 0 {
		return text, nil
	}
	for i, at := range headlines {
		end := len(text)
		if i+1 < len(headlines) {
			end = headlines[i+1][0]
		}
		below := text[at[1]:end]
		from, to := findCitation(below)
		entry := &insight{
			prefix:   text[at[0]:at[2]],
			digits:   text[at[2]:at[3]],
			body:     text[at[3] : at[1]+from],
			citation: below[from:to],
			tail:     below[to:],
			topic:    wording(text[at[4]:at[5]]),
			text:     below[:from],
			wording:  wording(below[:from]),
			said:     saidIn(below[:from]),
		}
		entry.topicNumbers = numbersIn(entry.topic)
		_, entry.topicTerms = termsOf(entry.topic)
		entry.score, _ = strconv.Atoi(entry.digits) // the pattern allows nine digits at most
		entries = append(entries, entry)
	}
	return text[:headlines[0][0]], entries
}

// findCitation locates an entry's citation, or else the place for one: the
// end of its first paragraph.
func findCitation(text string) (from, to int) {
	if all := citationPattern().FindAllStringIndex(text, -1); all != nil {
		return all[len(all)-1][0], all[len(all)-1][1]
	}
	start := len(text) - len(strings.TrimLeft(text, " \t\n"))
	var open markdown.Tracker
	end := 0
	for line := range strings.Lines(text[start:]) {
		code := open.Code(line)
		if level, _ := markdown.Heading(line); !code && (markdown.IsBlank(line) || level > 0) {
			break
		}
		if !code {
			end = start + len(strings.TrimRight(line, " \t\n"))
		}
		start += len(line)
	}
	return end, end
}

// repeats reports whether the entry says nothing that an earlier one does not.
func (i *insight) repeats(earlier *insight) bool {
	return i.wording == earlier.wording || i.topic == earlier.topic && earlier.said.includes(slices.Collect(maps.Keys(i.said)))
}
