package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/known"
)

// findBuilt looks among the values that got out for tool-shaped ones that hold
// the schema of a source.
func (m *machine) findBuilt() {
	if len(m.trace.Sources) == 0 {
		return
	}
	var tools []*value
	m.walk(m.final, m.visible(), func(v *value) {
		if v.rec == nil || v.rec.made == nil || v.rec.typ == "" || v.rec.base.has(func(a alt) bool { return a.kind == input && a.origin.Source == Handle }) {
			return
		}
		if t := m.prog.Type(v.rec.typ.Named()); t != nil && t.Tool != nil {
			tools = append(tools, v)
		}
	})
	st := &state{world: world{heap: m.final}}
	for _, v := range tools {
		t := m.prog.Type(v.rec.typ.Named())
		var schemas []*Origin
		m.each(m.deepTaint(st, quotes, cellsNamed(v, t.Tool.Inputs)...), quotes|derives|compares, func(k mark) {
			if schema := k.origin.Constraint(); schema != nil && known.MemberOf(schema.Name) == known.InputSchema {
				schemas = appendNew(schemas, schema)
			}
		})
		for _, schema := range schemas {
			source := schema.handle
			inner := slices.ContainsFunc(schema.selections, func(at *site) bool { return sharesCallee(at, v.rec.made) })
			if source.Tool.Name != t.Name && !inner {
				m.trace.Built = append(m.trace.Built, Built{source, t, Value{m: m, heap: m.final, v: v}})
				m.judgeSwitches(m.final, v)
			}
		}
	}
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

// sharesCallee reports whether both sites are within one call of a declared
// function, which is then the one that does the bridging.
func sharesCallee(a, b *site) bool {
	for s := a; s != nil; s = s.parent {
		if s.callee != "" && isDeclared(s.callee) && b.within(s) {
			return true
		}
	}
	return false
}

func isDeclared(name code.Name) bool {
	path, _ := name.Split()
	return !strings.Contains(string(name), "$") && !known.InStandardLibrary(path) && path != modelPackage
}
