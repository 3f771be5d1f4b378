package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A call is a call in progress.
type call struct {
	at      *site
	st      *state // its world is the callee's to change
	args    []*value
	results []sym.Kind
	textual bool // the first result holds text
}

// with returns the call with other arguments and a world of its own.
func (c call) with(args ...*value) call {
	c.st, c.args = &state{world: c.st.world}, args
	return c
}

func (c call) returns(results ...*value) []outcome { return []outcome{{c.st.world, results}} }

// A frameCall is a call instruction with what its frame knows of it.
type frameCall struct {
	in      *code.Instr
	results []sym.Kind
	static  *callable
}

// transfer runs an instruction that calls, and returns the states after it.
func (fr *frame) transfer(st *state, in *code.Instr) []*state {
	if in.Op == code.OpRunDefers {
		return fr.runDefers(st)
	}
	at := fr.site(in)
	fc := &frameCall{in: in, results: fr.body.Kinds[in.Dst:][:in.Results]}
	operands := make([]*value, len(in.Args))
	for i, reg := range in.Args {
		if i == 0 && in.Op == code.OpCall && reg < 0 && fr.body.Consts[^reg].Class == code.ConstFunc {
			c := &fr.body.Consts[^reg]
			fc.static = &callable{name: sym.Name(c.Text), types: fr.instantiate(sym.Name(c.Text), c.TypeArgs)}
			continue
		}
		operands[i] = fr.produced(st, fr.argument(st, reg, in), true)
	}
	switch {
	case in.Flags&code.Deferred != 0:
		st.defers = slices.Clone(st.defers)
		if i := slices.IndexFunc(st.defers, func(d deferred) bool { return d.at == at }); i >= 0 {
			fr.joinAll(operands, st.defers[i].operands) // in a loop
			st.defers = slices.Delete(st.defers, i, i+1)
		}
		st.defers = append(st.defers, deferred{at: at, call: fc, operands: operands})
		return []*state{st}
	case in.Flags&code.Concurrent != 0:
		fr.spawn(st, at, fr.dispatch(st, at, fc, operands), operands[0])
		return []*state{st}
	}
	outcomes := fr.dispatch(st, at, fc, operands)
	states := make([]*state, len(outcomes))
	for i, out := range outcomes {
		states[i] = st
		if i < len(outcomes)-1 {
			states[i] = st.fork()
		}
		states[i].world = out.world
		for n := range in.Results {
			v := fr.unknown
			if n < len(out.results) && out.results[n] != nil {
				v = fr.informed(&out.world, out.results[n])
			}
			states[i].regs[int(in.Dst)+n] = v
		}
		fr.noteDiscards(states[i], at, in)
	}
	return states
}

// noteDiscards remembers a call that throws away a result with Degradations in it.
func (fr *frame) noteDiscards(st *state, at *site, in *code.Instr) {
	for n := range in.Results {
		if reg := int(in.Dst) + n; len(st.did) > 0 && !fr.used.has(reg) {
			fr.each(fr.deepTaint(st, quotes, st.regs[reg]), partOfLoss, func(k mark) { k.loss.discards = at.path() })
		}
	}
}

func (fr *frame) dispatch(st *state, at *site, fc *frameCall, operands []*value) []outcome {
	c := call{at: at, st: &state{world: st.world}, args: operands[1:], results: fc.results, textual: fc.in.Flags&code.Textual != 0}
	switch {
	case fc.static != nil:
		return fr.callNamed(c, fc.static, nil)
	case fc.in.Op == code.OpInvoke:
		static := fr.resolve(fc.in.Type)
		if strings.HasPrefix(string(static), "$") && len(fc.in.TypeArgs) > 0 {
			static = fc.in.TypeArgs[0]
		}
		return fr.invoke(c, operands[0], sym.Name(fc.in.Name), static)
	}
	for _, a := range operands[0].altsOrNil() {
		if a.kind == input {
			fr.classify(a.origin, fc.in.Type)
		}
	}
	return fr.callValue(c, operands[0])
}

func (v *value) altsOrNil() []alt {
	if v == nil {
		return nil
	}
	return v.alts
}

// spawn runs a goroutine at once. A literal is run again at the end, by when it
// can see what the rest of the function sent to it.
func (m *machine) spawn(st *state, at *site, outcomes []outcome, f *value) {
	for i, out := range outcomes {
		if i == 0 {
			st.world = out.world
		} else {
			m.absorb(&st.world, &out.world)
		}
	}
	st.did = st.did.union(m.effect(at, known.Effect{Class: known.Goroutines}, false))
	literals := f.filter(func(a alt) bool { return a.kind == function })
	st.heap = st.heap.set(m.outside.id, m.join(st.heap.get(m.outside.id), literals))
}

func (fr *frame) runDefers(st *state) []*state {
	states := []*state{st}
	defers := st.defers
	st.defers = nil
	for _, d := range slices.Backward(defers) {
		var after []*state
		for _, st := range states {
			for _, out := range fr.dispatch(st, d.at, d.call, d.operands) {
				next := st.fork()
				next.world = out.world
				fr.gather(&after, next)
			}
			if d.optional {
				fr.gather(&after, st)
			}
		}
		states = after
	}
	return states
}

func (m *machine) callable(made *site, fn callable) *callable {
	if m.callables[made] == nil {
		fn.made = made
		m.callables[made] = &fn
	}
	return m.callables[made]
}

func bindingAt(i int) selector {
	return selector{step: Field, name: strconv.Itoa(i), kind: sym.Pointer}
}

// makeFunc returns a function value, and remembers it in case nothing calls it.
func (m *machine) makeFunc(st *state, fn *callable, bindings []*value) *value {
	key := atomKey{kind: function, fn: fn}
	if len(bindings) > 0 {
		r := &record{}
		for i, v := range bindings {
			r = r.withCell(cell{selector: bindingAt(i), val: v})
		}
		key.obj = m.allocate(st, fn.made, &value{rec: r}).alts[0].obj
	}
	v := m.single(key)
	if !m.called[fn] && m.firstTime(fn.made, "made", nil) {
		m.created = append(m.created, creation{v.alts[0], st.heap})
	}
	return v
}

// alternatives runs one call for each of several targets. A Degradation counts
// as recorded if any of them records it: the others are the host's choice.
func (m *machine) alternatives(c call, alts []alt, run func(call, alt) []outcome) []outcome {
	if len(alts) == 1 {
		return run(c, alts[0])
	}
	var all []outcome
	var met []*Switch
	for _, a := range alts {
		for _, out := range run(c.with(c.args...), a) {
			for _, o := range c.st.owed {
				if a.kind == input && !out.owes(o.sw) {
					met = append(met, o.sw)
				}
			}
			all = append(all, out)
		}
	}
	var outcomes []outcome
	for _, out := range all {
		out.settle(func(o *obligation) bool { return slices.Contains(met, o.sw) })
		m.collect(&outcomes, out, nil)
	}
	return outcomes
}

// callValue calls whatever function f may be.
func (m *machine) callValue(c call, f *value) []outcome {
	return m.alternatives(c, f.altsOrNil(), func(c call, a alt) []outcome {
		switch {
		case a.nonZero() == canBeFalse:
			return nil
		case a.kind != function:
			return m.callForeign(c, f.with(a), "")
		}
		m.called[a.fn] = true
		var bindings []*value
		if a.obj != nil {
			content := m.content(c.st.heap, a.obj)
			for i := 0; content != nil && content.rec != nil && i < len(content.rec.cells); i++ {
				bindings = append(bindings, m.project(content, bindingAt(i)).marked(m.only(f.marks, chosen|defaulted)))
			}
		}
		switch {
		case a.fn.bound && len(bindings) == 0:
			return nil
		case a.fn.iface != "":
			return m.invoke(c, bindings[0], a.fn.name, a.fn.iface)
		case a.fn.bound:
			c.args, bindings = append(bindings, c.args...), nil
		}
		outcomes := m.callNamed(c, a.fn, bindings)
		// A switch that picks a function decides what that returns.
		if picked := m.only(f.marks, chosen|defaulted); len(picked) > 0 {
			for _, out := range outcomes {
				for i, v := range out.results {
					out.results[i] = v.marked(picked)
				}
			}
		}
		return outcomes
	})
}

// invoke calls a method of whatever the interface, of the given type, may hold.
func (m *machine) invoke(c call, receiver *value, method sym.Name, static sym.TypeID) []outcome {
	if receiver == nil {
		return nil
	}
	if t := m.prog.Type(static.Named()); t != nil && len(t.Methods) > 0 {
		receiver = m.box(c.st, c.at, receiver, static, nil) // a type parameter's argument
	}
	return m.alternatives(c, receiver.alts, func(c call, a alt) []outcome {
		if a.nonZero() == canBeFalse {
			return nil
		}
		if a.kind == input {
			m.classify(a.origin, static)
		}
		if a.dyn == nil {
			return m.invokeUnknown(c, receiver.with(a), method, static)
		}
		concrete, owner := m.unbox(c.st.heap, receiver, a), a.dyn.id.Named()
		if t := m.prog.Type(owner); t != nil {
			if target, ok := t.Method(method.Last()); ok {
				return m.callMethod(c, concrete, a.dyn.id.IsPointer(), target)
			}
		}
		if path, _ := owner.Split(); strings.Contains(string(owner), ":") && known.InStandardLibrary(path) {
			if concrete.has(func(a alt) bool { return a.kind == function }) {
				return m.callValue(c, concrete) // an adapter type such as http.HandlerFunc
			}
			c.args = append([]*value{concrete}, c.args...)
			return m.callNamed(c, &callable{name: owner + "." + sym.Name(method.Last())}, nil)
		}
		return m.invokeUnknown(c, receiver.with(a), method, static)
	})
}

// callMethod finds the receiver of a method, which may be promoted, and calls it.
func (m *machine) callMethod(c call, v *value, isPointer bool, method code.Method) []outcome {
	for _, hop := range method.Via {
		s := selector{step: Field, name: hop.Field, owner: hop.Owner, kind: hop.Kind, flags: code.Embedded}
		switch {
		case !isPointer:
			v, isPointer = m.project(v, s), hop.Kind == sym.Pointer
		case hop.Kind == sym.Pointer || hop.Kind == sym.Interface || hop.Kind == sym.Error:
			v, isPointer = m.load(c.st.heap, m.address(v, s)), hop.Kind == sym.Pointer
		default:
			v = m.address(v, s)
		}
	}
	if method.Dynamic {
		return m.invoke(c, v, method.Func, "")
	}
	if isPointer && !method.Pointer {
		v = m.load(c.st.heap, v)
	}
	c.args = append([]*value{v}, c.args...)
	return m.callNamed(c, &callable{name: method.Func}, nil)
}

// lookup returns the function to step into for a name, or nil.
func (m *machine) lookup(name sym.Name) *code.Func {
	if model := m.models[known.Canonical(name)]; model != nil {
		return model
	}
	return m.prog.Func(name)
}

// callNamed calls a function that is known by name.
func (m *machine) callNamed(c call, target *callable, bindings []*value) []outcome {
	name := target.name
	if outcomes, ok := m.watched(c, name); ok {
		return outcomes
	}
	if outcomes, ok := m.callResolverMethod(c, name); ok {
		return outcomes
	}
	if m.IsBridge != nil && m.IsBridge(name) {
		m.escape(c.st, c.at, toOutside, c.args...)
		return m.resultsFrom(c, name.Short()+"()", Opaque, nil)
	}
	fn := m.lookup(name)
	if m.IsSecretSource != nil && m.IsSecretSource(name) {
		m.effect(c.at, known.Effect{Class: known.SecretStore, API: name}, false)
		return m.plainResults(c, name, Library)
	}
	if outcomes, ok := m.callLibrary(c, name, fn); ok {
		return outcomes
	}
	logger := known.LooksLikeLogging(name) && len(c.results) == 0
	if logger {
		m.report(c.st, c.at, toLog, c.args)
	}
	if fn == nil || fn.Body == nil || !m.worthEntering(c, fn) {
		return m.callSummary(c, name, fn, logger)
	}
	entry := m.frameSite(c.at, name, Calls)
	entry.logging = entry.logging || logger
	if onceModels[known.Canonical(name)] && !hasOwnOnce(c, name) {
		entry.once = true
		entry.ownCache = entry.ownCache || len(m.stack) > 1 && c.args[0].has(alt.isHandleMemory)
	}
	m.noteEntry(c, fn)
	operands := make([]*value, len(fn.Body.Params)+len(fn.Body.Free))
	copy(operands[:len(fn.Body.Params)], c.args)
	copy(operands[len(fn.Body.Params):], bindings)
	var outcomes []outcome
	if owner := m.recursionOwner(fn, operands); owner != nil {
		outcomes = m.recurse(c, owner, operands)
	} else {
		outcomes = m.run(fn, entry, c.st.world, operands, target.types)
	}
	return m.asSlug(c, name, outcomes)
}

// hasOwnOnce reports whether the call is of a sync.Once that was made for it, and
// so runs its function every time.
func hasOwnOnce(c call, name sym.Name) bool {
	return name == "sync:Once.Do" && !c.args[0].has(func(a alt) bool { return a.kind != ref || a.obj.global || a.obj.origin != nil })
}

// asSlug makes the result of a concrete handle's Slug method its slug, however
// the method comes by it.
func (m *machine) asSlug(c call, name sym.Name, outcomes []outcome) []outcome {
	if len(c.args) != 1 || len(c.results) == 0 || c.results[0] != sym.String {
		return outcomes
	}
	for _, t := range m.targets(c.args[0]) {
		if o := t.obj.origin; o != nil && o.handle != nil && o.handle.slug == name.Last() && (o == o.handle || o.Embedded && o.IsMember()) {
			for _, out := range outcomes {
				out.results[0] = m.inputOf(m.child(o.handle, selector{step: Getter, name: name.Last(), kind: sym.String}))
			}
		}
	}
	return outcomes
}

// noteEntry records that fn is run, and whether on one of the traced handles.
func (m *machine) noteEntry(c call, fn *code.Func) {
	given := m.trace.Entered[fn.Name]
	if !given && fn.FirstParty {
		for _, arg := range c.args {
			content := m.load(c.st.heap, arg.filter(func(a alt) bool { return a.kind == ref && a.path == nil }))
			candidates := []*value{arg, content, m.project(content.listOrNil(), anyElement)}
			if content != nil && content.rec != nil {
				candidates = append(candidates, content.rec.base)
			}
			if arg != nil && arg.rec != nil {
				candidates = append(candidates, arg.rec.base)
			}
			given = given || slices.ContainsFunc(candidates, func(v *value) bool {
				return v.has(func(a alt) bool { return a.kind == input && (a.origin == a.origin.handle || a.origin.collection) })
			})
		}
	}
	m.trace.Entered[fn.Name] = given
}

func (v *value) listOrNil() *value {
	if v == nil || v.rec == nil || !v.rec.list {
		return nil
	}
	return v
}

// worthEntering reports whether to step into fn rather than use its summary.
func (m *machine) worthEntering(c call, fn *code.Func) bool {
	if isModel(fn) || strings.Contains(string(fn.Name), "$") {
		return true // it has no summary
	}
	if len(m.stack) > maxDepth {
		m.gap(c.at, OfEverything, "the budget of "+strconv.Itoa(maxDepth)+" nested calls ran out")
		return false
	}
	if m.steps > m.budget() {
		if !m.overBudget {
			m.overBudget, m.trace.Incomplete = true, true
			m.gap(c.at, OfEverything, m.outOfSteps())
		}
		return false
	}
	// One call into a dependency must not use up the budget of the code around it.
	i := slices.IndexFunc(m.stack, func(fr *frame) bool { return !fr.fn.FirstParty && !isModel(fr.fn) })
	if !fn.FirstParty && i >= 0 && m.steps-m.stack[i].began > dependencySteps {
		return false
	}
	// A bridge answers only for its source, so big code that never sees it is skipped.
	return !m.FindSources || fn.Summary.Weight < lightWeight || m.exposure(c.st, c.args) != 0
}
