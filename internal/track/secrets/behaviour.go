package secrets

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/known"
)

// This file judges an input that is run and not read: a function, an interface, or the
// transport of a client. The code that set-up puts there counts as the adapter's own.

// behaviour returns the secrets that a call of an input handles, and whether all the code
// that it runs is in sight.
func (f *Finder) behaviour(input *pointsto.Cell, call *pointsto.Call) (leaks []Leak, evident bool) {
	f.graph.Solve()
	r := run{Finder: f, entered: map[*pointsto.Frame]bool{}, evident: len(input.Targets) > 0}
	r.call(call)
	leaks = f.search(client, r.handled...).leaks()
	for _, c := range r.calls {
		for _, s := range (&search{Finder: f}).sourcesOf(&pointsto.Cell{Call: c}) {
			// A call such as SetBasicAuth adds nothing once the secret that it is given has been found.
			if !slices.ContainsFunc(leaks, Leak.isCertain) && c.Frame != nil {
				leaks = append(leaks, Leak{Secret: s.secret, Certain: s.certain, Steps: []Step{{pathTo(c.Place), "uses " + s.secret}}})
			}
		}
	}
	// The way to the adapter ends where the code is put in the input.
	if edges := settingEdges(input); len(edges) > 0 {
		for i := range leaks {
			leaks[i].Steps = append(leaks[i].Steps, Step{pathTo(edges[0].Place), "supplies the code that uses it"})
		}
	}
	return leaks, r.evident
}

// A run is all that one call leads to.
type run struct {
	*Finder
	entered map[*pointsto.Frame]bool
	handled []*pointsto.Cell // the text in its frames, and what it hands to libraries
	calls   []*pointsto.Call // of functions that are not entered
	evident bool
}

func (r *run) call(c *pointsto.Call) {
	r.evident = r.evident && !c.Blind
	if c.Callee != "" {
		r.calls, r.handled = append(r.calls, c), append(r.handled, c.Args...)
		r.evident = r.evident && r.isAccountedFor(c)
	}
	for _, inner := range c.Inner {
		r.call(inner)
	}
	for _, frame := range c.Frames {
		if !r.entered[frame] {
			r.entered[frame], r.handled = true, append(r.handled, frame.Texts()...)
			for _, inner := range frame.Calls {
				r.call(inner)
			}
		}
	}
}

// isAccountedFor reports whether it is known that a call which is not entered uses no
// credential beyond those that the search finds.
func (r *run) isAccountedFor(c *pointsto.Call) bool {
	api, listed := known.Lookup(c.Callee)
	switch {
	case !listed && !known.InStandardLibrary(c.Callee.Package()):
		summary := r.program.Summary(c.Callee)
		return summary == nil && c.IsInvoke() || summary != nil && summary.Opaque == "" && !slices.ContainsFunc(summary.Effects, touchesCredentials)
	case api.Role == known.Escapes:
		return false
	case api.Effect == known.Network && c.Callee.Receiver() != "":
		return !r.search(client, c.Arg(0)).metOutside
	}
	// An adapter may read no variable at all, so even a harmless one needs a closer look.
	return !slices.ContainsFunc(r.effectsOf(c), func(e known.Effect) bool {
		return e.Class == known.Environment && !r.AllowsEnv(e.Detail)
	})
}

func touchesCredentials(e known.Effect) bool {
	return e.Class <= known.Authentication && !known.IsMinor(e)
}
