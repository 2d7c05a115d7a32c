package terms

import (
	_ "embed"
	"strings"
	"sync"
)

// Usage says how much a word can tell about what a query is after. A memory is
// too small to show that: "thanks" is as rare in one as a person's name.
type Usage uint8

// From the word that tells least to the one that tells most.
const (
	Grammar  Usage = iota // "the", "which", 什么
	Courtesy              // "thanks", "ok", 好的
	Vague                 // "need", "happen", 东西
	Everyday              // "house", "error"
	Uncommon              // any other word, so perhaps a name
)

var (
	//go:embed words/courtesy.txt
	courtesyWords string
	//go:embed words/vague.txt
	vagueWords string
	//go:embed words/everyday.txt
	everydayWords string
	//go:embed words/grammar-zh.txt
	chineseGrammar string
)

// UsageOf returns the usage of an English word, in any of its forms.
func UsageOf(word string) Usage {
	if word = fold(word); isStopWord(word) {
		return Grammar
	}
	return UsageOfTerm(stem(word))
}

// UsageOfTerm is UsageOf for a term that is not weak.
func UsageOfTerm(term string) Usage {
	for i, list := range []string{courtesyWords, vagueWords, everydayWords} {
		if listsTerm(list, term) {
			return Courtesy + Usage(i)
		}
	}
	return Uncommon
}

// listsTerm stems only the words that start alike. Stemming them all would
// take longer than most searches do.
func listsTerm(list, term string) bool {
	const alike = 2 // letters
	if len(term) < alike {
		return false
	}
	for at := 0; ; at++ {
		next := strings.Index(list[at:], term[:alike])
		if next < 0 {
			return false
		}
		if at += next; at == 0 || list[at-1] <= ' ' {
			if word := list[at : at+strings.IndexAny(list[at:], " \r\n")]; strings.HasPrefix(word, term[:len(term)-1]) && stem(word) == term {
				return true
			}
		}
	}
}

var chineseUsage = sync.OnceValue(func() map[string]Usage {
	usages := map[string]Usage{}
	for usage, list := range []string{Grammar: chineseGrammar, Courtesy: courtesyWords, Vague: vagueWords} {
		for word := range strings.FieldsSeq(list) {
			usages[word] = Usage(usage) //nolint:gosec // one of three
		}
	}
	return usages
})

// UsagesIn returns the usage of each character in a run of an unspaced script.
// One that is in no listed word is Everyday.
func UsagesIn(run []rune) []Usage {
	const longest = 4 // characters in a listed word
	usages := make([]Usage, 0, len(run))
	for len(usages) < len(run) {
		rest, usage, length := run[len(usages):], Everyday, 1
		for n := 1; n <= min(longest, len(rest)); n++ {
			if listed, ok := chineseUsage()[string(rest[:n])]; ok {
				usage, length = listed, n
			}
		}
		for range length {
			usages = append(usages, usage)
		}
	}
	return usages
}

// ChineseName returns the length of the person's name that opens run, or 0: a
// common surname and a given name, or a nickname such as 老王. usages are run's.
func ChineseName(run []rune, usages []Usage) int {
	const (
		surnames   = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡杜叶魏苏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱尹薛闫侯陶贺顾毛郝龚邵戴莫孔汤"
		givenNames = "明红强伟芳丽华军杰敏静磊娜婷雨美龙宝刚燕"
		middles    = "小晓建志文国秀玉春海永子思雨佳嘉俊家" // these open a given name of two characters
	)
	switch {
	case len(run) < 2 || usages[0] != Everyday || usages[1] != Everyday:
		return 0
	case strings.ContainsRune("老小阿", run[0]) && strings.ContainsRune(surnames+givenNames, run[1]):
		return 2
	case !strings.ContainsRune(surnames, run[0]):
		return 0
	case len(run) > 2 && usages[2] == Everyday && (strings.ContainsRune(middles, run[1]) || len(run) > 3 && run[3] == '的'):
		return 3
	}
	return 2
}
