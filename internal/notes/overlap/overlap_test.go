package overlap

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func relation(older, newer string) Relation {
	got, _ := Compare(Prepare(older), Prepare(newer))
	return got
}

// expect checks pairs written "older => newer", one to a line.
func expect(t *testing.T, weakest, strongest Relation, pairs string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(pairs)) {
		older, newer, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if got := relation(older, newer); got < weakest || got > strongest {
			t.Errorf("%q then %q: got relation %d, want %d to %d", older, newer, got, weakest, strongest)
		}
	}
}

func TestARepeatSaysNothingNew(t *testing.T) {
	expect(t, Same, Same, `
		Uses **Vim**. => uses vim
		[x] Book the hall => [X] Book the hall.`)
	expect(t, Restates, Restates, `
		The user prefers dark mode => User prefers dark mode
		We deploy on Fridays => On Fridays we deploy`)
}

func TestWordsThatStandApartExtendAText(t *testing.T) {
	expect(t, Extends, Extends, `
		User is allergic to peanuts => User is allergic to peanuts and shellfish
		Run the tests before a push => Always run the tests before a push
		Run tests before pushing => Run all tests before pushing
		User prefers dark mode => User strongly prefers dark mode
		Ana is allergic to peanuts => Ana is severely allergic to peanuts
		Ana is allergic to peanuts => Ana, the designer, is allergic to peanuts
		Backups run nightly => Backups run nightly to the NAS
		用户喜欢喝茶 => 用户非常喜欢喝茶
		用户喜欢喝茶 => 用户喜欢喝茶，尤其是乌龙茶
		用户喜欢猫 => 用户喜欢猫和狗
		用户对花生过敏 => 用户对花生和海鲜过敏
		用户住在北京 => 用户现在住在北京`)
}

func TestTheOneValueOfAThingIsCorrected(t *testing.T) {
	expect(t, Corrects, Corrects, `
		The API listens on port 8080 => The API listens on port 9090
		The upload limit is 20 MB => The upload limit is 1 GB
		The timeout is set to 30 seconds => The timeout is set to 2 minutes
		Standup is at 9:30 => Standup is at 10am
		The launch is on 3 May 2026 => The launch is on 2026-06-01
		Retro is on Monday => Retro is on Thursday
		Retro is on Monday at 9am => Retro is on Thursday at 11am
		The demo is on Monday morning at 9am => The demo is on Tuesday morning at 10am
		The shop opens at 9:00 => The shop opens at 8:30
		The site runs Debian 11 => The site runs Debian 12
		The choir has 14 members => The choir has 17 members
		The app runs 4 workers => The app runs 8 workers
		Answer in at most 3 sentences => Answer in at most 5 sentences
		**Timeout:** 30s => **Timeout:** 90s
		max_workers = 4 => max_workers = 8
		The team plan includes 20 projects => The team plan includes 50 projects
		The exporter sends batches of 64 spans => The exporter sends batches of 512 spans
		The dashboard is reachable on port 8001 => The dashboard is reachable on port 8002
		Max upload 20 files, checked on save => Max upload 50 files, checked on save
		The site is built in Astro 4.2 => The site is built in Astro 5.0
		The alert threshold is 80 => The alert threshold is 90
		搜索默认返回 20 条 => 搜索默认返回 50 条
		Trials last two weeks => Trials last six weeks
		Logs are kept for 30 days => Logs are kept for 90 days
		Links expire after 12h => Links expire after 48h
		The preview serves on port 4000 => The preview serves on port 4001
		The wiki is on Debian 11 => The wiki is on Debian 12
		The queue runs with 2 consumers => The queue runs with five consumers
		The sync is every Monday => The sync is every Friday
		Default branch: master => Default branch: main
		Timezone: Asia/Tokyo => Timezone: Europe/Oslo
		Log level in staging: debug => Log level in staging: info
		Ana's main editor is Emacs => Ana's main editor is Zed
		The wiki is private => The wiki is public
		旅行预算：3000 元 => 旅行预算：5000 元
		服务端口是8080 => 服务端口是9090
		例会是周一上午9点 => 例会是周三上午10点`)
}

func TestACueOrATickedBoxCorrects(t *testing.T) {
	expect(t, Corrects, Corrects, `
		The API listens on port 8080 => Correction: the API listens on port 9090
		接口限流是100 => 把接口限流改成500
		Ana takes the tablet at 7:00 => Ana now takes the tablet at 19:00
		Ana works at Vandelay => Ana now works at Hooli
		Ana's doctor is Reyes => Ana's doctor is now Okafor
		Ana prefers dark mode => Ana now prefers light mode
		Logging is enabled => Logging is now disabled
		Ana rides a bike => Ana no longer rides a bike
		Ana no longer rides a bike => Ana now rides a bike
		Ana drinks coffee => Ana doesn't drink coffee anymore
		Ben skates => Ben quit skating
		Lunch is at 12:00 => Lunch was moved to 13:00
		Lunch moved to 13:00 => Lunch moved to 12:30
		The site runs Debian 11 => We upgraded the site to Debian 12
		The blog uses Hugo => The blog switched from Hugo to Astro
		The blog uses Hugo => The blog uses Astro instead of Hugo
		Receipts are kept in Dropbox => Receipts are now kept in Paperless
		We use Jest for unit tests => We now use Vitest for unit tests
		消息队列用 NATS => 消息队列换成了 Kafka
		令牌有效期五分钟 => 令牌有效期改成十分钟
		TODO: book the hall => DONE: book the hall
		⏳ Book the hall => ✅ Book the hall
		超时是30秒 => 超时改成了60秒
		安娜吃肉 => 安娜不再吃肉
		安娜住在苏州 => 安娜现在住在厦门
		[ ] Book the hall => [x] Book the hall
		[ ] Book the hall => [x] Book the hall (done by Ben)
		Book the hall => ~~Book the hall~~`)
}

func TestAnotherFactNeitherReplacesNorOutdates(t *testing.T) {
	expect(t, Touches, Similar, `
		Invoice 1041 is paid => Invoice 1042 is paid
		Invoice 1041 is paid => Invoice 1042 is now paid
		Host web-01 runs nginx => Host web-02 runs nginx
		Room 12 has the door code 55 => Room 14 has the door code 77
		7号仓库存放轮胎 => 9号仓库存放轮胎
		Ana toured Peru in 2011 => Ana toured Peru in 2017
		Revenue in March 2025 was 500 dollars => Revenue in April 2025 was 700 dollars
		The taxi was 20 euros => The taxi was 35 euros
		2024年收入100万 => 2025年收入200万
		The SDK supports Go 1.24 => The SDK now supports Go 1.25
		The API listens on port 8080 => The API also listens on port 9090
		Ana has choir on Monday => Ana has choir on Friday
		Ana likes rowing => Ana now likes chess
		User is allergic to peanuts => User is allergic to shellfish
		用户对花生过敏 => 用户对海鲜过敏
		Ana is allergic to milk => Ana is allergic to milk thistle
		Ana is allergic to milk thistle => Ana is allergic to milk
		Ana hates pizza => Ana hates pizza with pineapple
		User likes tea => User likes green tea
		User likes green tea => User likes tea
		用户喜欢猫 => 用户喜欢熊猫
		用户喜欢猫 => 用户喜欢猫头鹰
		用户对花生过敏 => 用户对花生酱过敏
		用户喜欢吃面包 => 用户喜欢吃面
		Andrea plays the cello => Andreas plays the cello
		April leads the design team => June leads the design team
		Alice is allergic to peanuts => Alice's son is allergic to peanuts
		Sam is allergic to peanuts => Brother Sam is allergic to peanuts
		Ana is allergic to peanuts => Ana thinks Bob is allergic to peanuts
		用户喜欢喝茶 => 用户妈妈喜欢喝茶
		The database runs on port 5432 => The staging database runs on port 5432
		The API port is 8080 => The API staging port is 8080
		The rate limit is 100 => The rate limit is 100 for free users
		Ana likes salt => Ana likes salt and vinegar crisps
		The contract is signed => Is the contract signed?
		The user is vegetarian => The user is left-handed
		The billing service runs on MySQL => The search service migrated from MySQL to Postgres
		Sara is allergic to penicillin => Sara takes azithromycin instead of penicillin
		The shop closes at 18:00 on Monday => The shop closes at 14:00 on Saturday
		The variable is API_URL => The variable is api_url
		Alice reports to Bob => Bob reports to Alice
		Deploy on Fridays only if Ana approves => Deploy on Fridays
		[ ] Pay the fee of 20 euros => [ ] Pay the fee of 35 euros
		[ ] Mark the essays of class 9B => [x] Mark the essays of class 9C`)
	expect(t, Unrelated, Unrelated, `
		Ben is the team lead => Ben switched to decaf
		Ana lives in Porto => Ana moved to the couch
		Uses Vim => Lives in Lisbon
		Ana plays the cello => Ana lives in Porto`)
}

func TestAWordInThePlaceOfAnotherIsOftenNoCorrection(t *testing.T) {
	expect(t, Touches, Outdates, `
		The default branch is main => The default branch is protected
		Favourite foods: sushi => Favourite foods: pizza
		One favourite author is Austen => One favourite author is Morrison
		Supported version: 3.11 => Supported version: 3.12
		Supported editor: Vim => Supported editor: Emacs
		The firewall opens port 22 => The firewall opens port 443
		Open port: 22 => Open port: 443
		The firewall allows traffic on port 22 => The firewall allows traffic on port 443
		Eggs come in boxes of 6 eggs => Eggs come in boxes of 12 eggs
		Ana runs 5 miles => Ana runs 10 miles
		The night bus 12 stops => The night bus 14 stops
		The boiler is broken => Boiler heats fine since the repair
		Reading Dune, about a third through => Finished Dune and liked the ending
		护照还在办理中 => 护照已经寄到家里
		Path: /etc/hosts => Path: /etc/fstab
		The tool runs on Python 3.11 => The tool runs on Python 3.12
		Reminders go out after 3 days => Reminders go out after 7 days
		The light is on in the hall => The light is off in the shed
		Photos are stored in Dropbox => Photos are stored in iCloud
		We use Go for work => We now use Rust for work
		服务器用 Ubuntu => 服务器迁移到 AWS`)
}

func TestAnotherValueWithoutEvidenceOnlyDiffers(t *testing.T) {
	expect(t, Differs, Differs, `
		Ana takes the tablet at 7:00 => Ana takes the tablet at 19:00
		The shop is closed on 2027-05-01 => The shop is closed on 2027-08-15
		The fee is 10 on Monday => The fee is 10 on Friday
		Ana is 31 => Ana is 170cm
		Invoice: 1041 => Invoice: 1042
		The blog uses Hugo => The blog now uses Postgres
		We use Docker in production => We now use Redis in production
		Ana's tablet is at 7:00 => Ana's tablet is at 19:00
		吃药时间是8点 => 吃药时间是20点
		Choir is on Tuesdays => Choir is on Fridays
		The invoice is 1041 => The invoice is 1042
		Ana's sister is Maria => Ana's sister is now CEO
		Prefers tabs over spaces => Prefers spaces over tabs
		List files with ls -r => List files with ls -R
		The config lives in /etc/App.yaml => The config lives in /etc/app.yaml`)
}

func TestADenialOrAMoveOutdates(t *testing.T) {
	expect(t, Outdates, Outdates, `
		Visitors may use the roof => Visitors may not use the roof
		Visitors may use the roof => Visitors must not use the roof after 22:00
		User is allergic to peanuts => User is not allergic to peanuts
		Ben likes olives => Ben hates olives
		Logging is enabled on staging => Logging is disabled on staging
		访客可以使用屋顶 => 访客不能使用屋顶
		Ana lives in Porto => Ana lives in Oslo
		Ana lives in Porto => Ana moved to Oslo
		Ana lives in Porto => Last week Ana moved to Oslo
		Ana works at Vandelay => Ana left Vandelay
		Ana is allergic to nuts and shellfish => Ana is no longer allergic to shellfish
		张伟住在北京 => 张伟上个月搬到了上海
		张伟在海洋公司工作 => 张伟入职了山川公司
		客人可以使用泳池 => 客人不得使用泳池
		李娜每天喝咖啡 => 李娜不再喝咖啡了
		The default editor is vim => The default editor is emacs
		Based in Porto => Relocated to Oslo in May
		Ana works at Vandelay => Ana joined Hooli
		安娜住在苏州 => 安娜搬到了厦门
		我住在苏州 => 我住在厦门
		The choir meets on Monday => The choir moved to Friday
		Ana eats fish but not meat => Ana eats fish
		用户住在北京，非常喜欢爬山 => 用户住在北京
		[x] Book the hall => [ ] Book the hall`)
}

func TestANumberInTheSubjectNeverCorrects(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 2000 {
		subject := pick("Invoice %d", "Locker %d", "The %d bus", "Flat no. %d", "%d号柜子", "Ana's parcel %d", "Version 2.%d")
		rest := pick("is paid", "is 40 euros", "listens on port 80", "is at 9:30", "has 3 keys", "是空的", "moved to 10:00", "is now open", "costs 7")
		n := random.IntN(9000)
		older, newer := fmt.Sprintf(subject, n)+" "+rest, fmt.Sprintf(subject, n+1+random.IntN(50))+" "+rest
		if got := relation(older, newer); got >= Outdates {
			t.Fatalf("%q then %q: got relation %d", older, newer, got)
		}
	}
}

// Whatever the grammar, only evidence of a change lets a word of the older text go.
func TestRandomWordsNeitherCrashNorVanish(t *testing.T) {
	words := strings.Fields("Ana the is are has uses now no longer not moved to from instead of at on in port 80 9:30 Monday 3 May , : = ( ) ~~ [x] " +
		"tea Oslo most lives and 是 在 了 改成 不 周 三 点 也")
	random := rand.New(rand.NewPCG(2, 2))
	draw := func(most int) (text []string) {
		for range random.IntN(most + 1) {
			text = append(text, words[random.IntN(len(words))])
		}
		return text
	}
	for range 10_000 {
		before, after := strings.Join(draw(4), " "), strings.Join(draw(2), " ")
		older := Prepare(before + " " + strings.Join(draw(2), " ") + " " + after)
		newer := Prepare(before + " " + strings.Join(draw(3), " ") + " " + after)
		got, _ := Compare(older, newer)
		if kept := sharedWords(older.sortedContent, newer.sortedContent); got >= Extends && len(kept) < len(older.sortedContent) && got != Same {
			t.Fatalf("%q stands for %q, and lacks a word of it", newer.spelt, older.spelt)
		}
		if len(newer.Keys()) == 0 {
			t.Fatalf("%q has no key", newer.spelt)
		}
	}
}
