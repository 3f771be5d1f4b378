package interp

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file lets a library call back into the program through the values that it
// is given: fmt calls String, io.ReadAll calls Read, and a template calls anything.

// AnyMethod stands for every exported method, among the names of [Hooks.Methods].
const AnyMethod = "*"

// Hooks says what a library may call on an argument.
type Hooks struct {
	Methods []string
	// Given is what it passes to them, and to the functions that it calls.
	Given *memory.Value
	// Logging is set if it does so in order to log.
	Logging bool
}

// maxHookNesting bounds the library values that call each other, as a buffered
// writer calls the one that it wraps.
const maxHookNesting = 12

// CallHooks runs what the library may call on v, on its parts and on what it holds.
// It returns the labels of what those return.
func (c Call) CallHooks(v *memory.Value, hooks Hooks) memory.Labels {
	if len(c.hookWalkers) > maxHookNesting {
		c.OverLimit(maxHookNesting, "library values within each other")
		return nil
	}
	w := hookWalker{Call: c, Hooks: hooks, seen: map[hookKey]bool{}}
	w.acts = slices.ContainsFunc(hooks.Methods, func(name string) bool { return !known.Describes(name) })
	w.reflects = slices.ContainsFunc(hooks.Methods, func(name string) bool { return name == AnyMethod || known.IsFoundByReflection(name) })
	c.hookWalkers = append(c.hookWalkers, &w)
	defer func() { c.hookWalkers = c.hookWalkers[:len(c.hookWalkers)-1] }()
	w.value(v, asArgument)
	return w.labels
}

type hookWalker struct {
	Call
	Hooks
	// acts is set if some method does more than describe its receiver, and reflects if
	// some is looked for in fields and elements too.
	acts, reflects bool
	seen           map[hookKey]bool
	labels         memory.Labels
}

type hookKey struct {
	atom    *memory.Atom
	dynamic *memory.DynamicType
}

// A place says where a value was found.
type place uint8

const (
	asArgument place = iota
	inLibrary        // in the memory of a library's value
	inData           // in the program's own data, whose functions a library leaves alone
)

func (w *hookWalker) wants(method string) bool {
	if slices.Contains(known.Hooks, method) && !slices.Contains(w.policy.Hooks, method) {
		return false
	}
	return slices.Contains(w.Methods, method) || slices.Contains(w.Methods, AnyMethod) && token.IsExported(method)
}

func (w *hookWalker) value(v *memory.Value, where place) {
	if v == nil {
		return
	}
	w.Mem.Charge(1 + len(v.Alts)/4)
	for _, a := range v.Alts {
		if key := (hookKey{a.Atom, a.Dynamic}); !w.seen[key] && !w.isSeenOutside(a) {
			w.seen[key] = true
			w.alt(v, a, where)
		}
	}
	if v.Record != nil {
		w.record(v.Record, where)
	}
}

// isSeenOutside reports whether a is a library's value on which a walk that led to this one has
// called the same methods. A logger passes its writer an event, which holds that writer again.
func (w *hookWalker) isSeenOutside(a memory.Alt) bool {
	return a.InInterface() && !w.hasOwnType(a) && slices.ContainsFunc(w.hookWalkers, func(outer *hookWalker) bool {
		return outer.seen[hookKey{a.Atom, a.Dynamic}] && slices.Equal(outer.Methods, w.Methods)
	})
}

func (w *hookWalker) alt(v *memory.Value, a memory.Alt, where place) {
	callsFunctions := where == asArgument || where == inLibrary && w.acts || slices.Contains(w.Methods, AnyMethod)
	switch {
	case a.InInterface() && w.concrete(v, a, where):
	case a.IsCallable():
		if callsFunctions {
			w.labels = w.labels.Union(w.CallBack(v.With(a), w.Given, nil))
		}
	case a.IsRef():
		w.value(w.Mem.At(w.Mem.Content(w.State.Heap, a.Object), a.Path), where)
	case a.IsInput() && !a.InInterface():
		w.input(v.With(a), where)
	}
	w.value(w.Mem.HeldBy(w.State.Heap, a), inLibrary)
}

func (w *hookWalker) record(r *memory.Record, where place) {
	switch isLibrarys := known.IsStandardType(r.Type); {
	case isLibrarys:
		where = inLibrary
	case r.Type != "" && !w.reflects:
		return
	case r.Type != "" || where == asArgument && !r.List:
		where = inData
	}
	for _, c := range r.Cells {
		if c.Step != origin.Field || token.IsExported(c.Name) || where == inLibrary {
			w.value(c.Value, where)
		}
	}
	for _, it := range r.Items {
		w.value(it.Value, max(where, inLibrary)) // a list of functions is data, too
	}
	w.value(r.Rest, where)
}

// input leaves a gap if what the library calls on a value from outside is not evident.
// Data of type any is not behaviour: its methods are as much its owner's as its fields.
func (w *hookWalker) input(v *memory.Value, where place) {
	o := v.Alts[0].Origin
	switch o.Source {
	case origin.Resolvers, origin.Answer, origin.Caller, origin.Library:
		return // the host's or the library's own
	}
	method := slices.IndexFunc(o.Offers, func(name string) bool {
		isGetter := o.Source == origin.Handle && known.Describes(name)
		return w.wants(name) && !known.KeepsContract(name) && !isGetter
	})
	isPart := where == inLibrary && o.Kind == sym.Interface && o.Step == origin.Field
	isReplaceable := where != inData && o.Source == origin.Global && o.Kind.Shares()
	switch {
	case method >= 0:
		name := o.String() + "." + o.Offers[method]
		w.unknown(Unknown{Name: name, Reason: "the interface method " + name, Receiver: v, Input: o, Method: o.Offers[method], ByHost: o.Source == origin.Host})
	case w.acts && !w.Logging && (isPart || isReplaceable):
		w.unknown(Unknown{Name: o.String(), Reason: "whatever " + o.String() + " holds", Receiver: v, Input: o})
	}
}

func (w *hookWalker) unknown(u Unknown) {
	w.Args, w.Results = []*memory.Value{w.Given}, nil
	w.Unknown(u)
}

// concrete handles a value in an interface, and reports whether that was all there
// is to do with it.
func (w *hookWalker) concrete(v *memory.Value, a memory.Alt, where place) bool {
	id := a.Dynamic.ID
	if known.IsStandardType(id) {
		// The call itself accounts for its arguments, but not for what those hold.
		if where == inLibrary && (a.IsRef() || a.IsHandleMemory()) {
			w.libraryMethods(w.Mem.Unbox(w.State.Heap, v, a), id, a.Dynamic.Methods)
		}
		return false
	}
	if where == inLibrary && w.wants("Read") && slices.Contains(a.Dynamic.Methods, "Write") {
		// A reader that holds a writer, as io.TeeReader's does, writes when it is read.
		defer func(methods []string) { w.Methods = methods }(w.Methods)
		w.Methods = append(slices.Clip(w.Methods), "Write")
	}
	if !w.reflects && w.Mem.TypeOf(id) == nil {
		return false
	}
	return w.leadsToHook(id, nil) && w.typed(w.Mem.Unbox(w.State.Heap, v, a), id, nil)
}

func (w *hookWalker) libraryMethods(receiver *memory.Value, id sym.TypeID, offered []string) {
	for _, name := range offered {
		if w.wants(name) && !known.Describes(name) {
			w.repeatedly(w.siteFor(id.Named().Method(name)), func(c Call) []Outcome {
				return c.With(receiver, w.Given).Named(id.Named().Method(name))
			})
		}
	}
}

func (w *hookWalker) hasHook(id sym.TypeID) bool {
	t := w.Mem.TypeOf(id)
	return t != nil && slices.ContainsFunc(t.Methods, func(m code.Method) bool { return w.wants(m.Name) })
}

// leadsToHook reports whether the type, or that of a part, has a method that is wanted.
func (w *hookWalker) leadsToHook(id sym.TypeID, outer []sym.TypeID) bool {
	if id == "" || slices.Contains(outer, id) {
		return false
	}
	w.Mem.Charge(1)
	if w.hasHook(id) || id.IsTypeParam() || isTooDeep(id, outer) {
		return true
	}
	return w.reflects && slices.ContainsFunc(w.partsOf(id), func(p part) bool { return w.leadsToHook(p.typ, append(outer, id)) })
}

// isTooDeep reports whether the type lies within so many others that its methods may
// not have travelled.
func isTooDeep(id sym.TypeID, outer []sym.TypeID) bool {
	depth := 0
	for _, t := range outer {
		if t.IsDeclared() {
			depth++
		}
	}
	return depth > code.MaxNesting && id.IsDeclared() && !known.IsStandardType(id)
}

// A part is a way into a value of some type. A pointer's has no selector.
type part struct {
	selector *origin.Selector
	typ      sym.TypeID
}

// partsOf returns the parts that reflection visits. The parts of a dependency's
// type are left to that dependency.
func (w *hookWalker) partsOf(id sym.TypeID) (parts []part) {
	if id.IsPointer() {
		return []part{{nil, id[1:]}}
	}
	if t := w.Mem.TypeOf(id); t != nil && (t.FirstParty || id.IsUnnamedStruct()) {
		for _, f := range t.Fields {
			parts = append(parts, part{&origin.Selector{Step: origin.Field, Name: f.Name, Owner: id, Kind: f.Kind}, f.Type})
		}
		id = t.Underlying
	}
	key, element := id.KeyAndElement()
	return append(parts, part{&origin.EveryKey, key}, part{&origin.EveryElement, element})
}

// typed calls the methods of v, a value of the type, or else those of its parts.
// It reports whether v has methods of its own, which then speak for the parts.
func (w *hookWalker) typed(v *memory.Value, id sym.TypeID, outer []sym.TypeID) (own bool) {
	if id.IsTypeParam() {
		w.typeArgument(v, outer)
		return false
	}
	if isTooDeep(id, outer) {
		w.OverLimit(code.MaxNesting, "types within each other")
		return false
	}
	if t := w.Mem.TypeOf(id); t != nil {
		for _, method := range t.Methods {
			if w.wants(method.Name) {
				w.method(v, id, t, method)
				own = own || method.Name != "IsZero" && !slices.Contains(w.Methods, AnyMethod)
			}
		}
	}
	if own || !w.reflects {
		return own
	}
	outer = append(outer, id)
	for _, p := range w.partsOf(id) {
		if !w.leadsToHook(p.typ, outer) {
			continue
		}
		switch {
		case p.selector == nil:
			w.typed(w.Mem.Load(w.State.Heap, v), p.typ, outer)
		case id.IsArray() && v.Has(memory.Alt.IsZeroAtom):
			w.typed(w.Mem.Join(w.Mem.Zero, w.Mem.Project(v, *p.selector)), p.typ, outer)
		case p.selector.Step == origin.Field || v.RecordOrNil() != nil:
			w.typed(w.Mem.Project(v, *p.selector), p.typ, outer)
		default:
			w.typed(w.Mem.Project(w.Mem.Load(w.State.Heap, v), *p.selector), p.typ, outer)
		}
	}
	return false
}

// typeArgument handles a field whose type is a type parameter, and so is known only if
// the value is a struct that was built in sight.
func (w *hookWalker) typeArgument(v *memory.Value, outer []sym.TypeID) {
	if r := v.RecordOrNil(); r != nil && !slices.Contains(outer, r.Type) {
		w.typed(v, r.Type, outer)
	} else if r := w.Mem.Load(w.State.Heap, v.Filter(memory.Alt.IsRef)).RecordOrNil(); r != nil && r.Type != "" && !slices.Contains(outer, r.Type) {
		w.typed(v, "*"+r.Type, outer)
	} else if v != nil && v.All(memory.Alt.IsZeroAtom) {
		w.Gap(gaps.OfEffects, "a library may call a method of a generic field, whose type is not evident")
	}
}

func (w *hookWalker) siteFor(method sym.Name) *site.Site {
	at := w.At.Named(site.Hook, method)
	at.Logging = at.Logging || w.Logging
	return at
}

// method calls one method of v.
func (w *hookWalker) method(v *memory.Value, id sym.TypeID, t *code.Type, method code.Method) {
	fn, at, describes := w.Lookup(method.Func), w.siteFor(method.Func), known.Describes(method.Name)
	takesNil := method.Name == "String" || method.Name == "Error" // fmt calls these on a nil pointer
	switch isAbsent := v == nil || id.IsPointer() && v.NonZero() == memory.False && !takesNil; {
	case isAbsent && !known.DecodesItself(method.Name):
		return
	case !t.FirstParty && (describes || !slices.Contains(w.Methods, method.Name)):
		// A dependency's String or MarshalJSON is held to its contract, but for the
		// effects that it is known to have.
		if fn != nil && len(fn.Summary.Effects) > 0 {
			e := entry{Call: w.newCall(at, w.State.Env, nil), Name: fn.Name, Func: fn, Why: "a library calls it", Logger: w.Logging}
			e.announce(e.invocation(Summarised))
		}
		return
	}
	w.repeatedly(at, func(c Call) []Outcome {
		receiver, isPointer := v, id.IsPointer()
		switch {
		case known.DecodesItself(method.Name): // what it leaves in the value is the decoder's to account for
			receiver, isPointer = c.Allocate(w.Mem.Zero), true
		case method.Pointer && !isPointer:
			receiver, isPointer = c.Allocate(v), true
		}
		c.Args = w.madeUpArgs(at, fn, true, w.Given, nil)
		outcomes := c.Method(receiver, isPointer, method)
		for _, out := range outcomes {
			if len(out.Results) > 0 && known.ReturnsMore(method.Name) {
				next := w.newCall(at, out.Env, nil)
				w.labels = w.labels.Union(next.CallHooks(out.Results[0].Without(func(a memory.Alt) bool { return w.seen[hookKey{a.Atom, a.Dynamic}] }), w.Hooks))
			}
		}
		return outcomes
	})
}

func (w *hookWalker) repeatedly(at *site.Site, run func(Call) []Outcome) {
	w.labels = w.labels.Union(w.Call.repeatedly(at, run))
}
