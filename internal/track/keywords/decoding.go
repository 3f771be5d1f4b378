package keywords

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// decode records that a schema is decoded into a struct that may have no place
// for some of its keywords.
func (k tracker) decode(d *interp.Traversal) {
	if d.Purpose != interp.Decodes {
		return
	}
	into, isTable := strings.CutPrefix(strings.TrimLeft(string(d.Into), "*"), "map[string]")
	t := k.mem.TypeOf(sym.TypeID(into))
	if t == nil || len(t.Keywords) == 0 || k.catchesAll(t) {
		return
	}
	narrow := func(schema *origin.Origin, ofCopy bool) {
		drop := k.drop(d.At, Drop{Way: Decoded, Schema: schema, Into: t, Table: isTable, OfCopy: ofCopy})
		d.Label(k.labels.Label(drop).Union(k.usage.Narrowed.Label(schema)))
	}
	for _, a := range d.Value.Inputs() {
		if handle.Constraint(a.Origin) != nil {
			narrow(a.Origin, false)
		}
	}
	for o := range k.mem.Tainting(d.Value.Labels, memory.Derived) {
		isProperties := o.Step == origin.Key && o.Name == "properties" && !isTable
		if (o.Step == origin.AnyKey || isProperties) && o.Parent == handle.Constraint(o) {
			narrow(o.Parent, true)
		}
	}
}

// fullSchema is the number of keywords from which a struct is meant to hold any schema.
const fullSchema = 25

// catchesAll reports whether decoding JSON into t keeps the keys that it has no
// field for. A map for them is not enough, since in many generated types only the
// encoder reads that. Either a tag points a decoder to it, or UnmarshalJSON names it.
func (k tracker) catchesAll(t *code.Type) bool {
	decoder, ok := t.Method("UnmarshalJSON")
	if !ok || len(t.Spare) == 0 {
		return false
	}
	switch fn := k.mem.Program.Func(decoder.Func); {
	case t.CatchAll, len(t.Keywords) >= fullSchema, fn == nil:
		return true
	case fn.Body == nil:
		// A decoder in another package cannot name the field.
		return len(fn.Summary.Packages) == 0
	default:
		return k.namesField(fn, t.Spare, map[sym.Name]bool{})
	}
}

// namesField reports whether fn, or a function of its package that it leads to,
// selects or sets one of the fields.
func (k tracker) namesField(fn *code.Func, fields []string, seen map[sym.Name]bool) bool {
	if fn == nil || fn.Body == nil || seen[fn.Name] {
		return false
	}
	seen[fn.Name] = true
	names := func(in *code.Instr) bool {
		selects := in.Op == code.OpFieldAddr && slices.Contains(fields, in.Name)
		return selects || in.Op == code.OpStruct && len(listset.Intersect(fields, in.Names)) > 0
	}
	return fn.Body.Find(names) != nil || slices.ContainsFunc(slices.Collect(fn.Body.Mentions()), func(callee sym.Name) bool {
		return callee.Package() == fn.Name.Package() && k.namesField(k.mem.Program.Func(callee), fields, seen)
	})
}
