package library

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file follows values through encoders and decoders, such as JSON's.

func (c *Call) encode(v *memory.Value) []interp.Outcome {
	if c.API.Role == known.Encodes {
		c.Traverse(interp.Traversal{Purpose: interp.Encodes, Value: v})
		c.Encode(v)
	}
	outcomes := c.results()
	if len(c.Results) > 0 {
		outcomes[0].Results[0] = c.deepCopy(v)
	}
	return outcomes
}

// deepCopy returns a copy of v that shares no memory with it. The copy of an input
// is still known as that input, so that its fate can be followed through JSON.
func (c *Call) deepCopy(v *memory.Value) *memory.Value {
	c.Mem.NoteDeepCopy(c.At, c.API.Copies)
	d := copier{call: c}
	d.value(v, 0)
	m := c.Mem
	copied := &memory.Value{Alts: memory.Normalise(d.inputs), Labels: m.NotPropagating(d.labels, memory.Aliasing)}
	if d.built || len(d.inputs) == 0 {
		return m.Join(copied, m.InputAt(c.At, c.spelling(), origin.Library, sym.Interface))
	}
	return copied
}

// A copier sorts a value into the inputs that it is, and the rest, of which only
// labels remain.
type copier struct {
	call   *Call
	inputs []memory.Alt
	labels memory.Labels
	built  bool // some of it is no input
}

// maxIndirections bounds the pointers through which an input is still recognised.
const maxIndirections = 3

func (d *copier) add(labels memory.Labels) { d.labels = d.labels.Union(labels) }

func (d *copier) encodesItself(a memory.Alt) bool {
	if !a.InInterface() || !slices.Contains(d.call.Behaviour.Methods, "MarshalJSON") {
		return false
	}
	t := d.call.Mem.OwnType(a.Dynamic.ID)
	if t == nil {
		return false
	}
	method, ok := t.Method("MarshalJSON")
	return ok && len(method.Via) == 0 && (!method.Pointer || a.Dynamic.ID.IsPointer())
}

func (d *copier) value(v *memory.Value, depth int) {
	if v == nil {
		return
	}
	c, m := d.call, d.call.Mem
	d.add(v.Labels)
	for _, a := range v.Alts {
		switch {
		case a.IsInput():
			atom := m.Atom(memory.AtomKey{Kind: memory.Input, Origin: a.Origin, Copied: c.At})
			d.inputs = append(d.inputs, memory.Alt{Atom: atom, Premises: a.Premises})
			// What has been stored in the input comes along.
			m.Walk(c.State.Heap, []*memory.Value{v.With(a)}, func(v *memory.Value) {
				d.add(m.Taints.Remove(m.Taint(v, memory.Derived), func(t memory.Taint) bool { return t.Origin.Below(a.Origin) }))
			})
		case a.IsRef() && d.encodesItself(a):
			d.built = true // it is what the method returns, whose labels the call has already
		case a.IsRef() && depth < maxIndirections:
			d.value(m.Load(c.State.Heap, v.With(a)), depth+1)
		case !a.IsZeroAtom():
			d.built = true
			d.add(c.taint(memory.Derived, v.With(a)))
		}
	}
	if v.Record != nil {
		r := *v.Record
		d.value(r.Base, depth)
		d.built = d.built || !r.Base.Has(memory.Alt.IsInput)
		r.Base = nil
		d.add(c.taint(memory.Derived, &memory.Value{Record: &r}))
	}
}

// decode fills what dst points to from src. If shares is set, the result may
// refer to the memory of src.
func (l *Library) decode(c *Call, src, dst *memory.Value, shares bool) {
	m := c.Mem
	c.Write(c.reusedBy(dst, shares), c.writeOp(), src)
	decoded := c.deepCopy(src).Labelled(c.Labels)
	strict := src.Has(func(a memory.Alt) bool { return l.strict.HasAtom(a.Atom) })
	for _, a := range dst.AltsOrNil() {
		if a.InInterface() && !strict {
			decoded = c.Decode(decoded, a.Dynamic.ID)
		}
	}
	if shares {
		decoded = m.Join(decoded, c.Opaque(c.spelling(), origin.Opaque, sym.Interface, src))
	}
	c.Modify(dst, func(old *memory.Value) *memory.Value {
		if shares || old.Record != nil {
			return m.Join(old, decoded) // what the source lacks stays
		}
		return decoded
	})
}

// reusedBy returns dst with the inputs that a decoder writes to on the way: it
// reuses the maps, slices and pointers that it finds in place.
func (c *Call) reusedBy(dst *memory.Value, merges bool) *memory.Value {
	reused := dst
	// One that does not merge replaces a map's entries, and cannot set unexported fields.
	w := memory.Walker{Space: c.Mem, Heap: c.State.Heap, NoMaps: !merges, NoPrivate: !merges}
	w.Visit = func(v *memory.Value) {
		shared := v.Filter(func(a memory.Alt) bool {
			if !a.IsInput() || !a.Origin.Kind.Shares() {
				return false
			}
			// A map or slice that is found in an interface is replaced, not filled.
			return a.Origin.Kind != sym.Interface || !a.InInterface() && v != dst
		})
		if len(shared.AltsOrNil()) > 0 {
			reused = c.Mem.Join(reused, &memory.Value{Alts: shared.Alts, Labels: shared.Labels})
		}
	}
	w.Walk(dst)
	return reused
}
