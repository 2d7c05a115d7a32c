package search

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestADateRecallsItsDayOnlyWhenAskedAbout(t *testing.T) {
	files := map[string]string{"plain.md": "- Gym is on Tuesday\n" + strings.Repeat("- The deploy is slow\n", 30)}
	for ago := range 8 {
		files[time.Now().AddDate(0, 0, -ago).Format(time.DateOnly)+".md"] = "- Weeded the garden\n"
	}
	ix := indexOf(t, files)
	const asking = "what did I do today|today|ok, what happened today?|summarise today|today's work|changes from yesterday|" +
		"did we finish anything yesterday|how did it go yesterday|on Monday|今天做了什么|总结一下今天|昨天的事|I weeded the garden today"
	for query := range strings.SplitSeq(asking, "|") {
		if results := found(t, ix, query); !slices.ContainsFunc(results, Result.answers) {
			t.Errorf("%q: no answer in %+v", query, results)
		}
	}
	const chatting = "how are you today|that's all for today|what's up today|enough for today|you did great today|sorry about yesterday|" +
		"see you on Tuesday|nice weather today|今天怎么样|今天先到这里|昨天辛苦了|今天没什么事"
	for query := range strings.SplitSeq(chatting, "|") {
		for _, r := range found(t, ix, query) {
			if r.Relevance >= faintest {
				t.Errorf("%q bears on %+v", query, r)
			}
		}
	}
	for _, r := range found(t, ix, "it was slow yesterday") {
		if r.answers() {
			t.Errorf("answered by %+v", r)
		}
	}
}
