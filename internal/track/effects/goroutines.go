package effects

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
)

// goroutines finds out which goroutines are awaited: those whose starter waits on the last
// channel or wait group that they signal. This one is not, since it blocks after its signal:
//
//	go func() { close(ready); <-stop }()
//	<-ready
type goroutines struct {
	*Result
	// signalled is on a path that has signalled, and has not blocked since.
	signalled *memory.Family[signal]
	last      map[*Effect][]identity
}

type signal struct {
	at *site.Site
	on identity
}

// An identity tells channels and wait groups apart, whichever round of a loop made them.
type identity struct {
	made   *site.Site
	origin *origin.Origin
}

func identitiesOf(v *memory.Value) (all []identity) {
	for _, a := range v.AltsOrNil() {
		switch {
		case a.IsInput():
			all = append(all, identity{origin: a.Origin})
		case a.IsRef():
			all = append(all, identity{a.Object.Site, a.Object.Origin})
		}
	}
	return all
}

func trackGoroutines(t *interp.Observer, r *Result) {
	g := &goroutines{r, memory.NewFamily[signal](t.Mem.Labeler, "signalled", 0), map[*Effect][]identity{}}
	t.Sync.Listen(func(s interp.Sync) {
		switch s.Op {
		case interp.Spawns:
			g.spawn(s.Moment)
		case interp.Waits:
			g.wait(s)
		case interp.Signals:
			for _, on := range identitiesOf(s.On) {
				s.State.Label(g.signalled.Label(signal{s.At, on}))
			}
		}
	})
	t.Library.Listen(func(c *interp.LibraryCall) {
		if c.Name == "time:Sleep" {
			c.State.Labels = g.signalled.Without(c.State.Labels)
		}
	})
}

func (g *goroutines) spawn(p interp.Moment) {
	started := g.Record(p.At, known.Effect{Class: known.Goroutines})
	p.State.Labels = g.signalled.Remove(p.State.Labels, func(s signal) bool {
		if s.at.Within(p.At) {
			g.last[started] = listset.Add(g.last[started], s.on)
		}
		return s.at.Within(p.At)
	})
	p.State.Label(g.Labels.Label(started))
}

func (g *goroutines) wait(s interp.Sync) {
	waitedOn := identitiesOf(s.On)
	for started := range g.Labels.In(s.State.Labels) {
		started.Awaited = started.Awaited || len(listset.Intersect(g.last[started], waitedOn)) > 0
	}
	// Taking from a channel of its own that has been sent to, such as a semaphore, is brief.
	if !s.On.All(memory.Alt.IsRef) || s.Mem.AnyElement(s.State.Heap, s.On) == nil {
		s.State.Labels = g.signalled.Without(s.State.Labels)
	}
}
