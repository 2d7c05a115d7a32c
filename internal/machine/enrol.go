package machine

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/setup"
)

// Options are what init and join are told.
type Options struct {
	URL, Bot      string // "" keeps the device's
	With, Without []string
	DryRun        bool
	// These are join's.
	Merge, Replace, Yes bool
}

// A Report is what a command did to each memory, and which ones it did not concern.
type Report[T any] struct {
	Outcomes []Outcome[T]
	Others
}

// Init enrols every memory on this device that has notes. It needs no network, and sends nothing.
func (d *Device) Init(o Options) (report Report[setup.Result], err error) {
	err = d.reconsider(o, func() error {
		found, err := d.leaveOut(o.Without, d.discover())
		if err != nil {
			return err
		}
		if global := harness.GlobalSite(); !d.has(d.identify(global).Folder) && !d.leavesOut(d.identify(global)) {
			found = append(found, candidate{Member: d.identify(global), site: global})
		}
		chosen := unhindered(found)
		for _, m := range d.Members() {
			chosen = append(chosen, candidate{Member: m})
		}
		slices.SortStableFunc(chosen, candidate.compare)
		report.Outcomes = outerFirst(runtime.GOMAXPROCS(0), chosen, func(c candidate) Outcome[setup.Result] {
			m := c.Member
			if gone := m.Gone(); o.DryRun || m.OwnRemote || gone != nil && d.has(m.Folder) {
				return Outcome[setup.Result]{Member: m}
			}
			done, err := setup.Init(d.setupFor(m, o.Bot))
			return Outcome[setup.Result]{m, done, err}
		})
		for _, outcome := range report.Outcomes {
			if outcome.Err == nil {
				d.add(outcome.Member)
			}
		}
		report.Others = d.others(slices.DeleteFunc(found, func(c candidate) bool { return c.obstacle == "" }), nil)
		return nil
	})
	return report, err
}

// reconsider applies the options to the list, and runs work. The list stays as it was if work fails, or in a dry run.
func (d *Device) reconsider(o Options, work func() error) error {
	apply := func() error {
		url, err := d.anchor(o.URL)
		if err != nil {
			return err
		}
		switch {
		case d.only == nil && o.URL != "":
			d.Harnesses = nil
		case d.only != nil && (!d.IsEnrolled() || len(d.Harnesses) > 0 && !slices.Contains(d.Harnesses, d.only.Name)):
			d.Harnesses = append(d.Harnesses, d.only.Name)
		}
		if !remote.Same(d.Remote, url) {
			d.OnRemote = nil
		}
		d.Remote, d.Bot = url, cmp.Or(o.Bot, d.Bot)
		if err := d.letIn(o.With); err != nil {
			return err
		}
		d.dropFreed()
		return work()
	}
	if o.DryRun {
		return apply()
	}
	return d.change(func() error {
		err := apply()
		if err != nil {
			return cmp.Or(d.load(), err)
		}
		return nil
	})
}

// dropFreed lets a memory be found anew once the owner has taken its own remote away.
func (d *Device) dropFreed() {
	d.Memories = slices.DeleteFunc(d.Memories, func(m Member) bool {
		if !m.OwnRemote || !serves(m, d.only) {
			return false
		}
		m.OwnRemote = false
		return !d.inspect(harness.Site{Folder: m.Folder}, m).OwnRemote
	})
}

// setupFor gives the device's bot only to a memory that is new to the list, unless the owner has just named one.
func (d *Device) setupFor(m Member, bot string) setup.Setup {
	s := setup.Setup{Dir: m.Folder, DirGiven: true, URL: d.Remote, Branch: m.branch(), Bot: bot}
	if !d.has(m.Folder) {
		s.Bot = cmp.Or(bot, d.Bot)
	}
	if m.Harness != harness.Common().Name {
		s.Harness = m.Harness
	}
	return s
}
