package memory

import (
	"cmp"
	"os"
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/git"
)

// DefaultBot is the name of a bot that nobody has named.
const DefaultBot = "memory-bot"

// BotDomain ends each address that NewBot makes up.
const BotDomain = "@git-memory.invalid"

// Bot is the author of this memory's commits.
type Bot struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}

// NewBot makes up an address that can never reach anyone.
func NewBot(name string) Bot {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return Bot{Name: name, Email: cmp.Or(strings.Join(words, "-"), "bot") + BotDomain}
}

// asGitRecords drops what git trims from both ends of a name. Newer releases keep a dot.
func asGitRecords(name string) string { return strings.Trim(name, ` .,:;"'\`) }

// IsBotName reports whether git can commit under name. "" asks for the default.
func IsBotName(name string) bool {
	return name == "" || name == OneLine(name) && !strings.ContainsAny(name, "<>") && asGitRecords(name) != ""
}

// Bot reads the repo's own identity. The owner's global one never counts.
func (m *Memory) Bot() (Bot, error) {
	config, err := m.Config()
	if err != nil {
		return Bot{}, err
	}
	local := config.Local()
	bot := NewBot(cmp.Or(local.Get("user.name"), DefaultBot))
	bot.Email = cmp.Or(local.Get("user.email"), bot.Email)
	return bot, nil
}

// Identity makes a commit the bot's.
func (b Bot) Identity() git.Identity { return git.Identity{Name: b.Name, Email: b.Email} }

// Device names this machine in commits: the setting memory.device, or the host name.
func (m *Memory) Device() (string, error) {
	config, err := m.Config()
	if err != nil {
		return "", err
	}
	host, _ := os.Hostname()
	return cmp.Or(OneLine(config.Get("memory.device")), OneLine(host), "unknown"), nil
}

// OneLine makes any text fit for a commit's subject or a trailer's value.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
