package track

import (
	"slices"
	"sync"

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
	Request     Request

	watches func(fn sym.Name) bool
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
	Watch func(fn sym.Name) bool
	// Observe, if it is set, attaches one more tracker, whose result it keeps for itself.
	Observe func(*interp.Observer)
}

// Run traces a function.
func Run(engine *interp.Engine, req Request) *Trace {
	tracer := trace.New(engine, req.Request)
	t := &Trace{Request: req, Slugs: handle.Slugs{}, watches: req.Watch}
	for i, root := range tracer.Roots() {
		t.Slugs[root] = req.Slugs[i]
	}
	return t.run(tracer, false)
}

// Probe runs a function or method that was found in one of the trace's values, as
// a trace of its own. The calls that picks selects are listed, and followed. The
// result is nil if tracer is.
func (t *Trace) Probe(tracer *trace.Tracer, picks func(sym.Name) bool) *Trace {
	if tracer == nil {
		return nil
	}
	probe := &Trace{Request: t.Request, Slugs: t.Slugs, Watched: new(watch.Calls), watches: picks}
	probe.Cases, probe.Reads = watch.TrackCases(tracer.Observer()), watch.TrackReads(tracer.Observer())
	return probe.run(tracer, true)
}

func (t *Trace) run(tracer *trace.Tracer, isProbe bool) *Trace {
	o, policy := tracer.Observer(), t.policy(isProbe)
	t.attach(o)
	if t.Bridges = new(bridges.Result); t.Request.Bridge {
		t.Bridges = bridges.Search(&policy, o, t.Usage, t.Defaults, t.Request.IsBridge)
	}
	t.Trace = tracer.Trace(policy)
	return t
}

// attachBackwards is set by the test which shows that the order of the trackers does not matter.
var attachBackwards bool

// attach makes the trackers listen. Their order is free, except that one which is given the
// result of another comes after that one.
func (t *Trace) attach(o *interp.Observer) {
	req := t.Request
	used := sync.OnceValue(func() *usage.Result { return usage.Track(o) })
	caused := sync.OnceValue(func() *effects.Result { return effects.Track(o) })
	asserted := sync.OnceValue(func() *forms.Result { return forms.Track(o) })
	told := sync.OnceValue(func() *notices.Result { return notices.Track(o, asserted()) })
	trackers := []func(){
		func() { t.Calls = calls.Track(o) },
		func() { t.Usage = used() },
		func() { t.Effects = caused() },
		func() { t.Writes = writes.Track(o) },
		func() {
			if !req.SkipsCredentials {
				read := inputs.Track(o, req.Names)
				t.Inputs, t.Credentials = read.Result, credentials.Track(o, caused(), read, req.Names, req.IsSecretSource)
			}
		},
		func() { t.Forms = asserted() },
		func() { t.Notices = told() },
		func() { t.Defaults = defaults.Track(o, used(), told()) },
		func() { t.Keywords = keywords.Track(o, used(), asserted(), told()) },
		func() { t.Fallbacks = fallbacks.Track(o, asserted(), told()) },
		func() { t.HostFit = hostfit.Track(o, asserted()) },
	}
	if !req.Bridge {
		trackers = append(trackers, func() { t.Overrides = overrides.Track(o) })
	}
	if t.watches != nil {
		trackers = append(trackers, func() { t.Watched = watch.TrackCalls(o, t.watches) })
	}
	if req.Observe != nil {
		trackers = append(trackers, func() { req.Observe(o) })
	}
	if attachBackwards {
		slices.Reverse(trackers)
	}
	for _, attach := range trackers {
		attach()
	}
}
