package memory

import (
	"go/token"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
)

// A Walker visits every value that some values reach. It may visit one more than once.
type Walker struct {
	Space *Space
	Heap  Heap
	Visit func(*Value)
	// Bindings makes it enter what functions have captured.
	Bindings bool
	// Holdings makes it enter what library values hold.
	Holdings bool
	// NoInterfaces keeps it out of the values in interfaces.
	NoInterfaces bool
	// NoMaps keeps it out of maps, and NoPrivate out of unexported fields.
	NoMaps, NoPrivate bool
	// Private is set while it is below an unexported field.
	Private bool
	// Done may be set by Visit, to end the walk.
	Done bool

	seen   map[*Atom]bool
	shared map[sharedValue]bool
}

// A sharedValue is one that many ways may lead to, as it was met.
type sharedValue struct {
	*Value
	private bool
}

// Walk runs a plain [Walker].
func (m *Space) Walk(h Heap, roots []*Value, visit func(*Value)) {
	w := Walker{Space: m, Heap: h, Visit: visit}
	w.Walk(roots...)
}

// Walk visits the roots and what they reach.
func (w *Walker) Walk(roots ...*Value) {
	for _, v := range roots {
		w.value(v)
	}
}

func (w *Walker) value(v *Value) {
	if v != nil && (len(v.Alts)+len(v.Labels) <= smallValue || !w.hasMet(v)) {
		w.contents(v)
	}
}

func (w *Walker) contents(v *Value) {
	if w.Done {
		return
	}
	w.Space.Charge(1 + (len(v.Alts)+len(v.Labels))/4)
	w.Visit(v)
	for _, a := range v.Alts {
		if w.enters(a) && !w.seen[a.Atom] {
			w.referent(a)
		}
	}
	if r := v.Record; r != nil {
		w.Walk(r.Base, r.Keys, r.Rest)
		outer := w.Private
		for _, c := range r.Cells {
			w.Private = outer || c.Step == origin.Field && !token.IsExported(c.Name)
			if !w.Private || !w.NoPrivate {
				w.value(r.added(c))
			}
		}
		w.Private = outer
		for _, it := range r.Items {
			w.value(it.Value)
		}
	}
}

// hasMet reports whether it was asked about v before.
func (w *Walker) hasMet(v *Value) bool {
	key := sharedValue{v, w.Private}
	if w.shared[key] {
		return true
	}
	if w.shared == nil {
		w.shared = map[sharedValue]bool{}
	}
	w.shared[key] = true
	return false
}

func (w *Walker) enters(a Alt) bool {
	if w.NoInterfaces && a.InInterface() {
		return false
	}
	switch a.Kind {
	case Input:
		return true
	case Ref:
		return !w.NoMaps || !a.Object.IsMap
	case Function:
		return w.Bindings && a.Object != nil
	}
	return false
}

// referent visits what a refers to. Of an input, only what has been stored in it is known.
func (w *Walker) referent(a Alt) {
	if w.seen == nil {
		w.seen = map[*Atom]bool{}
	}
	w.seen[a.Atom] = true
	if w.Holdings {
		w.value(w.Space.HeldBy(w.Heap, a))
	}
	if a.Kind != Input {
		w.value(w.Space.At(w.Space.Content(w.Heap, a.Object), a.Path))
		return
	}
	w.Space.Charge(len(w.Space.objects.overlaid) / 64)
	for _, obj := range w.Space.objects.overlaid {
		if obj.Copied != a.Copied || !obj.Origin.Below(a.Origin) {
			continue
		}
		// Each input on the way down to it leads here.
		if stored := w.Heap.Get(obj); stored != nil && !w.hasMet(stored) {
			w.contents(stored)
		}
	}
}
