// Package track traces a function with every tracker listening.
//
// A tracker is a package below this one. It has one concern, listens to the events
// of the interpreter that bear on it, and leaves a Result for the rules to judge.
// To add one, give it a field in [Trace] and a line in attach.
package track

import (
	"cmp"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/calls"
	"github.com/adaptlint/adaptlint/internal/track/credentials"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/effects"
	"github.com/adaptlint/adaptlint/internal/track/fallbacks"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/hostfit"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/overrides"
	"github.com/adaptlint/adaptlint/internal/track/usage"
	"github.com/adaptlint/adaptlint/internal/track/watch"
	"github.com/adaptlint/adaptlint/internal/track/writes"
)

// A Trace is what running one function showed.
type Trace struct {
	*trace.Trace
	Slugs       handle.Slugs
	Calls       *calls.Result
	Usage       *usage.Result
	Effects     *effects.Result
	Writes      *writes.Result
	Credentials *credentials.Result // nil if the request skips them
	Inputs      *inputs.Result      // likewise
	Notices     *notices.Result
	Defaults    *defaults.Result
	Forms       *forms.Result
	Keywords    *keywords.Result
	HostFit     *hostfit.Result
	Fallbacks   *fallbacks.Result
	Overrides   *overrides.Result // nil for a bridge
	Bridges     *bridges.Result   // empty for any other function
	Watched     *watch.Calls      // nil unless the request watches
	Cases       *watch.Cases      // nil but for a probe
	Reads       *watch.Reads      // likewise
	Journal     *trace.Journal    // nil unless the request asks for one
	Request     Request
}

// A Request says what to trace.
type Request struct {
	interp.Request
	// Slugs names, for each parameter that holds handles, the member that identifies one.
	Slugs map[int]string
	// Bridge takes every tool-shaped value from outside for a handle. IsBridge then
	// picks the callees that answer for themselves.
	Bridge   bool
	IsBridge func(fn sym.Name) bool
	// SkipsCredentials spares the work on them. Otherwise Names knows their names, and
	// IsSecretSource picks the team's own secret sources.
	SkipsCredentials bool
	Names            known.Namer
	IsSecretSource   func(fn sym.Name) bool
	// Watch picks the calls to list in [Trace.Watched].
	Watch   func(fn sym.Name) bool
	Journal bool
}

// The budgets of a request that names none.
const (
	adapterSteps = 8_000_000
	// Most of the functions that are tried are no bridges. One that reads a schema gets
	// twice as many.
	bridgeSteps = 2_000_000
)

// Run traces a function.
func Run(engine *interp.Engine, req Request) *Trace {
	if req.Bridge {
		req.Steps = cmp.Or(req.Steps, bridgeSteps)
	}
	req.Steps = cmp.Or(req.Steps, adapterSteps)
	tracer := trace.New(engine, req.Request)
	t := &Trace{Request: req, Slugs: handle.Slugs{}}
	for i, root := range tracer.Roots {
		t.Slugs[root] = req.Slugs[i]
	}
	t.attach(tracer)
	if req.Watch != nil {
		t.Watched = watch.TrackCalls(tracer, req.Watch, true)
	}
	return t.run(tracer)
}

// Probe runs a function or method that was found in one of the trace's values, as
// a trace of its own. The calls that picks selects are listed, and followed. The
// result is nil if tracer is.
func (t *Trace) Probe(tracer *trace.Tracer, picks func(sym.Name) bool) *Trace {
	if tracer == nil {
		return nil
	}
	probe := &Trace{Request: t.Request, Slugs: t.Slugs, Watched: new(watch.Calls)}
	probe.attach(tracer)
	probe.Cases, probe.Reads = watch.TrackCases(tracer), watch.TrackReads(tracer)
	if picks != nil {
		probe.Watched = watch.TrackCalls(tracer, picks, false)
	}
	return probe.run(tracer)
}

// attach makes the trackers listen. One that builds on another comes after it.
func (t *Trace) attach(tracer *trace.Tracer) {
	req := t.Request
	handle.Track(tracer, t.Slugs)
	t.Calls = calls.Track(tracer)
	t.Usage = usage.Track(tracer)
	t.Effects = effects.Track(tracer)
	t.Writes = writes.Track(tracer)
	if !req.SkipsCredentials {
		read := inputs.Track(tracer, req.Names)
		t.Inputs, t.Credentials = read.Result, credentials.Track(tracer, t.Effects, read, req.Names, req.IsSecretSource)
	}
	t.Forms = forms.Track(tracer)
	t.Notices = notices.Track(tracer, t.Forms)
	t.Defaults = defaults.Track(tracer, t.Usage, t.Notices)
	t.Keywords = keywords.Track(tracer, t.Usage, t.Forms, t.Notices)
	t.Fallbacks = fallbacks.Track(tracer, t.Forms, t.Notices)
	if req.Bridge {
		t.Bridges = bridges.Track(tracer, t.Usage, t.Defaults, req.IsBridge)
	} else {
		t.Bridges, t.Overrides = new(bridges.Result), overrides.Track(tracer)
	}
	t.HostFit = hostfit.Track(tracer, t.Forms)
	if req.Journal {
		t.Journal = trace.KeepJournal(tracer)
	}
}

func (t *Trace) run(tracer *trace.Tracer) *Trace {
	t.Trace = tracer.Run()
	t.Defaults.Close()
	return t
}
