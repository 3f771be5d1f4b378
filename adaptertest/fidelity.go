package adaptertest

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

// A fate is what became of a constraint.
type fate string

const (
	kept       fate = "kept"
	degraded   fate = "degraded"
	refused    fate = "refused"
	lost       fate = "LOST"
	panicked   fate = "PANIC"
	undeclared fate = "n/a" // the handle has no place for it
)

func (k *kit[H, A, D]) effectsFidelity(r *report) error {
	table := newTable("handle")
	table.add("mutates", k.effectFate(r, "mutates", effectsTrial("auto"), plainTrial(), "mutat", "effect"))
	for _, class := range approvals {
		table.add("approval "+class, k.effectFate(r, "approval", effectsTrial(class), effectsTrial("auto"), "approv", "confirm"))
	}
	return table.finish(r)
}

// effectFate judges a constraint for which hosts have no common form. It is
// kept if it makes any difference that the host can see. A degradation names it
// if its field contains one of the stems.
func (k *kit[H, A, D]) effectFate(r *report, field string, t, control trial, stems ...string) fate {
	return k.fateOf(r, t, control, func(p projection[A]) (fate, error) {
		for _, d := range p.degradations {
			if slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(strings.ToLower(d.Field), stem) }) {
				return degraded, nil
			}
		}
		if _, err := k.try(control); err != nil {
			return kept, nil // it makes the difference between a refusal and an artifact
		}
		if paths, err := contrast(k.observer(control), k.observer(t)); err != nil || len(paths) > 0 {
			return kept, err
		}
		hint := ""
		if k.hooks.Call == nil {
			hint = " (set Adapter.Call if it takes effect in a call)"
		}
		r.fail(field, "%s is silently lost: the artifact is the same without it%s; %s\n%v", field, hint, fidelityRemedy(field), t)
		return lost, nil
	})
}

func fidelityRemedy(field string) string {
	return fmt.Sprintf("project it, return a Degradation for %q, or fail with an error", field)
}

// fateOf projects t, which is control plus one constraint, and has judge look
// at the result if there is one.
func (k *kit[H, A, D]) fateOf(r *report, t, control trial, judge func(projection[A]) (fate, error)) fate {
	h, err := k.handle(t)
	if r.failIfPanic(err) {
		return panicked
	}
	if err != nil || k.isSameHandle(t, control) {
		return undeclared // it was lost before the adapter saw it
	}

	p, err := k.project(t, h)
	if r.failIfPanic(err) {
		return panicked
	}
	if err != nil {
		return refused
	}
	for _, d := range p.degradations {
		if d.Field == "" || d.Reason == "" || d.Handle == "" {
			r.fail("incomplete", "the degradation %+v is incomplete; set its Field, Reason and Handle\n%v", d, t)
		}
	}

	f, err := judge(p)
	if r.failIfPanic(err) {
		return panicked
	}
	if err != nil {
		r.fail(err.Error(), "%v", withTrial(err, t))
		return lost
	}
	return f
}

// isSameHandle reports whether the two definitions give equal handles.
func (k *kit[H, A, D]) isSameHandle(t, control trial) bool {
	with, err1 := k.handle(t)
	without, err2 := k.handle(control)
	return err1 == nil && err2 == nil && snapshot.Differences(snapshot.Take(with, nil), snapshot.Take(without, nil)) == nil
}

// A table holds the fate of each constraint at each place.
type table struct {
	text  string // with a tab before each cell
	count map[fate]int
}

func newTable(columns ...string) *table {
	return &table{"constraint\t" + strings.Join(columns, "\t"), map[fate]int{}}
}

func (t *table) add(constraint string, fates ...fate) {
	t.text += "\n" + constraint
	for _, f := range fates {
		t.text += "\t" + string(f)
		t.count[f]++
	}
}

// finish logs the table, or skips the check if nothing was put to the test.
func (t *table) finish(r *report) error {
	if delete(t.count, undeclared); len(t.count) == 0 {
		return skip("the handle declares none of these constraints")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d kept, %d degraded, %d refused, %d silently lost\n", t.count[kept], t.count[degraded], t.count[refused], t.count[lost])
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, t.text)
	err := w.Flush()
	r.log = text.String()
	return err
}
