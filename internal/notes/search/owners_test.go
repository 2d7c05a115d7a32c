package search

import (
	"strings"
	"testing"
)

func TestAFactOfAnotherPersonOrEnvironmentIsNoAnswer(t *testing.T) {
	ix := indexOf(t, map[string]string{"a.md": `- Mark is allergic to shellfish
- Priya's mother lives in Pune
- The younger brother of Ravi lives in Goa
- Tom's dog takes insulin
- Tom and his sister play chess
- My wife works at Initech
- My cousin and I run a bakery
- We use pnpm for installs
- The package cache is cleared weekly
- 妈妈每天早上吃降压药
- 张伟的父母住在天津
- 王芳哥伦比亚大学毕业
- 测试环境的数据库端口是5433
## Lena
- Lena lives in Vienna
- Lena's husband works at Siemens
- Her son plays tennis
- Teaches the cello
## Staging
- The database port is 5433
## Prod
- The rate limit is 100
`})
	for query, want := range map[string]string{ // its only answer, if any
		"is my son allergic to shellfish":      "",
		"is my boss allergic to shellfish":     "",
		"where does Priya live?":               "",
		"where does ravi live":                 "",
		"does Tom take insulin":                "",
		"where does Lena work?":                "",
		"does Lena play tennis":                "",
		"where do I work":                      "",
		"where does my mother live":            "",
		"what is the production database port": "",
		"what is the test database port":       "",
		"爸爸每天早上吃降压药吗":                          "",
		"我爸每天早上吃降压药吗":                          "",
		"我每天早上吃降压药吗":                           "",
		"父母住在天津吗":                              "",
		"张伟住在天津吗":                              "",
		"生产环境的数据库端口是多少":                        "",

		"where does Priya's mother live?":   "Pune",
		"where does Priya's mom live?":      "Pune",
		"who lives in Pune":                 "Pune",
		"where does Lena's husband work?":   "Siemens",
		"where does Lena live":              "Vienna",
		"what does Lena teach":              "cello",
		"does Lena's son play tennis":       "tennis",
		"does Tom play chess":               "chess",
		"do I run a bakery":                 "bakery",
		"where does my wife work":           "Initech",
		"what is the staging database port": "5433",
		"what is the production rate limit": "100",
		"我妈每天早上吃降压药吗":                       "妈妈",
		"王芳哪个大学毕业":                          "哥伦比亚",
		"张伟的父母住在哪里":                         "天津",
		"测试环境的数据库端口是多少":                     "5433",

		"which package manager do we use for installs": "pnpm",
		"which package manager do we use for releases": "",
	} {
		answered := false
		for _, r := range found(t, ix, query) {
			if r.answers() && (want == "" || !strings.Contains(r.Text, want)) {
				t.Errorf("%q: answered by %+v", query, r)
			}
			answered = answered || r.answers()
		}
		if want != "" && !answered {
			t.Errorf("%q: no answer in %+v", query, found(t, ix, query))
		}
	}
}
