package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
)

func (m *machine) findBuilt() {
	m.trace.Built = m.built()
	for _, b := range m.trace.Built {
		m.judgeSwitches(m.final, b.Artifact.v)
	}
}

// built looks among the values that got out for tool-shaped ones that hold the
// schema of a source.
func (m *machine) built() []Built {
	if len(m.trace.Sources) == 0 {
		return nil
	}
	var all []Built
	st := &state{world: world{heap: m.final}}
	for _, v := range m.toolsIn(m.final, m.visible()...) {
		t := m.prog.Type(v.rec.typ.Named())
		var schemas []*Origin
		note := func(o *Origin) {
			if schema := o.Constraint(); schema != nil && standard.MemberOf(schema.Name) == standard.InputSchema {
				schemas = appendNew(schemas, schema)
			}
		}
		m.each(m.deepTaint(st, quotes, cellsNamed(v, t.Tool.Inputs)...), quotes|derives|compares|chosen, func(k mark) {
			if k.kind != chosen {
				note(k.origin)
				return
			}
			for _, o := range k.sw.Subjects {
				note(o)
			}
		})
		for _, schema := range schemas {
			source := schema.handle
			if source.Tool.Name != t.Name && !slices.ContainsFunc(schema.selections, func(at *site) bool { return m.inOneCallee(at, v.rec.made) }) {
				all = append(all, Built{source, t, Value{m: m, heap: m.final, v: v}})
			}
		}
	}
	return all
}

// toolsIn returns the new tool-shaped values that the roots reach.
func (m *machine) toolsIn(h heap, roots ...*value) (tools []*value) {
	m.walk(h, roots, func(v *value) {
		if v.rec == nil || v.rec.made == nil || v.rec.typ == "" || v.rec.base.has(func(a alt) bool { return a.kind == input && a.origin.Source == Handle }) {
			return
		}
		if t := m.prog.Type(v.rec.typ.Named()); t != nil && t.Tool != nil {
			tools = append(tools, v)
		}
	})
	return tools
}

// cellsNamed returns the fields of v with those names, promoted ones too.
func cellsNamed(v *value, names []string) []*value {
	var found []*value
	for _, c := range v.rec.cells {
		if slices.Contains(names, c.name) {
			found = append(found, c.val)
		} else if c.val != nil && c.val.rec != nil && !c.val.rec.list {
			found = append(found, cellsNamed(c.val, names)...)
		}
	}
	return found
}

// inOneCallee reports whether the innermost call around both sites is of some
// other function, which is then the one that does the bridging.
func (m *machine) inOneCallee(a, b *site) bool {
	for s := a; s != nil; s = s.parent {
		if path, _ := s.callee.Split(); s.callee != "" && !known.InStandardLibrary(path) && !IsModel(s.callee) && b.within(s) {
			return s.callee.Home() != m.Func.Name
		}
	}
	return false
}
