package inputs

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tracks the inputs that others read for the function. Logging a struct, encoding
// it or handing it to the host reads every field, at any depth.

// A Reader is whoever is given a whole value.
type Reader uint8

// The readers.
const (
	ByFunction Reader = iota // the function selects the field itself
	ByArtifact
	ByLibrary // an encoder, a log, a template or a dependency
	ByHost    // a resolver, or the caller of the tool
)

var (
	encoding = known.API{Role: known.Encodes}.Hooks()
	logging  = known.API{Role: known.Logs}.Hooks()
)

func (k *Tracker) trackWholeReads(t *interp.Observer) {
	t.Traverse.Listen(func(e *interp.Traversal) {
		if e.Purpose == interp.Reads {
			k.readWhole(e.Moment, ByLibrary, e.Methods, e.Value)
		}
	})
	t.Escape.Listen(func(e *interp.Escape) {
		if e.IsToHost {
			k.readWhole(e.Moment, ByHost, encoding, e.Values...)
		} else if e.IsMessage {
			k.readWhole(e.Moment, ByLibrary, logging, e.Values...)
		}
	})
	t.Call.Listen(func(c *interp.Invocation) {
		if c.IsOpaque() {
			k.readWhole(c.Moment, ByLibrary, encoding, c.Args...)
		}
	})
	t.Return.Listen(func(r interp.Return) {
		switch {
		case r.Fails:
		case r.Later:
			k.readWhole(r.Moment, ByHost, encoding, r.Results...)
		default:
			k.readWhole(r.Moment, ByArtifact, encoding, r.Results...)
		}
	})
}

// A wholeRead is one reader on its way through some values.
type wholeRead struct {
	*Tracker
	interp.Moment
	reader Reader
	// methods lists those, such as MarshalJSON, that the reader calls in place of reading a
	// part's fields. The interpreter follows them, so what they read is seen like any other read.
	methods []string
	prints  bool // unexported fields are read too, and json tags mean nothing
	visited map[visit]bool
}

type visit struct {
	atom *memory.Atom
	typ  sym.TypeID
}

func (k *Tracker) readWhole(p interp.Moment, reader Reader, methods []string, values ...*memory.Value) {
	w := wholeRead{k, p, reader, methods, slices.Contains(methods, "Format"), map[visit]bool{}}
	for _, v := range values {
		w.value(v, "", nil)
	}
}

// value reads v, whose type is id if that is known. whole is the outermost input that v is
// part of, or nil.
func (w *wholeRead) value(v *memory.Value, id sym.TypeID, whole *origin.Origin) {
	if v == nil {
		return
	}
	w.Mem.Charge(1 + len(v.Alts)/4)
	for _, a := range v.Alts {
		typ := id
		if a.InInterface() {
			typ = a.Dynamic.ID
		}
		if leadsOn := a.IsRef() || a.IsInput(); !leadsOn || a.IsHandleMemory() || w.visited[visit{a.Atom, typ}] {
			continue
		}
		w.visited[visit{a.Atom, typ}] = true
		switch {
		case w.speaksForItself(typ):
		case a.IsRef():
			w.value(w.Mem.Load(w.State.Heap, v.With(a)), sym.TypeID(strings.TrimPrefix(string(typ), "*")), whole)
		default:
			w.input(v.With(a), typ, whole)
		}
	}
	if r := v.Record; r != nil && !w.speaksForItself(r.Type) {
		w.record(r, whole)
	}
}

// speaksForItself reports whether the type has a method, such as MarshalJSON, that the reader
// calls in place of reading its fields.
func (w *wholeRead) speaksForItself(id sym.TypeID) bool {
	t := w.Mem.OwnType(id)
	return t != nil && slices.ContainsFunc(t.Methods, func(m code.Method) bool {
		isAsked := slices.Contains(w.methods, m.Name) && known.IsFoundByReflection(m.Name) && m.Name != "IsZero"
		return isAsked && (!m.Pointer || id.IsPointer())
	})
}

// record reads a struct, map or list that has been built or changed in sight. The fields that
// were not stored to are those of the input that it began as.
func (w *wholeRead) record(r *memory.Record, whole *origin.Origin) {
	t := w.Mem.TypeOf(r.Type)
	if t != nil && t.Struct && r.Base.Has(w.isOutsideInput) {
		w.fields(&memory.Value{Record: r}, t, cmp.Or(whole, r.Base.Filter(w.isOutsideInput).Alts[0].Origin))
		return
	}
	for _, c := range r.Cells {
		if field, _ := t.AnyField(c.Name); c.Step != origin.Field || w.sees(c.Name, field) {
			w.value(c.Value, "", whole)
		}
	}
	for _, item := range r.Items {
		w.value(item.Value, "", whole)
	}
	for _, part := range []*memory.Value{r.Base, r.Keys, r.Rest} {
		w.value(part, "", whole)
	}
}

func (w *wholeRead) isOutsideInput(a memory.Alt) bool { return a.IsInput() && w.IsOutside(a.Origin) }

func (w *wholeRead) sees(name string, field code.Field) bool {
	isEncoded := (token.IsExported(name) || field.Embedded) && field.JSON != "-"
	return w.prints || isEncoded
}

func (w *wholeRead) fields(v *memory.Value, t *code.Type, whole *origin.Origin) {
	for _, f := range slices.Concat(t.Fields, t.Unexported) {
		if !w.sees(f.Name, f) || slices.Contains([]sym.Kind{sym.Bool, sym.Number, sym.Function}, f.Kind) {
			continue
		}
		part := w.Mem.Project(v, origin.Selector{Step: origin.Field, Name: f.Name, Owner: sym.TypeID(t.Name), Kind: f.Kind})
		methods := w.methods
		if !token.IsExported(f.Name) {
			w.methods = nil // reflection cannot call the methods of an unexported field
		}
		w.value(part, f.Type, whole)
		w.methods = methods
	}
}

// input reads an input of which nothing may have been selected yet.
func (w *wholeRead) input(v *memory.Value, id sym.TypeID, whole *origin.Origin) {
	o := v.Alts[0].Origin
	if !w.IsOutside(o) || v.HasFlag(memory.OtherKey|memory.IsZero) {
		return
	}
	if id == "" || id == "any" {
		id = w.TypeOf(o)
	}
	whole = cmp.Or(whole, o)
	t, element := w.Mem.TypeOf(id), w.elementOf(id)
	switch content := w.Mem.Load(w.State.Heap, v); {
	case w.speaksForItself(id):
	case packagesOnTheWay(o) >= code.MaxNesting && id.Innermost().Package() != "":
		// Facts carry the fields of a struct only so far, and all drivers must agree.
		w.Gap(gaps.OfEffects, fmt.Sprintf("it reads all of %s, whose structs nest through more than %d packages", w.spell(whole), code.MaxNesting))
	case isOwnStruct(t, id):
		if id.IsPointer() && content.RecordOrNil() != nil {
			v = content // with what has been stored in it
		}
		w.fields(v, t, whole)
	case isOwnStruct(w.Mem.Program.Type(element.Innermost()), element):
		w.value(w.Mem.Project(content, origin.EveryElement), element, whole)
	case w.holdsText(o, id):
		w.leaf(o, whole)
	}
}

// packagesOnTheWay counts the packages that declare the fields which lead to o.
func packagesOnTheWay(o *origin.Origin) int {
	var packages []string
	for ; o != nil; o = o.Parent {
		if o.Owner != nil {
			packages = listset.Add(packages, o.Owner.Name.Package())
		}
	}
	return len(packages)
}

// isOwnStruct reports whether t, which describes id or is nil, is a struct whose fields are all known.
func isOwnStruct(t *code.Type, id sym.TypeID) bool {
	isStruct := t != nil && t.Struct
	return isStruct && (t.FirstParty || id.IsUnnamedStruct())
}

// holdsText reports whether an input of the type may hold text that a reader gets at. An
// interface with methods holds behaviour, as a context and a function do.
func (w *wholeRead) holdsText(o *origin.Origin, id sym.TypeID) bool {
	field, _ := o.Owner.AnyField(o.Name)
	switch o.Kind {
	case sym.Bool, sym.Number, sym.Function, sym.Error, sym.Chan:
		return false
	case sym.Interface:
		isConcrete := w.Mem.TypeOf(id) != nil || known.IsStandardType(id)
		mayBeAny := id == "" || id == "any" || !isConcrete
		return field.Type == "any" || field.Type == "" && mayBeAny
	case sym.Pointer, sym.Struct, sym.Flat:
		return id == "" || !w.isLibraryValue(o) || w.isLibraryData(o)
	}
	return true
}

// leaf records the reading of o, which holds text and is a part of whole, or is all of it.
func (w *wholeRead) leaf(o, whole *origin.Origin) {
	wasNamed := w.named[o]
	w.use(w.At, useKey{origin: o}).whole = true
	if name := w.credentialName(o); name != "" && !wasNamed {
		n := Named{Name: name}
		if o != whole {
			n.Whole, n.Reader = w.spell(whole), w.reader
			n.Name = strings.TrimPrefix(strings.ReplaceAll(strings.TrimPrefix(w.spell(o), n.Whole), "[*]", ""), ".")
		}
		w.name(w.At, o, n)
	}
}
