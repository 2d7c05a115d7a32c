package detect

import "strings"

const commandReach = 200

// passwordFlags are the short options that take a password. Long ones, such as --password, are labels.
var passwordFlags = [...]struct {
	flag     string
	programs words
	attached bool // the value follows without a space
	pair     bool // the value is user:password
}{
	{flag: "-p", programs: " mysql mysqldump mysqladmin mariadb 7z 7za rar unrar sshpass ", attached: true},
	{flag: "-p", programs: " sshpass login psexec mongo mongosh mongodump mongorestore "},
	{flag: "-P", programs: " zip unzip sqlcmd ipmitool mosquitto "}, //nolint:misspell // the MQTT broker
	{flag: "-a", programs: " redis valkey "},
	{flag: "-w", programs: " ldapsearch ldapadd ldapmodify security "},
	{flag: "-u", programs: " curl lftp ", pair: true},
	{flag: "-u", programs: " curl ", pair: true, attached: true},
	{flag: "-pass", programs: " openssl ", pair: true},
	{flag: "-passin", programs: " openssl ", pair: true},
	{flag: "-passout", programs: " openssl ", pair: true},
	{flag: "--user", programs: " curl ", pair: true},
	{flag: "-U", programs: " smbclient curl ", pair: true},
	{flag: "-a", programs: " http https xh ", pair: true},
}

func (f *finder) readFlag(cue Span) {
	flag := strings.TrimSpace(f.at(cue))
	for _, p := range passwordFlags {
		if p.flag != flag || p.attached == blank.at(f.text, cue.End) {
			continue
		}
		w := f.wordAt(blank.skip(f.text, cue.End), "")
		if strings.HasPrefix(flag, "-pass") && !strings.HasPrefix(w.text, "pass:") { // "file:" and "env:" only point to it
			continue
		}
		if p.pair {
			w = w.cut(strings.IndexAny(w.text+":", ":%,"))
			w = w.cut(min(1, len(w.text)))
		}
		if len(w.text) >= shortestPassword && p.programs.among(f.commandBefore(cue.Start)) && givenPassword(w.text) {
			f.add("command-password", rankSyntax, w.Span)
		}
	}
}

// commandBefore returns the command that leads up to i, which may go on over lines that end in a backslash.
func (f *finder) commandBefore(i int) string {
	lead := f.text[max(0, i-commandReach):i]
	for at := len(lead) - 1; at >= 0; at-- {
		if b := lead[at]; b == '|' || b == ';' || b == '\n' && !strings.HasSuffix(strings.TrimSuffix(lead[:at], "\r"), `\`) {
			return lead[at+1:]
		}
	}
	return lead
}

// readPipedPassword reads "echo X | sudo -S" and its like.
func (f *finder) readPipedPassword(cue Span) {
	lead := f.before(cue.Start, commandReach)
	echo := strings.LastIndex(lead, "echo ")
	if echo < 0 || !strings.Contains(lead[echo:], "|") {
		return
	}
	at := cue.Start - len(lead) + echo + len("echo ")
	if strings.HasPrefix(f.text[at:], "-n ") {
		at += len("-n ")
	}
	w := f.wordAt(at, "")
	if f.at(cue) == "chpasswd" {
		w = w.cut(strings.IndexByte(w.text, ':') + 1)
	}
	if givenPassword(w.text) {
		f.add("command-password", rankSyntax, w.Span)
	}
}

// readSQLGrant reads "IDENTIFIED [WITH plugin] BY 'X'".
func (f *finder) readSQLGrant(cue Span) {
	rest := f.after(cue.End, 48)
	for _, by := range [...]string{"BY ", "by "} {
		if at := strings.Index(rest, by); at >= 0 {
			if w := f.wordAt(cue.End+at+len(by), ""); w.quoted && f.text[w.Start-1] == '\'' && givenPassword(w.text) {
				f.add("command-password", rankSyntax, w.Span)
			}
		}
	}
}

// readSQLPlusLogin reads "sqlplus [-S] user/X@host".
func (f *finder) readSQLPlusLogin(cue Span) {
	w := f.wordAt(cue.End, "@")
	if strings.HasPrefix(w.text, "-") {
		w = f.wordAt(blank.skip(f.text, w.next), "@")
	}
	if user, pass, _ := strings.Cut(w.text, "/"); user != "" && givenPassword(pass) {
		f.add("command-password", rankSyntax, w.cut(len(user)+1).Span)
	}
}
