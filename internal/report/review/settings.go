package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Looser reports whether the module's settings may hide a finding that those of
// the base would show. A baseline cannot, as findings are compared without it.
func (m Module) Looser() bool {
	return slices.ContainsFunc(config.Compare(m.Base.Config, m.Head.Config), func(c config.Change) bool {
		return len(c.Loosens) > 0 && c.Key != "baseline"
	})
}

// raises reports whether the change has the module's baseline waive more findings like o.
func (m Module) raises(o occurrence) bool {
	return m.Head.Baseline.Allows(o.Analyzer, o.adapter, o.subject) > m.Base.Baseline.Allows(o.Analyzer, o.adapter, o.subject)
}

// migrateBaselines lets baselines of different versions be compared. Both are matched
// with the base's findings, so that one which is not edited has no differences.
func (c *comparison) migrateBaselines() {
	c.Modules = slices.Clone(c.Modules)
	for i := range c.Modules {
		for _, known := range []*baseline.File{&c.Modules[i].Base.Baseline, &c.Modules[i].Head.Baseline} {
			*known = *known.Migrate(c.Base)
		}
	}
}

func (c *comparison) compareSettings() {
	if c.BrokenSettings != "" {
		reason := strings.Join(strings.Fields(c.BrokenSettings), " ")
		c.add(Change{Kind: Setting, Subject: "settings", Text: "are accepted in place of the base's, which fail: " + reason})
	}
	for _, m := range c.Modules {
		before, after := m.Base.Config, m.Head.Config
		if before.Baseline != "" {
			before.Baseline = c.shown(c.inHead(before.Baseline))
		}
		if after.Baseline != "" {
			after.Baseline = c.shown(after.Baseline)
		}
		for _, edit := range config.Compare(before, after) {
			c.setting(m, edit)
		}
		c.entries(m.Head.Baseline, m.Base.Baseline, "is added to the baseline")
		c.entries(m.Base.Baseline, m.Head.Baseline, "is removed from the baseline")
	}
	c.minimum()
}

func (c *comparison) setting(m Module, edit config.Change) {
	change := Change{Kind: Setting, Subject: edit.Key + ": " + edit.Value, Text: "is removed"}
	if change.File = cmp.Or(m.Head.File, c.inHead(m.Base.File)); edit.Added {
		change.Text = "is added"
	}
	// A baseline waives nothing that is locked, and lifting the lock is an edit of its own.
	if locked := listset.Intersect(m.Base.Config.Locked, edit.Loosens); len(locked) > 0 && edit.Key != "baseline" {
		change.Text += ", which loosens " + strings.Join(locked, ", ")
		if change.Blocks = !c.Accepted; c.Accepted {
			change.Text += "; accepted"
		}
	} else if len(edit.Loosens) > 0 {
		change.Text += ", which lets more through"
	}
	c.add(change)
}

// entries tells of those that waive more than the other baseline does.
func (c *comparison) entries(known, others baseline.File, text string) {
	for _, e := range known.Entries {
		other := others.Allows(e.Analyzer, e.Adapter, e.Subject)
		change := Change{Kind: Baseline, Analyzer: e.Analyzer, Function: e.Adapter}
		if change.Text = fmt.Sprintf("%s, for %s about %s", text, e.Analyzer, e.Subject); e.Adapter == "" {
			change.Subject, change.Text = e.Subject, text+", for "+e.Analyzer
		}
		if other > 0 {
			change.Text += fmt.Sprintf(" (%d of %d)", e.Count-other, e.Count)
		}
		if e.Count > other {
			c.add(change)
		}
	}
}

// minimum blocks a change that falls short of min-adapters, unless the base fell
// short by as much.
func (c *comparison) minimum() {
	block := func(s result.Shortfall) {
		c.add(Change{
			Position: result.Position{File: s.File}, Kind: Adapter, Blocks: true,
			Subject: fmt.Sprint("min-adapters: ", s.Want), Text: fmt.Sprintf("is not met, as the count is %d", s.Found),
		})
	}
	m := c.Modules[0]
	want := m.Head.Config.MinAdapters
	if !c.Accepted {
		want = max(want, m.Base.Config.MinAdapters)
	}
	had, has := c.Base.Count(result.KindAdapter), c.Head.Count(result.KindAdapter)
	if want-has > max(m.Base.Config.MinAdapters-had, 0) {
		block(result.Shortfall{File: cmp.Or(m.Head.File, c.inHead(m.Base.File)), Found: has, Want: want})
	}
	for _, s := range c.Shortfalls {
		block(s)
	}
}
