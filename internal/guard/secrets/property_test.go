package secrets_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// checkInvariants holds for any bytes at all.
func checkInvariants(t *testing.T, content []byte) {
	t.Helper()
	scanner, original := secrets.New(), bytes.Clone(content)
	found := scanner.Scan("note.md", content).Findings
	for _, f := range found {
		if f.Line < 1 || f.Rule == "" || !secrets.IsFingerprint(f.Fingerprint) {
			t.Fatalf("bad finding %v in %q", f, content)
		}
	}
	clean, ok := scanner.Redact("note.md", content, nil)
	switch {
	case !bytes.Equal(content, original):
		t.Fatalf("%q was changed in place", original)
	case (!ok || len(found) == 0) && !bytes.Equal(clean, content):
		t.Fatalf("%q became %q for no reason", content, clean)
	case ok && len(scanner.Scan("note.md", clean).Findings) > 0:
		t.Fatalf("%q still holds a secret as %q", content, clean)
	}
}

func allTemplates(tb testing.TB) []string {
	return append(templates(tb, "testdata/secret.txt"), templates(tb, "testdata/benign.txt")...)
}

// A token that is dropped among shreds of other notes is found, on its line, and cut out.
func TestATokenSurvivesNoCompany(t *testing.T) {
	all, fake := allTemplates(t), newFaker(9)
	shreds := func() string {
		var text strings.Builder
		for range fake.IntN(5) {
			note, _ := fake.fill(all[fake.IntN(len(all))])
			from := fake.IntN(len(note))
			text.WriteString(strings.ToValidUTF8(note[from:from+fake.IntN(len(note)-from+1)], ""))
		}
		return text.String()
	}
	edges := []string{" ", "\n", "，", "`", "\"", "|", "\t", "\r\n", "密"}
	for range 3000 {
		token, before := fake.token(), shreds()+edges[fake.IntN(len(edges))]
		note := before + token + edges[fake.IntN(len(edges))] + shreds()
		checkInvariants(t, []byte(note))
		line, onItsLine := strings.Count(before, "\n")+1, false
		for _, f := range scan("", note) {
			onItsLine = onItsLine || f.Line == line || f.Rule == "private-key"
		}
		if clean, ok := secrets.New().Redact("", []byte(note), nil); !onItsLine || !ok || bytes.Contains(clean, []byte(token[4:])) {
			t.Fatalf("%q gave %v and became %q", note, scan("", note), clean)
		}
	}
}

func FuzzScan(f *testing.F) {
	fake := newFaker(10)
	for i, template := range allTemplates(f) {
		if note, _ := fake.fill(template); i%4 == 0 && len(note) < 300 {
			f.Add([]byte(note))
		}
	}
	for _, encode := range encodings {
		f.Add([]byte(encode("密码：" + fake.password() + "\n" + b64(fake.token()))))
	}
	f.Add([]byte(gzipped(fake.token())))
	f.Fuzz(checkInvariants)
}
