package notebook

import (
	"cmp"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// What a write did.
const (
	Add    = "add"
	Update = "update"
	Noop   = "noop"
)

// An Outcome reports one write.
type Outcome struct {
	Action   string `json:"action"`
	Ref             // the entry as it now stands
	Replaced *Ref   `json:"replaced,omitempty"`
	Similar  []Twin `json:"similar"`
	Moved    int    `json:"moved,omitempty"`  // entries that left the index
	Backup   string `json:"backup,omitempty"` // holds replaced text that was never committed
	Warning  string `json:"warning,omitempty"`
}

// Remember adds the text, updates the entry that it corrects, or does nothing
// if the memory already says it.
func Remember(m *memory.Memory, r Request) (*Outcome, error) {
	return write(m, func(w *writer) (*Outcome, error) { return w.remember(r) })
}

func (w *writer) remember(r Request) (*Outcome, error) {
	r, err := r.tidied(w.rules.Limits.NoteBytes)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(w.noIndex(), w.screen(r)); err != nil {
		return nil, err
	}
	topic, err := w.topicPath(r.Topic)
	if err != nil {
		return nil, err
	}
	old, err := w.namedBy(r)
	if err != nil {
		return nil, err
	}
	given := state(notes.Entry{Meta: notes.Meta{Scope: cmp.Or(r.Scope, old.Scope, notes.Workspace)}, Text: r.Text})
	near, err := w.near(given)
	if err != nil {
		return nil, err
	}
	twins, holdsAgain := w.twinsOf(given, near), false
	if old.ID == "" && !r.New {
		if i := w.standsFor(r, topic, twins); i >= 0 {
			old = twins[i].entry.Entry
			if twins[i].relation == overlap.Same {
				r.Text, holdsAgain = old.Text, len(w.outdating(twins[i].entry, near)) > 0
			}
		}
	}
	if holdsAgain && !w.isStanding(old) { // that line cannot take a new date
		old = notes.Entry{}
	}

	e := w.compose(r, old)
	if holdsAgain {
		e.Time = w.now
	}
	asked := r.Supersedes != "" || r.Key != ""
	if topic != "" && (old.ID == "" || asked || old.Marked && !old.Stays && w.isGeneral(old.Path)) {
		e.Path = topic
	}
	if e.Path == old.Path && e.Text == old.Text && (e.Meta == old.Meta || !asked && !w.isStanding(old) && !old.Marked) {
		e = old
	}
	outcome := &Outcome{Similar: similarTo(e, old, twins)}
	e.Distinct = e.Distinct || r.New && len(outcome.Similar) > 0
	if e.Text != old.Text || holdsAgain {
		e.After = w.link(state(e), old, outcome.Similar, near)
	}
	return outcome, w.save(e, old, r.When, outcome)
}

// similarTo returns the closest twins that stay beside e, which takes the place of old.
func similarTo(e, old notes.Entry, twins []Twin) []Twin {
	const most = 5
	similar := slices.DeleteFunc(twins, func(t Twin) bool {
		replaced := t.ID == old.ID || old.Form == notes.File && t.Path == old.Path
		return replaced || e.Key != "" && t.entry.Key != ""
	})
	return similar[:min(len(similar), most)]
}

// namedBy returns the entry that r names by id or key, or the zero Entry.
func (w *writer) namedBy(r Request) (notes.Entry, error) {
	if r.Supersedes != "" {
		return w.Find(r.Supersedes, "")
	}
	if r.Key == "" {
		return notes.Entry{}, nil
	}
	found, err := w.named(r.Key, r.Scope)
	for _, e := range found {
		if e.Key == r.Key && (e.Scope != notes.Session || r.Scope == notes.Session) {
			return e, err
		}
	}
	return notes.Entry{}, err
}

// compose lays r over the entry that it updates, which is zero for an add.
func (w *writer) compose(r Request, old notes.Entry) notes.Entry {
	e := old
	e.Text, e.Key = r.Text, cmp.Or(r.Key, old.Key)
	e.Kind, e.Scope = cmp.Or(r.Kind, old.Kind, notes.Fact), cmp.Or(r.Scope, old.Scope, notes.Workspace)
	e.Quoted = r.Quoted || old.Quoted && e.Text == old.Text
	if r.Source != "" {
		e.Source = w.Sources.Portable(r.Source)
	}
	if r.Source != "" || e.Text != old.Text {
		e.SourceDigest = w.Sources.Digest(e.Source)
	}
	if r.Expires != "" || old.Expired(w.now) {
		e.Expires, _ = r.expiry(w.now) // tidied has checked it
	}
	return e
}

// save writes e in the place of old, and commits.
func (w *writer) save(e, old notes.Entry, when string, outcome *Outcome) (err error) {
	if e, err = w.draftVersion(e, old, when, outcome); err != nil {
		return err
	}
	verb := verbOf(outcome.Action)
	if outcome.Action == Noop && len(w.draft.Paths()) == 0 {
		outcome.Ref = w.Ref(e)
		return nil
	} else if outcome.Action == Noop {
		outcome.Action, verb = Update, "Point to"
	}
	if e, err = w.readBack(e); err != nil {
		return err
	}
	if outcome.Warning == "" && e.Path != old.Path {
		if outcome.Warning, err = w.sightWarning(e); err != nil {
			return err
		}
	}
	outcome.Ref = w.Ref(e)
	subject, trailers := w.message(verb, e, outcome.Text)
	outcome.Backup, err = w.commit(subject, []notes.Entry{e}, trailers...)
	return err
}

// draftVersion puts e in the place of old, which is zero if there is none, and keeps the index in step.
func (w *writer) draftVersion(e, old notes.Entry, when string, outcome *Outcome) (_ notes.Entry, err error) {
	switch {
	case old.ID == "":
		outcome.Action, e.ID = Add, cmp.Or(e.ID, notes.NewID())
	case e.Meta == old.Meta && e.Text == old.Text && e.Path == old.Path:
		outcome.Action = Noop
	default:
		replaced := w.Ref(old)
		if old.Form == notes.File { // the frontmatter stays
			replaced.Text = w.Redact(w.corpus.Read(old.Path).Body())
		}
		outcome.Action, outcome.Replaced = Update, &replaced
		e.Stays = old.Stays || !old.Marked
	}
	if outcome.Action != Noop {
		e.Device, e.Time = w.device, w.timeAfter(e, old)
		if e.Path, err = w.place(e, old); err != nil {
			return e, err
		}
	}
	if outcome.Action == Add || e.Path != old.Path || when != "" {
		if err := w.pointTo(e.Path, when); err != nil {
			return e, err
		}
	}
	if len(w.draft.Paths()) > 0 {
		if outcome.Moved, err = w.makeRoom(e.ID); err != nil {
			return e, err
		}
		outcome.Warning = w.overflowWarning()
	}
	return e, nil
}

// timeAfter is the time for e's next version, which has to come after the last even if another device's clock runs ahead.
func (w *writer) timeAfter(e, old notes.Entry) time.Time {
	next := w.now
	for _, last := range []time.Time{old.Time, notes.ForgottenAt(w.Memory.Root, e.ID)} {
		if !next.After(last) {
			next = last.Truncate(time.Millisecond).Add(time.Millisecond)
		}
	}
	return next
}
