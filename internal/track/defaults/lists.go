package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A listTracker finds the Degradations that are lost although others from the same statement
// get out. One [Loss] stands for all rounds of a loop and all recursive calls, so its being
// in a result does not show that each of them is:
//
//	for _, p := range s.Properties { out[i], lost = convert(p) } // only the last are kept
type listTracker struct {
	*tracker
	// recursive lists, for each such call, the arguments that its caller has just made and that
	// refer to nothing older, as &lost does in var lost []Degradation; walk(s.Items, &lost).
	recursive map[*site.Site][]int
	// earlier is on what holds a loss that a past round of a loop made, and on a path
	// that has been through such a round.
	earlier *memory.Family[pastLoss]
	// fresh is on a path that has made the loss in this round.
	fresh *memory.Family[*Loss]
}

type pastLoss struct {
	loss  *Loss
	round *site.Site
}

func (p pastLoss) String() string { return p.loss.String() }

func trackLists(shared *tracker, t *interp.Observer) {
	k := &listTracker{
		tracker: shared, recursive: map[*site.Site][]int{},
		earlier: memory.NewFamily[pastLoss](t.Mem.Labeler, "earlier", 0),
		fresh:   memory.NewFamily[*Loss](t.Mem.Labeler, "fresh", memory.PerRound),
	}
	t.Call.Listen(k.recurse)
	t.After.Listen(k.after)
	t.Jump.Listen(k.jump)
	t.Round.Listen(k.endRound)
}

// lossesIn returns the labels of the losses, and of their age, in all that the values
// reach. It stops early once it has found all that are wanted, if any are.
func (k *listTracker) lossesIn(h memory.Heap, wanted memory.Labels, values ...*memory.Value) (labels memory.Labels) {
	w := memory.Walker{Space: k.mem, Heap: h, Bindings: true}
	w.Visit = func(v *memory.Value) {
		labels = labels.Union(k.partOf.Only(v.Labels)).Union(k.earlier.Only(v.Labels))
		w.Done = wanted != nil && labels.Contains(wanted)
	}
	w.Walk(values...)
	return labels
}

func (k *listTracker) recurse(c *interp.Invocation) {
	if !c.Recursive {
		return
	}
	isOld := func(a memory.Alt) bool {
		return a.IsRef() && (a.Object.Site == nil || !a.Object.Site.Within(c.At.Parent))
	}
	fresh := []int{}
	for i, arg := range c.Args {
		isNew := arg.Has(memory.Alt.IsRef) && !arg.Has(isOld)
		if isNew {
			k.mem.Walk(c.State.Heap, c.Args[i:i+1], func(v *memory.Value) { isNew = isNew && !v.Has(isOld) })
		}
		if isNew {
			fresh = append(fresh, i)
		}
	}
	k.recursive[c.At] = fresh
}

func (k *listTracker) after(s *interp.Step) {
	switch {
	case len(k.Losses) == 0:
	case s.Instr.Op == code.OpStruct:
		for part := range k.partOf.In(s.Result(0).Labels) {
			s.State.Label(k.fresh.Label(part.loss))
		}
	case s.Instr.Op == code.OpCall && k.recursive[s.At()] != nil:
		k.recursiveCall(s)
	}
}

// recursiveCall finds the losses that are left only in a result that is not used, or
// in a collector that was made for the call and is never read.
func (k *listTracker) recursiveCall(s *interp.Step) {
	var unread, read []*memory.Value
	for n := range s.Instr.Results {
		if s.Frame.Used(s.Instr.Dst + code.Reg(n)) {
			read = append(read, s.Result(n))
		} else {
			unread = append(unread, s.Result(n))
		}
	}
	fresh := k.recursive[s.At()]
	for i, reg := range s.Instr.Args {
		switch {
		case reg < 0:
		case slices.Contains(fresh, i-1) && isOnlyFor(s, reg): // the first operand is the function
			unread = append(unread, s.State.Regs[reg])
		default:
			read = append(read, s.State.Regs[reg])
		}
	}
	atRisk := k.lossesIn(s.State.Heap, nil, unread...)
	if atRisk == nil {
		return
	}
	kept := k.lossesIn(s.State.Heap, atRisk, read...)
	for part := range k.partOf.In(atRisk) {
		if !k.partOf.Has(kept, lossPart{loss: part.loss}) {
			part.loss.thrown = s.At().Path()
		}
	}
}

// isOnlyFor reports whether the function makes the value in reg, and does nothing with it but
// fill it in and pass it to the call that s is.
func isOnlyFor(s *interp.Step, reg code.Reg) bool {
	if def := s.Frame.Def(reg); def == nil || def.Op != code.OpNew && def.Op != code.OpCall {
		return false
	}
	reads := func(in *code.Instr) bool {
		fills := in.Op == code.OpStore && in.Args[1] != reg
		return in != s.Instr && !fills && slices.Contains(in.Args, reg)
	}
	return s.Frame.Body.Find(reads) == nil && !slices.ContainsFunc(s.Frame.Body.Blocks, func(b code.Block) bool {
		return slices.ContainsFunc(b.Edges, func(e code.Edge) bool { return slices.Contains(e.Args, reg) })
	})
}

// jump finds, at the end of a round, the losses of earlier rounds that this round has
// overwritten with its own.
func (k *listTracker) jump(j interp.Jump) {
	round := j.Frame.Scope
	if !j.Loops() || !k.earlier.Any(j.State.Labels) {
		return
	}
	atRisk := k.earlier.Remove(k.earlier.Only(j.State.Labels), func(past pastLoss) bool {
		return past.round != round || !k.fresh.Has(j.State.Labels, past.loss)
	})
	if len(atRisk) == 0 {
		return
	}
	held := k.lossesIn(j.State.Heap, atRisk, j.State.Regs...)
	for past := range k.earlier.In(atRisk) {
		if k.partOf.Has(held, lossPart{loss: past.loss}) && !k.earlier.Has(held, past) {
			past.loss.thrown = round.Path()
		}
	}
}

func (k *listTracker) endRound(r interp.Round) {
	if r.Begins != nil {
		return
	}
	r.Env.Labels = k.earlier.Remove(r.Env.Labels, func(past pastLoss) bool { return past.round != r.Site && past.round.Within(r.Site) })
	for loss := range k.fresh.In(r.Env.Labels) {
		loss.inLoop = true
		earlier := k.earlier.Label(pastLoss{loss, r.Site})
		r.Env.Label(earlier)
		k.mem.MapHeap(&r.Env.Heap, nil, func(v *memory.Value) *memory.Value {
			if k.partOf.Has(v.Labels, lossPart{loss: loss}) {
				return v.Labelled(earlier)
			}
			return v
		})
	}
}
