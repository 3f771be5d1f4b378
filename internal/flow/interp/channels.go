package interp

import (
	"strconv"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// DoneChannel selects the channel that is closed once a context is done.
var DoneChannel = origin.Selector{Step: origin.Getter, Name: "Done", Kind: sym.Chan}

// IsDone returns the condition that a context's Done channel is closed.
func (in *interpreter) IsDone(channel *origin.Origin) memory.Condition {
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
	p.Signal(channel)
}

func (fr *Frame) receive(st *State, in *code.Instr, channel *memory.Value) *memory.Value {
	p, m, g := fr.point(st, in), fr.Mem, fr.goroutines.running
	if in.Flags&code.Polls == 0 {
		p.Wait(channel)
	} else {
		p.catchUp()
	}
	received, ok := m.AnyElement(st.Heap, channel), m.Unknown
	switch {
	case g != nil:
		g.receives = true
		g.blocked, _ = m.JoinHeaps(g.blocked, st.Heap)
		if received == nil && channel.All(memory.Alt.IsRef) {
			// Nothing has been sent yet. The goroutine is run again once something has.
			received, ok = m.InputAt(p.At, "a channel's value", origin.Library, fr.Kind(in.Dst)), m.Zero
		}
	case received == nil:
		received = m.Unknown // it is sent later, or the channel is closed
	}
	if in.Results == 2 {
		st.Regs[in.Dst+1] = ok
	}
	return received
}
