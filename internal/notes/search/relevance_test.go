package search

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The relevance from which recall says "verify", and "use".
const faintest, sure = 0.12, 0.5

func indexOf(t *testing.T, files map[string]string) *Index {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ix, err := Open(Corpus{Root: root, Cache: t.TempDir(), Session: "none.md", Hidden: func([]string) (map[string]bool, error) { return nil, nil }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ix.Close() })
	return ix
}

func found(t *testing.T, ix *Index, query string) []Result {
	t.Helper()
	results, err := ix.Search(query, 20)
	if err != nil {
		t.Fatalf("%q: %v", query, err)
	}
	return results
}

func (r Result) answers() bool { return r.Relevance >= sure && r.Lacks == "" }

var household = map[string]string{
	"people.md": `- Mira lives in Lisbon
- Theo is allergic to peanuts
- Miranda teaches piano on Wednesdays
- Kristen manages the payments team
- ravi books the large meeting room every week
- The dog's vet is on Hill Street
- The user works at a bakery
- 张伟住在杭州西湖区
- 王小明负责数据库备份
- 李娜的生日是五月三号
- 我的猫叫团子
## Kenji
- Prefers chat over email
`,
	"code.md": `- The crash is in loadInvoiceByNumber
- Set retry_delay_ms in jobs/send_mail.py
- parseHTTPHeader drops empty values
- The order-service listens on port 8080
- Invoice 1041 is paid
- Room 12 has a projector
- Host web-01 runs version 1.2
- Mirror zone-e is slow
- Mirror zone-es is slow and often out of space
- The data backup runs nightly
- Our mssql cluster has three nodes
- The frontend is written in JavaScript
- Builds continue after a failed lint step, which works and looks good
- The schema migration needs a maintenance window
- The co-author line is never added
- 好的方案可以继续用，没问题
`,
}

func TestAQueryIsAnsweredHoweverItIsTyped(t *testing.T) {
	ix := indexOf(t, household)
	for want, queries := range map[string]string{
		"Mira lives":          "Where does Mira live?|where does mira live|WHERE DOES MIRA LIVE|ok thanks, and where does Mira live?",
		"Prefers chat":        "does Kenji prefer email",
		"works at":            "where do I work",
		"loadInvoiceByNumber": "invoice number|load_invoice_by_number|load-invoice-by-number|loadinvoicebynumber",
		"retry_delay_ms":      "retryDelayMs|RETRY_DELAY_MS|retry delay|send_mail|jobs/send_mail.py",
		"parseHTTPHeader":     "parse http header",
		"web-01":              "web01|which version does web-01 run",
		"zone-es":             "mirror zone-es|mirror zoneEs",
		"co-author":           "coauthor line",
		"schema migration":    "schema migraton|schema migratoin|schema migrattion|schema migrasion|run the schema migration today",
		"张伟":                  "张伟住在哪里",
		"王小明":                 "谁负责数据库备份|王小明负责什么",
		"团子":                  "我的猫呢",
	} {
		for query := range strings.SplitSeq(queries, "|") {
			if results := found(t, ix, query); len(results) == 0 || !strings.Contains(results[0].Text, want) || !results[0].answers() {
				t.Errorf("%q: want %q as the answer, got %+v", query, want, results)
			}
		}
	}
}

func TestAPassageAboutSomethingElseIsFoundButLacksTheName(t *testing.T) {
	ix := indexOf(t, household)
	for _, c := range [][3]string{ // the query, the passage, what it lacks
		{"Where does Omar live?", "Mira lives", "Omar"},
		{"does omar live in lisbon", "Mira lives", "omar"},
		{"does theo live in lisbon", "Mira lives", "theo"},
		{"does ravi manage the payments team", "Kristen", "ravi"},
		{"does Mira teach piano on Wednesdays", "Miranda", "Mira"},
		{"does Bill manage the payments team", "Kristen", "Bill"},
		{"is the cat's vet on Hill Street", "The dog's", "cat"},
		{"is the frontend written in Java", "JavaScript", "Java"},
		{"is invoice 1042 paid", "Invoice 1041", "1042"},
		{"has room 14 a projector", "Room 12", "14"},
		{"which version does host web-02 run", "web-01", "web-02"},
		{"host web-01 runs version 12", "web-01", "12"},
		{"the crash in loadInvoiceByDate", "loadInvoiceByNumber", "loadInvoiceByDate"},
		{"which port does the user-service listen on", "order-service", "user-service"},
		{"王强住在杭州吗", "张伟", "王强"},
		{"王小红负责数据库备份吗", "王小明", "王小红"},
		// One letter away.
		{"Kirsten", "Kristen", "Kirsten"},
		{"does kirsten manage the payments team", "Kristen", "kirsten"},
		{"dana backup runs nightly", "data backup", "dana"},
		{"how many nodes has the mysql cluster", "mssql", "mysql"},
	} {
		lacks := "not found"
		for _, r := range found(t, ix, c[0]) {
			if strings.Contains(r.Text, c[1]) {
				lacks = r.Lacks
			}
		}
		if lacks != c[2] {
			t.Errorf("%q: %q lacks %q, want %q", c[0], c[1], lacks, c[2])
		}
	}
}

func TestWhatTheMemoryDoesNotKnowHasNoAnswer(t *testing.T) {
	ix := indexOf(t, household)
	for query := range strings.SplitSeq("what is Mira allergic to|Theo's birthday|login crash|张伟的生日是哪天|1042|1.3", "|") {
		for _, r := range found(t, ix, query) {
			if r.answers() {
				t.Errorf("%q: answered by %+v", query, r)
			}
		}
	}
	for query := range strings.SplitSeq("ok continue|thanks, that works!|looks good to me|what is it|Good. OK!|好的，继续|没问题", "|") {
		results := found(t, ix, query)
		if len(results) == 0 {
			t.Errorf("%q: search finds nothing", query)
		}
		for _, r := range results {
			if r.Relevance > 0 {
				t.Errorf("%q: small talk bears on %+v", query, r)
			}
		}
	}
}

func TestALongPromptFindsWhatItsEndsAsk(t *testing.T) {
	var pasted strings.Builder
	for n := range 500 {
		fmt.Fprintf(&pasted, "at frame%d of module%d\n", n, n)
	}
	const ask = "Does the schema migration need a maintenance window?\n"
	ix := indexOf(t, household)
	for _, prompt := range []string{ask + pasted.String(), pasted.String() + ask} {
		if results := found(t, ix, prompt); len(results) == 0 || !strings.Contains(results[0].Text, "schema") || results[0].Relevance < 0.12 {
			t.Errorf("got %+v", results)
		}
	}
}

func TestADateInAQueryIsARange(t *testing.T) {
	files := map[string]string{"plain.md": "- The outage of 2019-06-07 was a full disk\n- Gym is on Tuesday\n"}
	day := func(ago int) string { return time.Now().AddDate(0, 0, -ago).Format(time.DateOnly) + ".md" }
	for _, ago := range []int{3, 17, 95} {
		files[day(ago)] = "- Weeded the garden\n"
	}
	ix := indexOf(t, files)
	for query, want := range map[string]string{
		"what did I do 3 days ago": day(3), "三天前做了什么": day(3), "garden in the past 7 days": day(3),
		"garden two weeks ago": day(17), "what happened 3 months ago": day(95),
		"what happened in June 2019": "plain.md", "2019年6月7日": "plain.md", "gym on tuesday": "plain.md",
	} {
		results := found(t, ix, query)
		if len(results) == 0 || results[0].Path != want || !results[0].answers() {
			t.Errorf("%q: want %s as the answer, got %+v", query, want, results)
		}
		for _, r := range results {
			if r.Path != want && r.answers() {
				t.Errorf("%q: also answered by %+v", query, r)
			}
		}
	}
}

func TestPrefixesCoverExactlyTheirDays(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		first := time.Date(2023, time.January, 1+random.IntN(400), 0, 0, 0, 0, time.UTC)
		days := random.IntN(800)
		prefixes := prefixesBetween(first, first.AddDate(0, 0, days), false)
		for n := -40; n < days+40; n++ {
			term, covers := first.AddDate(0, 0, n).Format(dayLayout), 0
			for _, prefix := range prefixes {
				if strings.HasPrefix(term, prefix) {
					covers++
				}
			}
			if covers > 1 || (covers == 1) != (n >= 0 && n <= days) {
				t.Fatalf("%d days from %v: %s is covered %d times", days, first, term, covers)
			}
		}
	}
}

func TestAnyTextIsAQuery(t *testing.T) {
	pieces := strings.Split("Mira|invoice|By|HTTP|1041|-|_|.|/| | |\"|*|^|~|@|'s|\u200b|\u00ad|\u0301|\xff|\x00|张|伟|的|老|ー|ﾞ|㈱|½|İ|😀|\ufe0f|last week|9999 years ago|past 9999 years|12月", "|")
	random := rand.New(rand.NewPCG(5, 6))
	text := func() (text string) {
		for range 1 + random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	var note string
	for range 80 {
		note += "- " + strings.ToValidUTF8(strings.ReplaceAll(text(), "\x00", ""), "") + "\n"
	}
	ix := indexOf(t, map[string]string{"a.md": note})
	matched := 0
	for range 150 {
		query := text()
		for _, r := range found(t, ix, query) {
			if matched++; !(r.Relevance >= 0 && r.Relevance <= 1) || !strings.Contains(query, r.Lacks) {
				t.Fatalf("%q: %+v", query, r)
			}
		}
	}
	if matched == 0 {
		t.Error("no query matched")
	}
}
