package flow

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A creation is a function value and the heap in which it was made.
type creation struct {
	alt
	heap heap
}

// A task is a function or method that someone else may call later.
type task struct {
	target *atom
	dyn    *dynamicType
	method string
}

// runLater runs what the traced function leaves for others to call: the
// functions and methods in its results or handed out, and the closures that it
// made and never called.
func (m *machine) runLater() {
	m.done = map[task]int{}
	// A function that has bridged nothing so far can still do so in its literals.
	m.literalsOnly = m.FindSources && len(m.built()) == 0
	// The second round sees what the first left behind.
	for m.round = 1; m.round <= 2; m.round++ {
		before := m.final
		for progress := true; progress; {
			progress = m.runReachable()
			for i := 0; i < len(m.created) && !progress; i++ {
				if c := m.created[i]; !m.called[c.fn] && c.fn.made.phase != Load && !isModel(c.fn.made.fn) {
					m.called[c.fn], progress = true, true
					m.final, _ = m.joinHeaps(m.final, c.heap)
					m.runFunc(c.alt)
				}
			}
		}
		if !m.rewrote(before) {
			break
		}
	}
	for _, loss := range m.trace.Losses {
		if loss.sent {
			loss.Dropped = nil
		} else if loss.Dropped != nil && loss.discards != nil {
			loss.Dropped = loss.discards
		} else if loss.Dropped != nil && !loss.Out {
			loss.Dropped = loss.Path
		}
	}
}

// rewrote reports whether later code stored references in memory that was
// there before it ran.
func (m *machine) rewrote(before heap) bool {
	for id := range m.final.since(before) {
		if before.get(id) != nil && id != m.outside.id && id != m.hooked.id {
			return true
		}
	}
	return false
}

// runReachable runs what others can get at and has not run in this round.
func (m *machine) runReachable() (progress bool) {
	var pending []func()
	once := func(t task, run func()) {
		if m.done[t] < m.round {
			m.done[t] = m.round
			pending = append(pending, run)
		}
	}
	methods := func(v *value, a alt, wanted func(string) bool) {
		t := m.ownType(a.dyn.id)
		if t == nil || m.literalsOnly {
			return
		}
		for _, method := range t.Methods {
			if wanted(method.Name) && !method.Dynamic && (a.dyn.id.IsPointer() || !method.Pointer || a.dyn.boxed) {
				once(task{a.atom, a.dyn, method.Name}, func() { m.runMethod(v, a, method) })
			}
		}
	}
	offered := func(v *value, a alt) {
		methods(v, a, func(name string) bool {
			// What decodes into a bridge's artifact is not the bridge's doing.
			isHook := slices.Contains(known.Hooks, name) && (!m.FindSources || name != "UnmarshalJSON")
			return isHook || slices.Contains(a.dyn.methods, name)
		})
	}
	for _, artifact := range m.typedArtifacts() {
		for _, a := range artifact.altsOrNil() {
			if a.dyn != nil && a.kind != zero && !a.isHandleMemory() {
				methods(artifact, a, func(string) bool { return true })
			}
		}
	}
	hooked := m.final.get(m.hooked.id)
	for _, a := range hooked.altsOrNil() {
		offered(hooked, a)
	}
	m.walk(m.final, m.visible(), func(v *value) {
		for _, a := range v.alts {
			if a.kind == function {
				once(task{target: a.atom}, func() { m.runFunc(a) })
			}
			if a.dyn != nil {
				offered(v, a)
			}
		}
	})
	for _, run := range pending {
		run()
	}
	return len(pending) > 0
}

// visible returns the values that others can get at.
func (m *machine) visible() []*value {
	return append(slices.Clip(m.results), m.final.get(m.outside.id))
}

// typedArtifacts returns the artifacts, each in an interface that tells its type.
func (m *machine) typedArtifacts() []*value {
	if m.ArtifactType == "" || m.FindSources {
		return nil
	}
	var all []*value
	st := &state{world: world{heap: m.final}}
	for i, v := range m.artifacts {
		if m.ManyArtifacts {
			v = m.project(m.load(st.heap, v), anyElement)
		}
		at := m.variant(m.top, 1<<22+i)
		at.pos = m.returnPos
		id := m.ArtifactType
		if t := m.prog.Type(id.Named()); t == nil || len(t.Methods) == 0 {
			id = "any"
		}
		all = append(all, m.box(st, at, v, id, nil))
	}
	m.final = st.heap
	return all
}

func (m *machine) laterSite(from *site, name sym.Name) *site {
	at := m.intern(siteKey{parent: from, link: Provides, n: m.round}, from.fn, from.pos)
	at = m.variant(at, m.ordinal(name))
	at.phase = Later
	return at
}

// ordinal numbers names in the order in which they are first asked about.
func (m *machine) ordinal(name sym.Name) int {
	m.names = appendNew(m.names, name)
	return slices.Index(m.names, name)
}

func (m *machine) runFunc(a alt) {
	if m.literalsOnly && a.fn.name.Home() != m.Func.Name {
		return
	}
	// A closure that later code made is run in that code's context; past a few
	// generations there is nothing new to see.
	generations := 0
	for s := a.fn.made; s != nil; s = s.parent {
		if s.link == Provides && s.callee == "" {
			generations++
		}
	}
	if generations > 2 && m.hasEntered(a.fn.name) {
		return
	}
	at := m.laterSite(a.fn.made, a.fn.name)
	a.dyn = nil
	m.callFromOutside(at, a.fn.name, a.fn.bound, func(c call) []outcome { return m.callValue(c, &value{alts: []alt{a}}) })
}

func (m *machine) hasEntered(name sym.Name) bool {
	_, ok := m.trace.Entered[name]
	return ok
}

func (m *machine) runMethod(v *value, a alt, method code.Method) {
	if fn := m.prog.Func(method.Func); fn == nil || !fn.FirstParty || !token.IsExported(method.Name) && m.hasEntered(method.Func) && m.round == 1 {
		return
	}
	from := m.variant(m.top, 1<<23)
	from.pos = m.returnPos
	if a.obj != nil && a.obj.site != nil && a.obj.site.pos.Line != 0 {
		from = a.obj.site
	}
	if from.phase == Later && m.hasEntered(method.Func) {
		return // a value that a method made, of a type whose methods have been seen
	}
	m.callFromOutside(m.laterSite(from, method.Func), method.Func, true, func(c call) []outcome {
		if a.dyn.boxed && method.Pointer {
			a.dyn = nil
			return m.callMethod(c, v.with(a), true, method)
		}
		return m.callMethod(c, m.unbox(c.st.heap, v, a), a.dyn.id.IsPointer(), method)
	})
}

// callFromOutside runs a function on arguments of which nothing is known.
func (m *machine) callFromOutside(at *site, name sym.Name, bound bool, run func(call) []outcome) {
	c := call{at: at, st: &state{world: world{heap: m.final}}, results: []sym.Kind{sym.Interface}}
	fn := m.lookup(name)
	if fn != nil && fn.Body != nil {
		for i, p := range fn.Body.Params {
			if i == 0 && bound {
				continue
			}
			o := m.rootAt(m.variant(at, i), p.Name, Caller, p.Kind)
			m.classify(o, p.Type)
			m.noteParam(m.frameSite(at, name, Calls), fn, p, o)
			c.args = append(c.args, m.inputOf(o))
		}
	}
	m.guarded(func() {
		for _, out := range run(c) {
			st := &state{world: out.world}
			n := len(out.results)
			fails := n > 0 && m.any(out.results[n-1].marksOrNil(), failure) && out.results[n-1].nonZero() == canBeTrue
			st.did = nil
			m.finish(st, at, out.results, fails)
			m.results = append(m.results, out.results...)
			m.final, _ = m.joinHeaps(m.final, st.heap)
		}
	})
}
