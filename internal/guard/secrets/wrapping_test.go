package secrets_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/git-memory/git-memory/internal/guard/secrets"
)

func scan(name, content string) []secrets.Finding {
	return secrets.New().Scan(name, []byte(content)).Findings
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wide(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// packed gives what write leaves in a buffer, once the writer that it returns is closed.
func packed(write func(io.Writer) io.Closer) string {
	var out bytes.Buffer
	must(0, write(&out).Close())
	return out.String()
}

func zipped(header zip.FileHeader, content string) string {
	return packed(func(out io.Writer) io.Closer {
		w := zip.NewWriter(out)
		header.Method = zip.Deflate
		must(io.WriteString(must(w.CreateHeader(&header)), content))
		return w
	})
}

func gzipped(content string) string {
	return packed(func(out io.Writer) io.Closer {
		w := gzip.NewWriter(out)
		must(io.WriteString(w, content))
		return w
	})
}

func tarred(header tar.Header, content string) string {
	return packed(func(out io.Writer) io.Closer {
		w := tar.NewWriter(out)
		header.Size = int64(len(content))
		must(0, w.WriteHeader(&header))
		must(io.WriteString(w, content))
		return w
	})
}

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func eachByte(format, text string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		fmt.Fprintf(&out, format, b)
	}
	return out.String()
}

// encodings keep a file text, so a secret can be cut out of them.
var encodings = map[string]func(string) string{
	"UTF-8 with a mark": func(s string) string { return "\ufeff" + s },
	"UTF-16LE":          func(s string) string { return wide(binary.LittleEndian, "\ufeff"+s) },
	"UTF-16BE":          func(s string) string { return wide(binary.BigEndian, "\ufeff"+s) },
	"UTF-16, no mark":   func(s string) string { return wide(binary.LittleEndian, s) },
	"GBK":               func(s string) string { return must(simplifiedchinese.GBK.NewEncoder().String(s)) },
	"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
}

func TestASecretIsCutOutOfEveryEncodingAndNothingElseChanges(t *testing.T) {
	fake := newFaker(3)
	for _, template := range []string{"# 笔记⏎⏎Use ⟦ghp_«alnum36»⟧, ok⏎", "# Notes⏎⏎数据库密码：«strong»，别外传⏎"} {
		note, value := fake.fill(template)
		want := scan("", note)[0]
		for name, encode := range encodings {
			if found := scan("a.md", encode(note)); len(found) != 1 || found[0] != want {
				t.Errorf("%s: got %v, want %v", name, found, want)
			}
			clean, ok := secrets.New().Redact("a.md", []byte(encode(note)), nil)
			if !ok || string(clean) != encode(strings.Replace(note, value, secrets.Marker, 1)) {
				t.Errorf("%s: redacted to %q", name, clean)
			}
		}
	}
}

func TestATokenIsSeenThroughEscapes(t *testing.T) {
	token := newFaker(4).token()
	want := scan("", token)[0].Fingerprint
	long := b64(strings.Repeat("some words ", 9) + token + " and some more words")
	for name, hidden := range map[string]string{
		"base64":         b64(token),
		"base64 of JSON": b64(`{"t":"` + token + `"}`),
		"base64 twice":   b64(b64(token)),
		"wrapped base64": "\n" + long[:76] + "\n" + long[76:152] + "\n" + long[152:] + "\n",
		"URL-safe":       base64.RawURLEncoding.EncodeToString([]byte("???>>> " + token)),
		"base64 of gzip": b64(gzipped(token)),
		"hex":            hex.EncodeToString([]byte(token)),
		"percent":        eachByte("%%%02X", token),
		"in a query":     "https://a.test/?next=x%3D" + token + "%26y",
		"JSON":           eachByte(`\u%04x`, token),
		"after \\n":      `"one\n` + token + `\ntwo"`,
		"HTML":           eachByte("&#%d;", token),
		"Markdown":       strings.Replace(token, "_", `\_`, 1),
		"zero width":     token[:9] + "\u200b" + token[9:],
	} {
		note := "Saved " + hidden + " today.\n"
		if found := scan("", note); len(found) != 1 || found[0].Fingerprint != want {
			t.Errorf("%s: got %v", name, found)
		}
		clean, ok := secrets.New().Redact("", []byte(note), nil)
		if text := string(clean); !ok || !strings.HasPrefix(text, "Saved ") || !strings.HasSuffix(text, " today.\n") || len(scan("", text)) > 0 {
			t.Errorf("%s: redacted to %q", name, clean)
		}
	}
}

func TestArchivesAndBinaryFilesAreReadAndNeverRedacted(t *testing.T) {
	token := newFaker(5).token()
	note := "one\n" + token + "\n"
	for name, c := range map[string]struct{ content, member string }{
		"zip":            {zipped(zip.FileHeader{Name: "d/a.md"}, note), "d/a.md"},
		"zip's name":     {zipped(zip.FileHeader{Name: token}, ""), secrets.Marker},
		"zip's comment":  {zipped(zip.FileHeader{Name: "a", Comment: token}, ""), ""},
		"gzip":           {gzipped(note), ""},
		"tar.gz":         {gzipped(tarred(tar.Header{Name: "a.md"}, note)), "a.md"},
		"tar's link":     {tarred(tar.Header{Name: "a", Typeflag: tar.TypeSymlink, Linkname: token}, ""), ""},
		"zip in tar":     {tarred(tar.Header{Name: "x.zip"}, zipped(zip.FileHeader{Name: "a.md"}, note)), "x.zip/a.md"},
		"after a zip":    {zipped(zip.FileHeader{Name: "a"}, "") + note, ""},
		"database":       {"SQLite format 3\x00\x10\x00\x01" + token + "\x00\xff", ""},
		"UTF-16 in data": {"\x89\x01\x02\x03\x00\x00" + strings.Repeat("\x81\x00\x00\x92", 300) + wide(binary.LittleEndian, token), ""},
	} {
		found := scan("innocent.md", c.content)
		if len(found) != 1 || found[0].Rule != "github-pat" || found[0].Member != c.member {
			t.Errorf("%s: got %v", name, found)
		}
		if clean, ok := secrets.New().Redact("", []byte(c.content), nil); ok || string(clean) != c.content {
			t.Errorf("%s was redacted, which breaks it", name)
		}
	}
	if found := scan("a.zip", zipped(zip.FileHeader{Name: "a.md"}, "nothing here")); len(found) > 0 {
		t.Errorf("a clean archive: got %v", found)
	}
}

func TestWhatCannotBeReadNeverPassesSilently(t *testing.T) {
	archive, nested := gzipped(strings.Repeat("a harmless line\n", 100)), "deep"
	for range 10 {
		nested = gzipped(nested)
	}
	for name, content := range map[string]string{
		"encrypted": zipped(zip.FileHeader{Name: "a", Flags: 1}, "text"),
		"cut short": archive[:len(archive)-12],
		"too deep":  nested,
		"a bomb":    strings.Repeat(gzipped(strings.Repeat("\n", 1<<20)), 130),
		"xz":        "\xfd7zXZ\x00\x00\x04",
		"bundle":    "# v2 git bundle\n",
	} {
		if found := scan("a", content); len(found) != 1 || found[0].Rule != secrets.RuleUnreadable {
			t.Errorf("%s: got %v", name, found)
		}
	}
	if found := scan("me.P12", "\x30\x82\x09\x00\x02"); len(found) != 1 {
		t.Errorf("a key store: got %v", found)
	}
	for _, content := range []string{"version https://git-lfs.github.com/spec/v1\n", "%PDF-1.7\n<</Filter/FlateDecode>>"} {
		if secrets.New().Scan("a", []byte(content)).Unread == "" {
			t.Errorf("%q is not named as unread", content)
		}
	}
}

// Word stores each drawing like this.
func TestAnArchiveWrappedWithEscapedLineBreaksIsReadWhole(t *testing.T) {
	inAttribute := func(archive string) string {
		var lines strings.Builder
		for line := range slices.Chunk([]byte(b64(archive)), 76) {
			lines.WriteString(string(line) + "&#xA;")
		}
		return `<shape gfxdata="` + lines.String() + `"/>`
	}
	f := newFaker(1)
	header, filler := zip.FileHeader{Name: "shape.xml"}, f.words(16, " ")
	clean := zipped(header, filler)
	for archive, want := range map[string]string{clean: "", zipped(header, filler+" "+f.token()): "github-pat", clean[:len(clean)/2]: secrets.RuleUnreadable} {
		var rules []string
		for _, finding := range scan("header.xml", inAttribute(archive)) {
			rules = append(rules, finding.Rule)
		}
		if got := strings.Join(rules, " "); got != want {
			t.Errorf("found %q, want %q", got, want)
		}
	}
}

func TestDataInAPublicLinkCountsOnlyForProvidersTokens(t *testing.T) {
	const redirect, service = "https://video.internal/redirect?state=", "https://sync.internal/api?state="
	fake := newFaker(3)
	unknown, _ := fake.fill("acme_«alnum48»")
	for _, c := range []struct {
		link, value string
		found       int
	}{{redirect, unknown, 0}, {service, unknown, 1}, {redirect, fake.token(), 1}} {
		if got := scan("note.md", c.link+b64(c.value)+"&q=news\n"); len(got) != c.found {
			t.Errorf("%s with %.4s…: found %v, want %d", c.link, c.value, got, c.found)
		}
	}
}
