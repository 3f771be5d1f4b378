package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A goroutine is a go statement in one calling context.
//
// It is run at once, like a call. It is run again wherever its starter waits, and at
// the end, because only then has everything been sent to it.
type goroutine struct {
	frame *Frame
	instr *code.Instr
	at    *site.Site
	// operands holds them in the heap, on the paths that have started it.
	operands *memory.Object

	receives bool        // it takes from a channel
	rerun    bool        // it has been run again
	blocked  memory.Heap // joined over the places where it receives
}

// goroutines keeps those of one trace.
type goroutines struct {
	all     []*goroutine
	running *goroutine // the innermost
}

// spawn runs a go statement.
func (fr *Frame) spawn(st *State, in *code.Instr, operands []*memory.Value) {
	p, table := fr.point(st, in), &fr.goroutines
	i := slices.IndexFunc(table.all, func(g *goroutine) bool { return g.at == p.At })
	if i < 0 {
		i = len(table.all)
		table.all = append(table.all, &goroutine{frame: fr, instr: in, at: p.At, operands: fr.Mem.SummaryAt(p.At.Variant(site.Goroutine, 0))})
	}
	g := table.all[i]
	p.keep(g.operands, memory.Tuple(operands))
	for i, out := range g.run(st.Env, p.At, operands) {
		if i == 0 {
			st.Env = out.Env
		} else {
			st.absorb(fr.Mem, &out.Env)
		}
	}
	fr.events.Sync.Emit(Sync{p.moment(), Spawns, nil})
}

// run runs the goroutine. One that never ends still leaves what it has done by the
// time that it blocks.
func (g *goroutine) run(env Env, at *site.Site, operands []*memory.Value) []Outcome {
	table := &g.frame.goroutines
	outer := table.running
	table.running, g.blocked = g, nil
	defer func() { table.running = outer }()
	outcomes := g.frame.dispatch(&State{Env: env}, at, g.instr, operands)
	if len(outcomes) == 0 && g.blocked != nil {
		env.Heap, _ = g.frame.Mem.JoinHeaps(env.Heap, g.blocked)
		return []Outcome{{Env: env}}
	}
	return outcomes
}

// catchUp runs again the goroutines that the path has started, until none has
// anything new to pass to another.
func (p Point) catchUp() {
	if p.goroutines.running != nil || len(p.goroutines.all) == 0 {
		return
	}
	p.fixedPoint(func() (changed bool) {
		for _, g := range p.goroutines.all {
			if tuple := p.State.Heap.Get(g.operands); tuple != nil && (g.receives || !g.rerun) {
				g.rerun = true
				changed = p.rerun(g, p.Mem.Untuple(tuple, len(g.instr.Args))) || changed
			}
		}
		return changed
	})
}

func (p Point) rerun(g *goroutine, operands []*memory.Value) (changed bool) {
	at, before := g.at.Variant(site.Goroutine, 1), p.State.Heap
	for _, out := range g.run(p.State.Env, at, operands) {
		p.Mem.Age(&out.Heap, before, at)
		p.State.absorb(p.Mem, &out.Env)
	}
	p.events.Sync.Emit(Sync{p.Elsewhere(g.at).moment(), Spawns, nil})
	return p.final.rewrote(p.Mem, before, p.State.Heap)
}

// Wait lets the goroutines catch up, and announces that the path waits on a channel
// or a wait group.
func (p Point) Wait(on *memory.Value) {
	p.catchUp()
	p.events.Sync.Emit(Sync{p.moment(), Waits, on})
}

// Signal announces a send, a close or a WaitGroup.Done.
func (p Point) Signal(on *memory.Value) { p.events.Sync.Emit(Sync{p.moment(), Signals, on}) }
