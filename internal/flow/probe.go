package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file lets a rule ask about code that is neither adapter nor bridge: it
// stops at calls of the rule's choosing, and runs the values found there.

// A Watched is a call that [Request.Watch] picked, and that was not stepped into.
type Watched struct {
	Path   Path
	Callee sym.Name
	Args   []Value // a receiver is the first
	// After lists the watched calls that come before it on some path.
	After []*Watched

	site *site
}

// A Case is a constant that an input is compared with or looked up among.
type Case struct {
	Text string
	Path Path
}

// watched records the call and answers it, if it is one to stop at.
func (m *machine) watched(c call, name sym.Name) ([]outcome, bool) {
	if m.Watch == nil || !m.Watch(name) {
		return nil, false
	}
	// An initialiser is traced in its own right, not for whoever reads its variable.
	if c.at.phase != Load {
		w := &Watched{Path: c.at.path(), Callee: name, site: c.at}
		for _, arg := range c.args {
			w.Args = append(w.Args, Value{m: m, heap: c.st.heap, v: arg, from: c.at})
		}
		m.each(c.st.did, passedWatch, func(k mark) {
			if k.watched.site != c.at {
				w.After = append(w.After, k.watched)
			}
		})
		// A loop comes round until nothing changes, and its last round knows most.
		if i := slices.IndexFunc(m.trace.Watched, func(old *Watched) bool { return old.site == c.at }); i >= 0 {
			*m.trace.Watched[i] = *w
			w = m.trace.Watched[i]
		} else {
			m.trace.Watched = append(m.trace.Watched, w)
		}
		c.st.did = c.st.did.union(m.marks(mark{kind: passedWatch, watched: w}))
	}
	if m.probing {
		return nil, false
	}
	return m.resultsFrom(c, name.Short()+"()", Opaque, nil), true
}

// Call runs the function that v is on unknown arguments, which become the Roots
// of a trace of its own. It returns nil unless v is one evident function.
func (v Value) Call(watch func(sym.Name) bool) *Trace {
	alts := v.v.altsOrNil()
	if len(alts) != 1 || alts[0].kind != function {
		return nil
	}
	a := alts[0]
	a.dyn = nil
	return v.probe(a.fn.made, a.fn.name, a.fn.bound, watch, func(c call) []outcome { return v.m.callValue(c, v.v.with(a)) })
}

// Methods returns the type of v and its exported methods. The type is nil
// unless it is evident.
func (v Value) Methods() (*code.Type, []code.Method) {
	id := v.dynamicType()
	t := v.m.prog.Type(id.Named())
	if t == nil {
		return nil, nil
	}
	return t, slices.DeleteFunc(slices.Clone(t.Methods), func(method code.Method) bool {
		viaPointer := slices.ContainsFunc(method.Via, func(e code.Embedding) bool { return e.Kind == sym.Pointer })
		return !token.IsExported(method.Name) || method.Pointer && !id.IsPointer() && !viaPointer
	})
}

func (v Value) dynamicType() sym.TypeID {
	switch alts := v.v.altsOrNil(); {
	case len(alts) == 0 && v.v != nil && v.v.rec != nil:
		return v.v.rec.typ
	case len(alts) != 1:
	case alts[0].dyn != nil:
		return alts[0].dyn.id
	case alts[0].kind == ref && alts[0].path == nil && alts[0].obj.site != nil:
		if in := alts[0].obj.site.instr; in != nil && in.Op == code.OpNew {
			return "*" + in.Type
		}
	}
	return ""
}

// Invoke is [Value.Call] for one of the [Value.Methods].
func (v Value) Invoke(method code.Method, watch func(sym.Name) bool) *Trace {
	receiver, from := v.v, v.m.top
	if len(v.v.alts) == 1 {
		receiver = v.m.unbox(v.heap, v.v, v.v.alts[0])
	}
	if v.from != nil {
		from = v.from
	}
	return v.probe(from, method.Func, true, watch, func(c call) []outcome {
		return v.m.callMethod(c, receiver, v.dynamicType().IsPointer(), method)
	})
}

func (v Value) probe(from *site, name sym.Name, bound bool, watch func(sym.Name) bool, run func(call) []outcome) *Trace {
	m := v.m
	fn := m.lookup(name)
	if fn == nil || fn.Body == nil {
		return nil
	}
	outer, outerWatch := m.trace, m.Watch
	trace := newTrace()
	m.trace, m.Watch, m.probing, m.steps, m.overBudget = trace, watch, true, 0, false
	defer func() { m.trace, m.Watch, m.probing = outer, outerWatch, false }()

	m.round++ // so that the sites are new
	at := m.laterSite(from, name)
	at.phase = Construction
	c := call{at: at, st: &state{world: world{heap: v.heap}}, results: []sym.Kind{sym.Interface}}
	for i, p := range fn.Body.Params {
		if i > 0 || !bound {
			o := &Origin{Name: p.Name, Kind: p.Kind, Source: Host}
			trace.Roots, c.args = append(trace.Roots, o), append(c.args, m.inputOf(o))
		}
	}
	m.guarded(func() {
		for _, out := range run(c) {
			ret := Return{Path: append(m.frameSite(at, name, Calls).path(), Hop{Func: fn, Pos: fn.Body.Pos})}
			ret.Path[len(ret.Path)-2].Next, ret.Path[len(ret.Path)-2].How = name, Provides
			for _, result := range out.results {
				ret.Results = append(ret.Results, Value{m: m, heap: out.heap, v: result, from: v.from})
			}
			trace.Returns = append(trace.Returns, ret)
			if watch != nil {
				m.escape(&state{world: out.world}, at, toResult, out.results...)
			}
		}
	})
	return trace
}

// noteCases records that the inputs in v are told apart by the constant texts.
func (m *machine) noteCases(at *site, v *value, texts []string) {
	if !m.probing {
		return
	}
	for _, a := range v.altsOrNil() {
		for _, text := range texts {
			if a.kind == input && text != "" && !strings.Contains(text, sym.Hole) &&
				!slices.ContainsFunc(a.origin.Cases, func(c Case) bool { return c.Text == text }) {
				a.origin.Cases = append(a.origin.Cases, Case{text, at.path()})
			}
		}
	}
}

// noteOpenEnded records that code which is not followed may tell the inputs
// among the values apart, unless the path has already settled on a case.
func (m *machine) noteOpenEnded(st *state, values ...*value) {
	if !m.probing || slices.ContainsFunc(st.facts, func(f fact) bool { return f.equal && f.atom.kind == text }) {
		return
	}
	m.each(m.deepTaint(st, quotes, values...), quotes|derives, func(k mark) { k.origin.OpenEnded = true })
}
