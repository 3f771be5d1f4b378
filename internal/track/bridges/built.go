package bridges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A conversion is a [Built] while the trace runs.
type conversion struct {
	source *origin.Origin
	tool
	placeholder bool
}

// A tool is a new tool-shaped value.
type tool struct {
	typ   *code.Type
	value *memory.Value
	made  *site.Site
}

// conversionsIn returns the tools that the roots reach, and that the traced function
// itself has made from a source.
func (k *search) conversionsIn(h memory.Heap, roots ...*memory.Value) []conversion {
	if len(k.Sources) == 0 {
		return nil
	}
	return k.conversionsAmong(h, k.toolsIn(h, roots...))
}

// filledIn returns the parameters that point to a tool whose schema the function has set,
// as dst does in func fill(dst *Spec, t Tool) { dst.Parameters = t.InputSchema }.
func (k *search) filledIn(final *interp.Final) (tools []tool) {
	h := final.Heap
	for _, root := range final.Roots {
		t, content := k.types[root], h.Get(k.Mem.ObjectOf(k.Mem.Input(root).Alts[0]))
		if t == nil || !t.Struct || content.RecordOrNil() == nil {
			continue
		}
		for _, c := range content.Record.Cells {
			if slices.Contains(t.Tool.Inputs, c.Name) && c.Stored != nil && len(k.schemasIn(h, c.Value)) > 0 {
				// What it held before is no source.
				r := *content.Record
				r.Base = k.Mem.Zero
				tools = append(tools, tool{t, &memory.Value{Record: &r}, c.Stored})
			}
		}
	}
	return tools
}

func (k *search) conversionsAmong(h memory.Heap, tools []tool) []conversion {
	var all, placeholders []conversion
	for _, t := range tools {
		inputs := cellsNamed(t.value, t.typ.Tool.Inputs)
		for _, schema := range k.schemasIn(h, inputs...) {
			if k.converts(schema, t) {
				all = append(all, conversion{schema.Handle, t, false})
			}
		}
		isLostInDecoding := k.decoded[t.made] && len(inputs) == 0
		if isLostInDecoding || isAbsent(t.value, inputs) || k.isPlaceholder(h, inputs) {
			if name := k.namesake(h, t); name != nil && k.converts(name, t) {
				placeholders = append(placeholders, conversion{name.Handle, t, true})
			}
		}
	}
	// A source whose schema does get into a tool has a placeholder only as a fallback.
	return append(all, slices.DeleteFunc(placeholders, func(p conversion) bool {
		return slices.ContainsFunc(all, func(c conversion) bool { return c.source == p.source })
	})...)
}

// converts reports whether the traced function is the one that makes t from a member of a
// source. It is not if t has the source's type, or if one callee both reads the member and
// builds t: that callee is the bridge.
func (k *search) converts(member *origin.Origin, t tool) bool {
	from := k.toolOf(member.Handle)
	if from == nil {
		return false
	}
	// Two maps are of one type if they have the schema under one key.
	isSameType := k.types[member.Handle].Name == t.typ.Name
	if isSameType && (t.typ.Name != mapTool || slices.Contains(from.Inputs, t.typ.Tool.Inputs[0])) {
		return false
	}
	// A decorator has the getters of the tool that it wraps, and so is of the same type to its users.
	if k.byGetters[t.made] != nil && !k.types[member.Handle].Struct && slices.Equal(from.Inputs, t.typ.Tool.Inputs) {
		return false
	}
	for _, at := range k.selections[member] {
		// What reads the source only once the tool is finished, as its handler may, has no part in making it.
		isAfterwards := at.Phase == site.Later && t.made.Phase != site.Later
		if callee := k.commonCallee(at, t.made); callee != "" && !isAfterwards && k.byGetters[t.made] == nil {
			k.Forwarded, k.Converters = listset.Add(k.Forwarded, member.Handle), listset.Add(k.Converters, callee)
			return false
		}
	}
	return true
}

// isAbsent reports whether a tool has been given no schema at all.
func isAbsent(tool *memory.Value, schemas []*memory.Value) bool {
	isSet := func(v *memory.Value) bool { return v.NonZero() != memory.False }
	return !isSet(tool.Record.Base) && !slices.ContainsFunc(schemas, isSet)
}

// schemasIn returns the sources' input schemas that the values are made from, or
// that a switch chose them by.
func (k *search) schemasIn(h memory.Heap, values ...*memory.Value) (schemas []*origin.Origin) {
	labels := k.Mem.DeepTaint(h, memory.Verbatim, values...)
	for _, o := range append(slices.Collect(k.Mem.Tainting(labels, memory.Compared)), k.defaults.ChosenBy(labels)...) {
		if schema := handle.Constraint(o); handle.IsInputSchema(schema) {
			schemas = listset.Add(schemas, schema)
		}
	}
	return schemas
}

// isPlaceholder reports whether the schemas are there, and hold only constants and package variables.
func (k *search) isPlaceholder(h memory.Heap, schemas []*memory.Value) bool {
	constant := slices.ContainsFunc(schemas, func(v *memory.Value) bool { return v.NonZero() != memory.False })
	k.Mem.Walk(h, schemas, func(v *memory.Value) {
		constant = constant && !v.Has(func(a memory.Alt) bool { return a.IsUnknown() || a.IsInput() && !a.IsFrom(origin.Global) })
	})
	return constant
}

// namesake returns the name field of the source whose name and description t has copied, or nil.
func (k *search) namesake(h memory.Heap, t tool) *origin.Origin {
	from := func(cells []string, meaning standard.Member) []*origin.Origin {
		origins := slices.Collect(k.Mem.Tainting(k.Mem.DeepTaint(h, memory.Verbatim, cellsNamed(t.value, cells)...), memory.Derived))
		return slices.DeleteFunc(origins, func(o *origin.Origin) bool { return k.selections[o] == nil || standard.MemberOf(o.Name) != meaning })
	}
	descriptions := from(t.typ.Tool.Descriptions, standard.Description)
	for _, name := range from(t.typ.Tool.Names, standard.Name) {
		if slices.ContainsFunc(descriptions, func(o *origin.Origin) bool { return o.Handle == name.Handle }) {
			return name
		}
	}
	return nil
}

// toolsIn returns the new tool-shaped values that the roots reach.
func (k *search) toolsIn(h memory.Heap, roots ...*memory.Value) (tools []tool) {
	k.Mem.Walk(h, roots, func(v *memory.Value) {
		r := v.Record
		if r == nil || r.Base.Has(func(a memory.Alt) bool { return a.IsFrom(origin.Handle) }) {
			return
		}
		isNew := r.Made != nil && !k.passedOn[r.Made]
		if t := cmp.Or(k.byGetters[r.Made], k.Mem.TypeOf(r.Type)); isNew && t != nil && t.Tool != nil {
			tools = append(tools, tool{t, v, r.Made})
		}
		if i := slices.IndexFunc(r.Cells, func(c memory.Cell) bool { return c.Step == origin.Key && standard.IsSchemaKey(c.Name) }); i >= 0 {
			var keys []string
			for _, c := range r.Cells {
				keys = append(keys, c.Name)
			}
			if shape := standard.ToolOfKeys(keys); shape != nil && r.Cells[i].Stored != nil && !isList(r.Cells[i].Value) {
				tools = append(tools, tool{&code.Type{Name: mapTool, Traits: standard.Traits{Tool: shape}}, v, r.Cells[i].Stored})
			}
		}
	})
	return tools
}

// isList reports whether v is a slice. One of names or remarks, under the key
// "parameters", describes a tool to people and is no schema.
func isList(v *memory.Value) bool {
	isSlice := func(a memory.Alt) bool {
		return a.InInterface() && strings.HasPrefix(string(a.Dynamic.ID), "[]") && a.Dynamic.ID != "[]uint8"
	}
	isMap := func(a memory.Alt) bool { return a.InInterface() && strings.HasPrefix(string(a.Dynamic.ID), "map[") }
	return v.Has(isSlice) && !v.Has(isMap) // a recursive func(any) any may return either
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

// commonCallee returns the innermost function whose call contains both sites, or "" if that
// is the traced function or one of its literals.
func (k *search) commonCallee(a, b *site.Site) sym.Name {
	for s := a; s != nil; s = s.Parent {
		isLibrary := known.InStandardLibrary(s.Callee.Package()) || known.IsModel(s.Callee)
		if s.Callee != "" && !isLibrary && b.Within(s) {
			if s.Callee.Home() == k.observer.Request.Func.Name {
				return ""
			}
			return s.Callee
		}
	}
	return ""
}

// noteHeld records the inputs that an artifact holds.
func (k *search) noteHeld(h memory.Heap, artifact *memory.Value) {
	w := memory.Walker{Space: k.Mem, Heap: h}
	w.Visit = func(v *memory.Value) {
		for o := range k.Mem.Tainting(k.Mem.Taint(v, memory.Verbatim), memory.Derived) {
			if keptPrivately := w.Private && o.IsHandle(); !keptPrivately && !k.usage.Narrowed.Has(v.Labels, o) {
				k.held[o] = true
			}
		}
	}
	w.Walk(artifact)
}
