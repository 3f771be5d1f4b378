package flow

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file follows values through encoders and decoders, such as JSON's.

// mirror returns a deep copy of v. The copy of an input is still known as that
// input, so that what becomes of a schema can be followed through JSON.
func (m *machine) mirror(st *state, at *site, name sym.Name, v *value) *value {
	var inputs []alt
	var others markSet
	built := false
	var visit func(v *value, depth int)
	visit = func(v *value, depth int) {
		if v == nil {
			return
		}
		others = others.union(v.marks)
		for _, a := range v.alts {
			switch {
			case a.kind == input:
				inputs = append(inputs, alt{atom: m.atom(atomKey{kind: input, origin: a.origin, mirror: at}), unless: a.unless})
				m.walk(st.heap, []*value{v.with(a)}, func(v *value) {
					others = others.union(m.keep(m.taint(v, derives), func(k *mark) bool { return k.origin == nil || !k.origin.Below(a.origin) }))
				})
			case a.kind == ref && depth < 3:
				visit(m.load(st.heap, v.with(a)), depth+1)
			case a.kind != zero:
				built, others = true, others.union(m.deepTaint(st, derives, v.with(a)))
			}
		}
		if v.rec != nil {
			r := *v.rec
			others = others.union(m.skippedIn(&r))
			visit(r.base, depth)
			built = built || !r.base.has(func(a alt) bool { return a.kind == input })
			r.base = nil
			others = others.union(m.deepTaint(st, derives, &value{rec: &r}))
		}
	}
	visit(v, 0)
	copied := &value{alts: tidy(inputs), marks: m.only(others, ^shallow)}
	if built || len(inputs) == 0 {
		return m.join(copied, m.inputOf(m.rootAt(at, name.Short()+"()", Library, sym.Interface)))
	}
	return copied
}

// decode fills what dst points to from src. If shares is set, the result may
// refer to the memory of src.
func (m *machine) decode(c call, name sym.Name, src, dst *value, shares bool) {
	st := c.st
	m.escapeMethods(c, dst)
	// Decoders reuse the maps, slices and pointers that they find in place.
	reused := dst
	w := walker{machine: m, heap: st.heap, decoding: !shares}
	w.visit = func(v *value) {
		if shared := v.filter(func(a alt) bool {
			return a.kind == input && a.origin.Kind.Shares() && (a.origin.Kind != sym.Interface || a.dyn == nil && v != dst)
		}); shared != nil && len(shared.alts) > 0 {
			reused = m.join(reused, &value{alts: shared.alts, marks: shared.marks})
		}
	}
	w.value(dst)
	m.noteWrite(st, c.at, reused, name.Short(), src)
	m.runCoders(c, dst, "Unmarshal")
	decoded := m.mirror(st, c.at, name, src)
	for _, a := range dst.altsOrNil() {
		if a.dyn == nil {
			continue
		}
		if !src.has(func(a alt) bool { return m.strict.has(func(b alt) bool { return a.atom == b.atom }) }) {
			decoded = decoded.marked(m.noteDecoding(c.at, decoded, a.dyn.id))
		}
	}
	if shares {
		decoded = m.join(decoded, m.opaqueResult(st, c.at, name.Short()+"()", Opaque, sym.Interface, []*value{src}))
	}
	m.modify(st, c.at, dst, func(old *value) *value {
		if shares || old.rec != nil {
			return m.join(old, decoded) // what the source lacks stays
		}
		return decoded
	})
}

// runCoders calls the methods, with names that start with verb, by which the
// parts of v encode or decode themselves.
func (m *machine) runCoders(c call, v *value, verb string) {
	for _, a := range v.altsOrNil() {
		if a.dyn == nil {
			continue
		}
		t := m.prog.Type(sym.TypeID(strings.TrimLeft(string(a.dyn.id), "*[]")).Named())
		for i := 0; t != nil && i < len(t.Coders); i++ {
			if fn := m.prog.Func(t.Coders[i]); fn != nil && fn.FirstParty && strings.HasPrefix(fn.Name.Last(), verb) {
				at := m.variant(c.at, 2000+i)
				data := m.inputOf(m.rootAt(at, "data", Library, sym.Interface))
				args := []*value{data}
				if verb == "Unmarshal" {
					args = []*value{m.allocate(c.st, at, m.zero), data}
				}
				m.callNamed(call{at: at, st: &state{world: world{heap: c.st.heap}}, args: args, results: []sym.Kind{sym.Error}}, &callable{name: fn.Name}, nil)
			}
		}
	}
}

// noteDecoding records that a schema is decoded into a struct that may have no
// place for some of its keywords.
func (m *machine) noteDecoding(at *site, decoded *value, into sym.TypeID) markSet {
	t := m.prog.Type(sym.TypeID(strings.TrimLeft(string(into), "*")).Named())
	if t == nil || len(t.Keywords) == 0 || t.CatchAll {
		return nil
	}
	var marks markSet
	for _, a := range decoded.alts {
		if a.kind == input && a.origin.Constraint() != nil {
			marks = marks.union(m.drop(at, Drop{Schema: a.origin, Into: t}))
		}
	}
	return marks
}
