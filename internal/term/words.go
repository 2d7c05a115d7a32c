package term

import (
	"fmt"
	"io"
	"strings"
)

// Count gives "1 note" or "3 notes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Abridge keeps the first most lines and counts the rest in a last one.
func Abridge(lines []string, most int) []string {
	if len(lines) <= most+1 {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("and %d more", len(lines)-most))
}

// ShellQuote makes word one argument of a command that is shown to be pasted.
// What a terminal or JSON cannot carry is spelt in octal, for printf.
func ShellQuote(word string) string {
	if InertLine(word) == word {
		return ScriptQuote(word)
	}
	var format strings.Builder
	trimmed := strings.TrimRight(word, "\n")
	for i, b := range []byte(trimmed) {
		if b < ' ' || b > '~' || strings.IndexByte(`\%'"!`, b) >= 0 || i == 0 && b == '-' {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	// $(...) drops newlines at the end. Only an old sh does not know $'...'.
	return `"$(printf '` + format.String() + `')"` + strings.Repeat(`$'\n'`, len(word)-len(trimmed))
}

// ScriptQuote makes word one literal argument in a POSIX shell script.
func ScriptQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// PathArgument is ShellQuote for a path, which a command must not take for a flag.
func PathArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return ShellQuote(path)
}

// MaskPasswords hides the credentials of every URL in text. A lone user name
// in an HTTP URL goes too, because hosts accept a token in its place.
func MaskPasswords(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "://")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString("://")
		text = rest
		at := credentialsEnd(rest)
		if at < 0 {
			continue
		}
		user, _, hasPassword := strings.Cut(rest[:at], ":")
		isWeb := strings.HasSuffix(before, "http") || strings.HasSuffix(before, "https")
		if hasPassword || isWeb {
			out.WriteString("***")
		} else {
			out.WriteString(user)
		}
		text = rest[at:]
	}
}

// credentialsEnd finds the "@" that ends the credentials of a URL without its
// scheme, or -1. People paste passwords with a raw "/" or "@" in them.
func credentialsEnd(url string) int {
	if end := strings.IndexAny(url, " \t\r\n"); end >= 0 {
		url = url[:end]
	}
	authority, _, _ := strings.Cut(url, "/")
	if at := strings.LastIndex(authority, "@"); at >= 0 {
		return at
	}
	_, port, _ := strings.Cut(authority[strings.LastIndex(authority, "]")+1:], ":")
	if strings.Trim(port, "0123456789") == "" {
		return -1
	}
	return strings.LastIndex(url, "@")
}

// List prints a line for each of the first items, and counts the rest.
func List(w io.Writer, label string, items []string) {
	const most = 20
	for _, item := range Abridge(items, most) {
		fmt.Fprintln(w, label, InertLine(item))
	}
}

// Warn lists warnings.
func Warn(w io.Writer, warnings []string) { List(w, "warning:", warnings) }
