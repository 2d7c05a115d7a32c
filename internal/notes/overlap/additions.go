package overlap

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file judges the words that a longer text adds to a shorter one. In doubt
// they make another fact, since a near-twin costs less than a lost one.

const (
	// As singular leaves them.
	adverbs = "alway usually often still mostly mainly primarily generally normally typically strongly definitely very much only just all both " +
		"note remember important 很 非常 特别 比较 最 更 也 还 都 只 总 一直 通常 经常 一般 严重 现在 目前 仍然 依然"
	conjunctions = "and plu 和 与 及 并"
	conditions   = "if unless except only until when whenever 除 如 若 只 仅"
	negations    = "not no never cannot without rarely seldom hardly avoid stop stopped former formerly 不 没 无 别 非 未 勿 禁"
)

// opens reports whether long starts with short and goes on.
func opens(short, long []word, share float64) bool {
	const wholeClause = 3 // this many words need no other overlap
	return len(long) > len(short) && (len(short) >= wholeClause || share >= Threshold) &&
		slices.EqualFunc(short, long[:len(short)], sameWord) && !finishesWord(long, len(short))
}

// implies reports whether long opens with short, and does not then take it back or set a condition.
func implies(long, short []word, share float64) bool {
	if !opens(short, long, share) {
		return false
	}
	rest := long[len(short):]
	if rest[0].text == "but" && len(rest) > 1 {
		return !among(rest[1].text, conditions)
	}
	return !among(rest[0].text, conditions) && (rest[0].afterPause || !rest[0].negates())
}

// extends reports whether long holds the words of short in order, and says more of the same thing.
func extends(short, long []word, share float64) bool {
	if share < Threshold || len(long) <= len(short) {
		return opens(short, long, share)
	}
	at := 0
	for matched, w := range short {
		skipped := slices.IndexFunc(long[at:], func(other word) bool { return sameWord(w, other) })
		if skipped < 0 || skipped > 0 && !refines(long, at, at+skipped, matched) {
			return false
		}
		at += skipped + 1
	}
	return !finishesWord(long, at)
}

// refines judges text[from:to], which was put in after so many words of the shorter text.
func refines(text []word, from, to, after int) bool {
	added := text[from:to]
	switch {
	case areAdverbs(added):
		return true
	case after == 0 || slices.ContainsFunc(added, word.redirects):
		return false
	case added[0].afterPause && text[to].afterPause: // an aside
		return true
	case added[0].inSubject || after == 1 && !text[0].inSubject: // "staging" makes another subject of "API port"
		return false
	case slices.ContainsFunc(added, word.isHan): // a character can make another word: 熊 turns a cat into a panda
		return isConjunction(added[0]) || isConjunction(added[len(added)-1])
	}
	return true
}

// finishesWord reports whether the characters from at on may belong to the Chinese
// word before them: 面 is noodles, and 面包 is bread.
func finishesWord(text []word, at int) bool {
	const longestEnding = 2
	end := at
	for end < len(text) && text[end].isHan() && !text[end].afterPause && !isConjunction(text[end]) {
		end++
	}
	return text[at-1].isHan() && end > at && end-at <= longestEnding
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

func (w word) isHan() bool {
	r, _ := utf8.DecodeRuneInString(w.text)
	return unicode.Is(unicode.Han, r)
}

func (w word) negates() bool { return strings.HasSuffix(w.text, "n't") || among(w.text, negations) }

// redirects reports whether adding w to a statement can turn it into its
// opposite, or into a statement about someone else.
func (w word) redirects() bool {
	return w.negates() || strings.HasSuffix(w.text, "'s") || among(w.text, "unless if except of whose his her their my 的")
}
