package interp

import (
	"cmp"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// DoneChannel selects the channel that is closed once a context is done.
var DoneChannel = memory.Selector{Step: memory.Getter, Name: "Done", Kind: sym.Chan}

// IsDone returns the condition that a context's Done channel is closed.
func (in *Interpreter) IsDone(channel *memory.Origin) memory.Condition {
	return memory.Condition{Origin: channel, Const: in.Mem.True.Constant(), Equal: true}
}

// chosenCase returns the index of the case that a select takes, or -1 for its
// default. Taking one that waits for a context shows that context to be done.
func (fr *Frame) chosenCase(channels []*memory.Value, polls bool) *memory.Value {
	var index *memory.Value
	if polls {
		index = fr.Mem.Scalar("-1")
	}
	for i, channel := range channels {
		a := fr.Mem.Zero.Alts[0]
		if i > 0 {
			a = fr.Mem.Scalar(strconv.Itoa(i)).Alts[0]
		}
		if o := channel.SoleInput(); o != nil && o.Step == DoneChannel.Step && o.Name == DoneChannel.Name {
			a = fr.Mem.When(a, fr.IsDone(o))
		}
		index = fr.Mem.Join(index, memory.Just(a))
	}
	return index
}

// send runs channel <- v. A channel holds all that was ever sent to it.
func (p Point) send(channel, v *memory.Value) {
	p.Write(channel.Without(memory.Alt.IsHandleMemory), Sends, v)
	p.Mem.AddEntry(&p.State.Heap, p.At, channel, nil, v)
}

func (fr *Frame) receive(st *State, in *code.Instr, channel *memory.Value) *memory.Value {
	if in.Flags&code.Polls == 0 {
		fr.Events.Wait.Emit(Point{fr.Interpreter, st, fr.Scope})
	}
	if in.Results == 2 {
		st.Regs[in.Dst+1] = fr.Mem.Unknown
	}
	return cmp.Or(fr.Mem.AnyElement(st.Heap, channel), fr.Mem.Unknown) // it is sent later, or the channel is closed
}

// spawn runs a goroutine at once. A literal is run again at the end, by when it
// can see what the rest of the function sent to it.
func (p Point) spawn(outcomes []Outcome, f *memory.Value) {
	for i, out := range outcomes {
		if i == 0 {
			p.State.Env = out.Env
		} else {
			p.State.absorb(p.Mem, &out.Env)
		}
	}
	p.Events.Spawn.Emit(p)
	p.keep(p.Final.outside, f.Filter(memory.Alt.IsFunction))
}
