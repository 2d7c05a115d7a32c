package knowledge

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
)

// The cues only choose a sentence's section. No sentence is dropped or reworded.
var (
	decisionCue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:decided|decision (?:is|was)|chose|chosen|choose|picked|selected|opted|adopted|agreed|settled on|went with|going with|` +
			`switch(?:ed|ing) to|(?:we|i)(?: will|['’]ll| now| should)|so we|therefore)\b|` +
			`^(?:use|adopt|keep|switch|move|migrate|replace|prefer|store|run|pin|drop|standardi[sz]e|always|never)\b|决定|采用|选择|选用|改用|改为`)
	})
	consequenceCue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:as a result|consequen\w+|trade-?offs?|downsides?|drawbacks?|in exchange)\b|` +
			`^(?:this|that|it) (?:will |also )?(?:mean|add|require|make|let|allow|give|cost|reduce|remove)s?\b|代价|缺点|意味着`)
	})
	problemCue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:because|since|need(?:s|ed)|was|were|had|kept|lack(?:s|ed)?|too|problem|(?:does|do|did|could) not)\b|因为|由于|问题`)
	})
	sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.!?]\p{Z}+(\p{Lu})|。\s*(\pL)`) })
)

// dealProse divides a decision that has no labels into its Context, Decision and Consequences.
// What comes before the choice is its context. Where the text states no choice, the title does.
func dealProse(title, prose string) (context, decision, consequences string) {
	var before, choice, after strings.Builder
	current, all := &before, sentences(prose)
	for _, sentence := range all {
		switch words := fold(sentence); {
		case choice.Len() > 0 && consequenceCue().MatchString(words):
			current = &after
		case current != &after && decisionCue().MatchString(words):
			current = &choice
		case current == &choice && before.Len() == 0 && problemCue().MatchString(words): // the reason follows the choice
			current = &before
		}
		current.WriteString(sentence)
	}
	context, decision, consequences = strings.TrimSpace(before.String()), strings.TrimSpace(choice.String()), strings.TrimSpace(after.String())
	if !saidIn(context + "\n\n" + decision + "\n\n" + consequences).includes(statements(prose)) { // a later sync would take the row for edited
		return prose, prose, ""
	}
	if decision == "" && len(all) > 1 {
		decision, _ = embed(title)
	}
	return cmp.Or(context, strings.TrimSpace(all[0])), cmp.Or(decision, context), consequences
}

// sentences cuts text into pieces that join up to it. A list, a table or a block
// of code stays with the sentence above it.
func sentences(text string) []string {
	var pieces []string
	var open markdown.Tracker
	start, at, inProse, afterBlank := 0, 0, true, false
	cut := func(end int) {
		if end > start {
			pieces, start = append(pieces, text[start:end]), end
		}
	}
	for line := range strings.Lines(text) {
		isProse := !open.Code(line) && markdown.Indent(line) == "" && markdown.Bullet(line) == "" && !strings.ContainsAny(line[:1], "|>#")
		previous := strings.TrimRight(text[start:at], " \n")
		endsSentence := strings.HasSuffix(previous, ".") || strings.HasSuffix(previous, "。")
		if inProse = isProse && (inProse || afterBlank); inProse && !markdown.IsBlank(line) {
			if afterBlank || endsSentence {
				cut(at)
			}
			for _, match := range sentenceEnd().FindAllStringSubmatchIndex(line, -1) {
				cut(at + max(match[2], match[4]))
			}
		}
		at, afterBlank = at+len(line), markdown.IsBlank(line)
	}
	cut(len(text))
	return pieces
}

// KindByShape says what a text reads like, for a row whose category names only a subject.
func KindByShape(text string) Kind {
	var open markdown.Tracker
	steps := 0
	for line := range strings.SplitSeq(printable(text), "\n") {
		if open.Code(line) {
			continue
		}
		if bullet := markdown.Bullet(line); strings.ContainsAny(bullet, ".)") {
			steps++
		}
		for _, part := range splitAtLabels(line, Decision) {
			if match := labelPattern().FindStringSubmatch(part); match != nil {
				switch strings.ToLower(match[1]) {
				case "decision", "决定", "决策":
					return Decision
				case "steps", "procedure", "步骤":
					return Guide
				}
			}
		}
	}
	if steps > 1 {
		return Guide
	}
	return Insight
}
