package secrets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/guard/secrets"
)

func TestRedactLeavesWhatIsKept(t *testing.T) {
	fake := newFaker(6)
	kept, gone := fake.token(), fake.token()
	keep := func(f secrets.Finding) bool { return f.Fingerprint == scan("", kept)[0].Fingerprint }
	clean, ok := secrets.New().Redact("", []byte(gone+" "+kept+" "+gone), keep)
	if want := "[REDACTED] " + kept + " [REDACTED]"; !ok || string(clean) != want {
		t.Errorf("got %q", clean)
	}
}

func TestALearntValueGoesFromEveryTextButACommonWordStays(t *testing.T) {
	note, password := newFaker(7).fill("PIN: 4821⏎PASSWORD=sunflower⏎The password is «strong»")
	r := secrets.New().Redactor(nil)
	r.Learn("", []byte(note))
	if got, want := r.Text("Typed "+password+" by the sunflower in room 4821"), "Typed [REDACTED] by the sunflower in room 4821"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAFindingGivesNoPasswordAway(t *testing.T) {
	for _, template := range []string{"Password: «strong»", `The passphrase is "«words4»".`, "Password: «alnum24»", "db://jo:«alnum24»@host"} {
		note, password := newFaker(8).fill(template)
		if found := scan("", note); len(found) != 1 || strings.Contains(fmt.Sprint(found), password[:3]) {
			t.Errorf("%s: got %v", template, found)
		}
	}
}

// Allow files are named by fingerprints, so a change to them would void every allowance.
func TestFingerprintsAreStable(t *testing.T) {
	if got := scan("", "PIN: 4821")[0].Fingerprint; got != "8a0e67de85bf8c4c" || !secrets.IsFingerprint(got) {
		t.Errorf("got %s", got)
	}
}
