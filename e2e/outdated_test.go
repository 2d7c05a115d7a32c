package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// offers checks what recall gives, as "decision: text", in order.
func (k notekeeper) offers(query string, want ...string) {
	k.T.Helper()
	var got []string
	for _, claim := range k.lists("recall", query).Claims {
		got = append(got, claim.Decision+": "+claim.Text)
	}
	if !slices.Equal(got[:min(len(got), len(want))], want) {
		k.T.Fatalf("recall %q: got %q, want %q", query, got, want)
	}
}

func TestAnOutdatedEntryIsOfferedWithTheNewerUntilSettled(t *testing.T) {
	t.Parallel()
	var others strings.Builder
	for i := range 80 { // so that the name alone finds nothing
		fmt.Fprintln(&others, "- "+distinctFact("Ana", i))
	}
	k := newNotekeeper(t, map[string]string{"boxes.md": others.String()})
	porto := k.remember("add", "Ana lives in Porto, by the old harbour")
	k.Memory("remember", "Ana moved to Oslo").OK().Says("it may outdate "+porto.ID, "forget "+porto.ID, "feedback "+porto.ID+" helped").Omits("box-")
	k.offers("Where does Ana live?", "use: Ana moved to Oslo", "verify: "+porto.Text)
	pairs := k.lists("verify").Problems
	k.hasTexts(pairs, porto.Text)
	k.is("newer", pairs[0].Problem+" "+pairs[0].Newer.Text, "outdated Ana moved to Oslo")
	k.hasTexts(k.lists("consolidate").Merged)

	k.Memory("feedback", porto.ID, "helped").OK()
	k.offers("Where does Ana live?", "use: "+porto.Text)
	k.hasTexts(k.lists("verify").Problems)
}

func TestADeniedFactHoldsOnceItIsSaidAgain(t *testing.T) {
	t.Parallel()
	const may, mayNot = "访客可以使用屋顶", "访客不可以使用屋顶"
	k := newNotekeeper(t, nil)
	k.remember("add", may)
	if similar := k.remember("add", mayNot).Similar; len(similar) != 1 || !similar[0].Outdated {
		t.Fatalf("got %+v", similar)
	}
	k.offers("访客使用屋顶", "use: "+mayNot, "verify: "+may)
	k.remember("noop", mayNot)
	k.remember("update", may)
	k.offers("访客使用屋顶", "use: "+may, "verify: "+mayNot)
}

func TestAHandWrittenLineIsOlderOnlyIfAWriteSawIt(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"house.md": "- Visitors may use the roof\n"})
	k.remember("add", "Visitors may not use the roof")
	k.offers("may visitors use the roof", "use: Visitors may not use the roof", "verify: Visitors may use the roof")

	k.remember("add", "Ben lives in Porto")
	k.Append("house.md", "- Ben lives in Oslo\n")
	k.Memory("recall", "where does Ben live").OK().Says("in Oslo", "in Porto", "may outdate it").Omits("use  ")
}

func TestAListOfValuesOutdatesNothing(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, nil)
	for _, text := range []string{"The blog uses Hugo", "The blog uses Caddy", "The blog uses SQLite", "Locker 12 is empty", "Locker 14 is empty"} {
		k.remember("add", text)
	}
	k.remember("add", "Ana takes the tablet at 7:00")
	k.remember("add", "Ana takes the tablet at 19:00", "--new")
	k.remember("add", "Rent is 900", "--topic", "ana")
	k.remember("add", "Rent is 1200", "--topic", "ben")
	k.hasTexts(k.lists("verify").Problems)
}

func TestALineWithNoSubjectIsAboutItsLabel(t *testing.T) {
	t.Parallel()
	const people = "# People\n\n**Ana**\n- Lives in Rome\n- Allergic to nuts\n\n**Omar**\n- Allergic to nuts\n"
	k := newNotekeeper(t, map[string]string{"people.md": people})
	k.hasTexts(k.lists("recall", "allergic to nuts").Claims, "Allergic to nuts", "Allergic to nuts")
	k.hasTexts(k.remember("add", "Ana moved to Oslo").Similar, "Lives in Rome")
	k.remember("add", "Omar is not allergic to nuts")
	k.remember("add", "Allergic to nuts", "--topic", "ben")
	k.remember("add", "Allergic to nuts and latex", "--topic", "carol")
	k.is("people", k.Read("people.md"), people)
	var outdated []string
	for _, p := range k.lists("verify").Problems {
		outdated = append(outdated, fmt.Sprint(p.Path, ":", p.Line))
	}
	k.is("outdated", strings.Join(outdated, " "), "people.md:4 people.md:8")
}

func TestAPairThatBothHoldIsNotConsolidated(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, nil)
	first := k.remember("add", "The proxy listens on port 80")
	k.Append("MEMORY.md", "- The proxy listens on port 443 <!-- mem:1 id=00000000000b at="+time.Now().UTC().Format(time.RFC3339Nano)+" by=desktop -->\n")
	k.hasTexts(k.lists("consolidate", "--dry-run").Merged, first.Text)
	k.Memory("feedback", first.ID, "helped").OK()
	k.hasTexts(k.lists("consolidate").Merged)
}
