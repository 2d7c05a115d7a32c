package overlap

import (
	"slices"
	"strings"
)

// This file judges the words that a longer text adds to a shorter one. Words
// that join a phrase make it name another thing: "milk", "milk thistle". Only
// those that stand apart from it leave the shorter text true.

const (
	adverbs = "alway usually often still mostly mainly primarily generally normally typically strongly severely definitely very much only just all both " +
		"note remember important 很 非常 特别 比较 最 更 也 还 都 只 总 一直 通常 经常 一般 严重 现在 目前 仍然 依然"
	conjunctions = "and plu + & 和 与 及 并"
)

func opens(short, long []word) bool { return len(long) > len(short) && startsWith(long, short) }

// startsClause reports whether text[at] begins a new clause, or a new member of a list.
func startsClause(text []word, at int) bool {
	return text[at].afterPause || isConjunction(text[at]) || among(text[at].text, "but because so which")
}

// extends reports whether long holds the words of short in order, and says more of the same thing.
func extends(short, long *Text, share float64) bool {
	const shortest, wholeClause = 2, 3 // words
	text := long.content
	if len(text) <= len(short.content) || share < Threshold && (width(short.content) < shortest || !opens(short.content, text)) {
		return false
	}
	at := 0
	for _, w := range short.content {
		skipped := slices.IndexFunc(text[at:], func(other word) bool { return sameWord(w, other) })
		if skipped < 0 || skipped > 0 && !standsApart(text, at, at+skipped) {
			return false
		}
		at += skipped + 1
	}
	switch {
	case at == len(text):
		return true
	case isConjunction(text[at]) && !text[at].afterPause && addsToList(short.says.words):
		return width(firstClause(text[at+1:])) <= 1.5 // "salt and vinegar crisps" is one thing
	case startsClause(text, at):
		return true
	}
	// "To the NAS" says more of a backup. "For free users" would narrow a limit, so it is another fact.
	return among(text[at].text, "to via behind through") && at >= wholeClause && !addsToList(short.says.words) && !long.says.negated
}

// standsApart judges text[from:to], which was put in between the words of the shorter text.
func standsApart(text []word, from, to int) bool {
	added := text[from:to]
	switch {
	case areAdverbs(added):
		return true
	case from == 0 || slices.ContainsFunc(added, word.redirects):
		return false
	}
	isAside := added[0].afterPause && text[to].afterPause
	return isAside || isConjunction(added[0]) || isConjunction(added[len(added)-1])
}

// areAdverbs joins characters until they spell one.
func areAdverbs(words []word) bool {
	spelt := ""
	for _, w := range words {
		if spelt += w.text; among(spelt, adverbs) {
			spelt = ""
		}
	}
	return spelt == ""
}

func isConjunction(w word) bool { return among(w.text, conjunctions) }

// redirects reports whether adding w to a statement can turn it into its
// opposite, or into a statement about someone else.
func (w word) redirects() bool {
	return w.negates() || strings.HasSuffix(w.text, "'s") || among(w.text, "unless if except of whose his her their my 的")
}
