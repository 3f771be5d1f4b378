package bridges

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A conversion is a [Built] while the trace runs.
type conversion struct {
	source   *memory.Origin
	typ      *code.Type
	artifact *memory.Value
}

// built looks among the values that got out for tool-shaped ones that hold the
// schema of a source.
func (k *tracker) built() []conversion {
	if len(k.Sources) == 0 {
		return nil
	}
	var all []conversion
	for _, v := range k.toolsIn(k.Final.Heap, k.Final.Visible()...) {
		t := k.Mem.TypeOf(v.Record.Type)
		for _, schema := range k.schemasIn(cellsNamed(v, t.Tool.Inputs)) {
			byCallee := slices.ContainsFunc(k.selections[schema], func(at *site.Site) bool { return k.inOneCallee(at, v.Record.Made) })
			if source := schema.Handle; k.types[source].Name != t.Name && !byCallee {
				all = append(all, conversion{source, t, v})
			}
		}
	}
	return all
}

// schemasIn returns the sources' input schemas that the values are made from, or
// that a switch chose them by.
func (k *tracker) schemasIn(values []*memory.Value) (schemas []*memory.Origin) {
	labels := k.Mem.DeepTaint(k.Final.Heap, memory.Verbatim, values...)
	for _, o := range append(slices.Collect(k.Mem.Tainting(labels, memory.Compared)), k.defaults.ChosenBy(labels)...) {
		if schema := handle.Constraint(o); schema != nil && standard.MemberOf(schema.Name) == standard.InputSchema {
			schemas = memory.AppendNew(schemas, schema)
		}
	}
	return schemas
}

// toolsIn returns the new tool-shaped values that the roots reach.
func (k *tracker) toolsIn(h memory.Heap, roots ...*memory.Value) (tools []*memory.Value) {
	k.Mem.Walk(h, roots, func(v *memory.Value) {
		r := v.Record
		if r == nil || r.Made == nil || r.Base.Has(func(a memory.Alt) bool { return a.IsFrom(memory.Handle) }) {
			return
		}
		if t := k.Mem.TypeOf(r.Type); t != nil && t.Tool != nil {
			tools = append(tools, v)
		}
	})
	return tools
}

// cellsNamed returns the fields of v with those names, promoted ones too.
func cellsNamed(v *memory.Value, names []string) []*memory.Value {
	var found []*memory.Value
	for _, c := range v.Record.Cells {
		if slices.Contains(names, c.Name) {
			found = append(found, c.Value)
		} else if r := c.Value.RecordOrNil(); r != nil && !r.List {
			found = append(found, cellsNamed(c.Value, names)...)
		}
	}
	return found
}

// inOneCallee reports whether the innermost call around both sites is of some
// other function, which is then the one that does the bridging.
func (k *tracker) inOneCallee(a, b *site.Site) bool {
	for s := a; s != nil; s = s.Parent {
		isLibrary := known.InStandardLibrary(s.Callee.Package()) || known.IsModel(s.Callee)
		if s.Callee != "" && !isLibrary && b.Within(s) {
			return s.Callee.Home() != k.Request.Func.Name
		}
	}
	return false
}
