package overlap

import "testing"

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		older, newer string
		want         Relation
	}{
		{"Uses **Vim**.", "uses vim", Same},
		{"The user prefers dark mode", "User prefers dark mode", Restates},
		{"We deploy on Fridays", "On Fridays we deploy", Restates},
		{"The API listens on port 8080", "The API now listens on port 9090", Revalues},
		{"Standup is at 9:30", "Standup is at 10am", Revalues},
		{"The launch is on 3 May 2026", "The launch is on 2026-06-01", Revalues},
		{"Retro is on Monday", "Retro is on Thursday", Revalues},
		{"服务端口是8080", "服务端口是9090", Revalues},
		{"User is allergic to peanuts", "User is allergic to peanuts and shellfish", Extends},
		{"User is allergic to peanuts and shellfish", "User is allergic to peanuts", Shortens},
		{"User is allergic to peanuts", "User is allergic to shellfish", Similar},
		{"用户对花生过敏", "用户对海鲜过敏", Similar},
		{"User is allergic to peanuts", "User is not allergic to peanuts", Similar},
		{"User is allergic to peanuts", "The user's son is allergic to peanuts", Similar},
		{"Alice is allergic to peanuts", "Alice's son is allergic to peanuts", Similar},
		{"Sam is allergic to peanuts", "Brother Sam is allergic to peanuts", Similar},
		{"The database runs on port 5432", "The staging database runs on port 5432", Similar},
		{"Prefers tabs over spaces", "Prefers spaces over tabs", Similar},
		{"Alice reports to Bob", "Bob reports to Alice", Similar},
		{"Host web-01 runs nginx", "Host web-02 runs nginx", Similar},
		{"Room 12 has the door code 55", "Room 14 has the door code 77", Similar},
		{"April leads the design team", "June leads the design team", Similar},
		{"Writes mostly in C", "Writes mostly in C++", Similar},
		{"Run the tests before a push", "Always run the tests before a push", Extends},
		{"User likes green tea", "User likes tea", Similar},
		{"User likes tea", "User likes green tea", Extends},
		{"User prefers dark mode", "User strongly prefers dark mode", Extends},
		{"Ana is allergic to peanuts", "Ana is severely allergic to peanuts", Extends},
		{"Ana is allergic to peanuts", "Ana, the designer, is allergic to peanuts", Extends},
		{"Ana is allergic to peanuts", "Ana thinks Bob is allergic to peanuts", Similar},
		{"The API port is 8080", "The API staging port is 8080", Similar},
		{"Ana likes green tea", "Ana says Bob likes green tea", Similar},
		{"用户喜欢喝茶", "用户非常喜欢喝茶", Extends},
		{"用户喜欢喝茶", "用户喜欢喝茶，尤其是乌龙茶", Extends},
		{"用户喜欢猫", "用户喜欢猫和狗", Extends},
		{"用户对花生过敏", "用户对花生和海鲜过敏", Extends},
		{"用户喜欢喝茶", "用户妈妈喜欢喝茶", Similar},
		{"用户喜欢猫", "用户喜欢熊猫", Similar},
		{"用户喜欢猫", "用户喜欢猫头鹰", Similar},
		{"用户对花生过敏", "用户对花生酱过敏", Similar},
		{"用户喜欢吃面包", "用户喜欢吃面", Similar},
		{"Retro is on Monday at 9am", "Retro is on Thursday at 11am", Revalues},
		{"例会是周一上午9点", "例会是周三上午10点", Revalues},
		{"On Monday the shop opens at 9am", "On Saturday the shop opens at 11am", Similar},
		{"Revenue in March 2025 was 500 dollars", "Revenue in April 2025 was 700 dollars", Similar},
		{"2024年收入100万", "2025年收入200万", Similar},
		{"Deploy on Fridays only if Ana approves", "Deploy on Fridays", Similar},
		{"Use npm for installs is no longer true", "Use npm for installs", Similar},
		{"Ana eats fish but not meat", "Ana eats fish", Shortens},
		{"The config lives in /etc/App.yaml", "The config lives in /etc/app.yaml", Similar},
		{"List files with ls -r", "List files with ls -R", Similar},
		{"Vacation runs from July 1 through July 14", "Vacation runs from July 8 through July 21", Revalues},
		{"The dentist is on Monday morning at 9am", "The dentist is on Tuesday morning at 10am", Revalues},
		{"航班3月5日凌晨2点起飞", "航班3月6日凌晨3点起飞", Revalues},
		{"用户住在北京", "用户现在住在北京", Extends},
		{"Run tests before pushing", "Run all tests before pushing", Extends},
		{"用户住在北京，非常喜欢爬山", "用户住在北京", Shortens},
		{"用户喜欢水果，比如苹果", "用户喜欢水果", Shortens},
		{"Deploy on Fridays, but only after lunch", "Deploy on Fridays", Similar},
		{"Uses Vim", "Lives in Lisbon", Unrelated},
	} {
		if got, _ := Compare(Prepare(c.older), Prepare(c.newer)); got != c.want {
			t.Errorf("%q then %q: got relation %d, want %d", c.older, c.newer, got, c.want)
		}
	}
}
