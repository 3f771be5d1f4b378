// Package effects tracks the uses of the world outside the program, and what comes
// of their results.
package effects

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An Effect is one use of the network, a file, the environment or the like, in one calling context.
type Effect struct {
	known.Effect
	Path site.Path
	site.Mode
	// Summarised is set if it is known only from a summary.
	Summarised bool
	// Flows is set if its result goes anywhere but to logs, resolvers and
	// tests, and Decides if a branch depends on it.
	Flows, Decides bool
	Awaited        bool // for a goroutine
}

func (e *Effect) String() string {
	return strings.Join(strings.Fields(e.Class.String()+" "+e.API.Short()+" "+strings.ReplaceAll(e.Detail, sym.Hole, "*")), " ")
}

// A Result is what the tracker saw.
type Result struct {
	// All lists the effects in the order in which they were first met.
	All []*Effect
	// Labels is on what comes of an effect, and on a path that has started a goroutine.
	Labels *memory.Family[*Effect]

	index map[key]*Effect
}

type key struct {
	at     *site.Site
	class  known.EffectClass
	api    sym.Name
	detail string
}

// Record records an effect of the code at a site. Other trackers add theirs by it.
func (r *Result) Record(at *site.Site, e known.Effect) *Effect {
	e.FirstParty = at.FirstParty()
	return r.record(at, e, false)
}

func (r *Result) record(at *site.Site, e known.Effect, summarised bool) *Effect {
	k := key{at, e.Class, e.API, e.Detail}
	if r.index[k] == nil {
		effect := &Effect{Effect: e, Path: at.Path(), Mode: at.Mode, Summarised: summarised}
		if e.Later && effect.Phase == site.Construction {
			effect.Phase = site.Later
		}
		r.index[k], r.All = effect, append(r.All, effect)
	}
	return r.index[k]
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	r := &Result{Labels: memory.NewFamily[*Effect](t.Mem.Labeler, "of", 0), index: map[key]*Effect{}}
	t.Library.Listen(r.libraryCall)
	t.Call.Listen(r.summary)
	t.Write.Listen(func(w interp.Write) {
		if w.Variable != "" {
			r.Record(w.At, known.Effect{Class: known.Globals, Detail: w.Variable})
		}
	})
	trackGoroutines(t, r)
	t.Test.Listen(func(e interp.Test) {
		for effect := range r.Labels.In(e.Cond.LabelsOrNil()) {
			effect.Decides = effect.Decides || e.Branch.Flags&code.OnlyLogs == 0
		}
	})
	t.Escape.Listen(func(e *interp.Escape) {
		for _, v := range e.Reached {
			for effect := range r.Labels.In(v.Labels) {
				effect.Flows = effect.Flows || !e.Sink.Tells()
			}
		}
	})
	trackVariables(t, r)
	return r
}

func (r *Result) libraryCall(c *interp.LibraryCall) {
	if c.API.Detail == known.HeaderName {
		return // a header is only an effect if it is a credential, which has a tracker of its own
	}
	for _, class := range c.Effects {
		c.Label(r.Labels.Label(r.Record(c.At, known.Effect{Class: class, API: c.Name})))
	}
	ofDetails := known.API{Detail: c.API.Detail}.Effects(c.Name, c.Details)
	for _, e := range append(ofDetails, known.EffectsOfOpening(c.Name, c.Paths...)...) {
		c.Label(r.Labels.Label(r.Record(c.At, e)))
	}
}

func (r *Result) summary(e *interp.Invocation) {
	if e.How != interp.Summarised {
		return
	}
	for _, effect := range e.Func.Summary.Effects {
		effect.Via = append([]sym.Name{e.Name}, effect.Via...)
		details := []string{effect.Detail}
		if effect.Class == known.Environment && effect.Detail == sym.Hole {
			// A getenv with a default, or with a type: the name is the caller's.
			if names := variableNames(e.Args); names != nil {
				details, effect.FirstParty = names, e.At.FirstParty()
			}
		}
		for _, effect.Detail = range details {
			recorded := r.record(e.At, effect, true)
			recorded.Logging = recorded.Logging || e.Logger
		}
	}
}

// variableNames returns the constants of the first argument that is spelt like an
// environment variable.
func variableNames(args []*memory.Value) []string {
	for _, arg := range args {
		names, _ := arg.Constants()
		if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !known.IsVariableName(name) }) {
			return names
		}
	}
	return nil
}
