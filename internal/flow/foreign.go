package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file holds the calls whose bodies are not stepped into: resolvers,
// getters of interface handles, summarised functions and unknown ones.

// opaqueResult returns a value that is known only to come from the arguments.
func (m *machine) opaqueResult(st *state, at *site, name string, source Source, kind sym.Kind, args []*value) *value {
	how := derives
	switch kind {
	case sym.Bool:
		how = compares
	case sym.Error:
		how = probes
	}
	marks := m.deepTaint(st, how, args...)
	if source == Library && kind.Scalar() {
		return m.unknown.marked(marks)
	}
	if source == Opaque && kind.Shares() && m.exposure(st, args)&OfMemory != 0 {
		source = Alias
	}
	return m.inputOf(m.rootAt(at, name, source, kind)).marked(marks)
}

// plainResults ends a call whose results come from the source and from args.
func (m *machine) plainResults(c call, name sym.Name, source Source) []outcome {
	return m.resultsFrom(c, name.Short()+"()", source, c.args)
}

func (m *machine) resultsFrom(c call, name string, source Source, args []*value) []outcome {
	results := make([]*value, len(c.results))
	for i, kind := range c.results {
		results[i] = m.opaqueResult(c.st, m.variant(c.at, i), name, source, kind, args)
	}
	return c.returns(results...)
}

// callResolverMethod handles a method of a concrete resolvers type.
func (m *machine) callResolverMethod(c call, name sym.Name) ([]outcome, bool) {
	path, member := name.Split()
	receiver, _, isMethod := strings.Cut(member, ".")
	if !isMethod || len(c.args) == 0 || strings.Contains(member, "$") {
		return nil, false
	}
	for _, t := range m.targets(c.args[0]) {
		o := t.obj.origin
		if content := m.content(c.st.heap, t.obj); o == nil || t.path != nil {
			// The receiver is the address of a variable or field that holds the resolvers.
			if held := m.at(content, t.path); held != nil && len(held.alts) == 1 && held.alts[0].kind == input {
				o = held.alts[0].origin
			}
		}
		if o == nil {
			continue
		}
		named := m.IsResolvers != nil && m.IsResolvers(sym.Name(path+":"+receiver))
		if named && o.Source != Handle || o.Source == Resolvers && o.Embedded && !known.InStandardLibrary(path) {
			o.Source = Resolvers
			c.args = c.args[1:]
			return m.callResolver(c, m.child(o, selector{step: Field, name: name.Last(), kind: sym.Function})), true
		}
	}
	return nil, false
}

func (m *machine) callResolver(c call, resolver *Origin) []outcome {
	if m.firstTime(c.at, "resolver", resolver) {
		event := Call{Path: c.at.path(), Resolver: resolver, Textual: c.textual}
		if len(c.results) > 0 {
			event.Result = c.results[0]
		}
		for _, arg := range c.args {
			names, _ := constantKeys(arg)
			event.Texts = append(event.Texts, names...)
		}
		m.trace.Calls = append(m.trace.Calls, event)
	}
	m.report(c.st, c.at, toResolver, c.args)
	name := resolver.String() + "()"
	m.fillBlanks(c.st, m.inputOf(m.rootAt(c.at, name, Answer, sym.Interface)), c.args...)
	outcomes := m.resultsFrom(c, name, Answer, nil)
	for _, v := range outcomes[0].results {
		answer := v.alts[0].origin
		answer.Selected = c.at.path()
		m.each(m.deepTaint(c.st, quotes, c.args...), quotes, func(k mark) { answer.Asked = appendNew(answer.Asked, k.origin) })
	}
	return outcomes
}

// invokeUnknown calls a method of an interface whose content is not evident.
func (m *machine) invokeUnknown(c call, receiver *value, method sym.Name, static sym.TypeID) []outcome {
	a := receiver.alts[0]
	isResolver := a.kind == input && (a.origin.Source == Resolvers || a.origin.Source == Answer)
	for _, name := range []sym.Name{method, static.Named() + "." + sym.Name(method.Last())} {
		api, listed := known.Lookup(name)
		path, _ := name.Split()
		standard := name == method && known.InStandardLibrary(path) && !strings.Contains(string(name), ":interface.")
		secret := m.IsSecretSource != nil && m.IsSecretSource(name)
		if secret || m.Watch != nil && m.Watch(name) || listed && (api.Role != known.Escapes || !isResolver) || standard && !listed && (a.kind != input || a.origin != a.origin.handle) {
			c.args = append([]*value{receiver}, c.args...)
			return m.callNamed(c, &callable{name: name}, nil)
		}
	}
	if !isResolver && known.LooksLikeLogging(method) {
		m.report(c.st, c.at, toLog, c.args)
		return m.plainResults(c, method, Library)
	}
	return m.callForeign(c, receiver, method.Last())
}

// callForeign calls f, which came from outside, or its method if one is named.
func (m *machine) callForeign(c call, f *value, method string) []outcome {
	a := f.alts[0]
	if a.kind != input {
		return m.callUnknown(c, "a function value that is not evident", Opaque, nil)
	}
	o := a.origin
	name := o.String()
	if method != "" {
		name += "." + method
	}
	yields := len(c.args) == 1 && len(c.results) == 0 && c.args[0].has(func(a alt) bool { return a.kind == function })
	if yields && method == "" && o.Source != Handle && o.Source != Library && o.Kind == sym.Function {
		// The body of a loop over an iterator can only run now.
		m.callBack(c, c.args[0], m.project(f, anyElement), m.project(f, anyKey))
	}
	switch {
	case o.Source == Resolvers || o.Source == Answer:
		if method != "" {
			o = m.child(o, selector{step: Field, name: method, kind: sym.Function})
		}
		return m.callResolver(c, o)
	case o.Source == Handle && method == "" && yields && (o.collection || o.Step == Getter):
		m.callBack(c, c.args[0], m.project(f, anyElement), m.project(f, anyKey))
		return c.returns()
	case o.Source == Library:
		for _, arg := range c.args {
			m.callBack(c, arg, m.unknown.marked(f.marks), nil)
		}
		return m.resultsFrom(c, name+"()", Library, append(c.args, f))
	case method != "" && m.isGetter(c, o, method):
		m.reading = c.at
		first := m.project(f, selector{step: Getter, name: method, kind: c.results[0]})
		m.reading = nil
		outcomes := m.resultsFrom(c, name+"()", Library, nil)
		outcomes[0].results[0] = first
		return outcomes
	}
	if known.LooksLikeWarning(o.Name + " " + method) {
		m.report(c.st, c.at, toLog, c.args)
	}
	source := Opaque
	if o.Source == Host {
		source = Host
	}
	if method == "" {
		return m.callUnknown(c, "the function value "+name, source, nil)
	}
	return m.callUnknown(c, "the interface method "+name, source, f)
}

// isGetter reports whether a method of o can be taken to return a part of it.
func (m *machine) isGetter(c call, o *Origin, method string) bool {
	if len(c.results) == 0 || c.results[0] == sym.Error {
		return false
	}
	if standard.IsDefinitionGetter(method) {
		return o.Source == Handle || m.FindSources
	}
	return o.Source == Handle && (len(c.args) == 0 || standard.MemberOf(method) != standard.OtherMember)
}

// callUnknown calls code of which nothing is known. What it returns or writes
// comes from the source.
func (m *machine) callUnknown(c call, what string, source Source, receiver *value) []outcome {
	all := append(slices.Clip(c.args), receiver)
	exposed := m.exposure(c.st, all)
	m.gap(c.at, OfEffects|exposed, "it calls "+what)
	m.told(c.st, m.deepTaint(c.st, quotes, c.args...), Unfollowed)
	m.escape(c.st, c.at, toOutside, c.args...)
	name := strings.TrimPrefix(strings.TrimPrefix(what, "the function value "), "the interface method ") + "()"
	outcomes := m.resultsFrom(c, name, Opaque, all)
	junk := m.rootAt(c.at, name, source, sym.Interface)
	m.havoc(c.st, m.inputOf(junk), c.args...)
	outcomes[0].world = c.st.world
	return outcomes
}

// callSummary calls a function by what its summary says that it may do.
func (m *machine) callSummary(c call, name sym.Name, fn *code.Func, logger bool) []outcome {
	if fn == nil {
		return m.callUnknown(c, name.Short()+", whose code is not available", Opaque, nil)
	}
	m.applyEffects(c.at, name, fn, logger, c.args)
	if logger {
		return c.returns()
	}
	summary := &fn.Summary
	var written, returned []*value
	for i, arg := range c.args {
		if summary.Writes.Has(i) {
			written = append(written, arg)
		}
		if summary.Returns.Has(i) {
			returned = append(returned, arg)
		}
		if summary.Calls.Has(i) {
			m.callBack(c, m.join(arg, m.project(m.load(c.st.heap, arg.filter(func(a alt) bool { return a.kind == ref })).listOrNil(), anyElement)), nil, nil)
		}
	}
	m.gapIn(c.at, name, m.exposure(c.st, written)&OfMemory, name.Short()+" is known only by a summary, and may write what it is given")
	m.told(c.st, m.deepTaint(c.st, quotes, c.args...), Unfollowed)
	if len(written) > 0 || len(summary.Effects) > 0 || summary.Opaque != "" {
		m.escape(c.st, c.at, toOutside, c.args...)
	}
	label := name.Short() + "()"
	var marks markSet
	if !m.FindSources || !summary.Has(known.Network) { // a server's answer is not the tool that was sent
		marks = m.deepTaint(c.st, derives, c.args...)
	}
	outcomes := m.resultsFrom(c, label, Opaque, returned)
	for i, kind := range c.results {
		if kind != sym.Error {
			outcomes[0].results[i] = outcomes[0].results[i].marked(marks)
		}
	}
	m.havoc(c.st, m.inputOf(m.rootAt(c.at, label, Opaque, sym.Interface)).marked(marks), written...)
	outcomes[0].world = c.st.world
	return outcomes
}

// applyEffects records the effects in the summary of fn, called with args.
func (m *machine) applyEffects(at *site, name sym.Name, fn *code.Func, logger bool, args []*value) {
	for _, effect := range fn.Summary.Effects {
		effect.Via = append([]sym.Name{name}, effect.Via...)
		details := []string{effect.Detail}
		if effect.Class == known.Environment && effect.Detail == sym.Hole {
			// A getenv with a default, or with a type: the name is the caller's.
			for _, arg := range args {
				if names, _ := constantKeys(arg); len(names) > 0 && !slices.ContainsFunc(names, func(n string) bool { return !standard.IsVariableName(n) }) {
					details, effect.FirstParty = names, at.firstParty()
					break
				}
			}
		}
		for _, effect.Detail = range details {
			m.each(m.effect(at, effect, true), resultOf, func(k mark) { k.effect.Logging = k.effect.Logging || logger })
		}
	}
	if m.firstTime(at, "summary", nil) && len(fn.Summary.Packages) > 0 {
		m.trace.Calls = append(m.trace.Calls, Call{Path: at.path(), Callee: name, Reaches: fn.Summary.Packages})
	}
	switch {
	case logger:
	case m.overBudget && fn.Body != nil && fn.Summary.Opaque == "": // the budget's own gap says why
	case fn.Summary.Opaque != "":
		m.gapIn(at, name, OfEffects, name.Short()+" is known only by a summary, and "+fn.Summary.Opaque)
	case fn.FirstParty:
		m.gap(at, OfEffects, name.Short()+" is too far away to be known by more than a summary")
	}
}

// callBack lets a library call the functions in f any number of times. Their
// last parameter is given element, and any before it key, or else element too.
// It returns the marks of what they return.
func (m *machine) callBack(c call, f, element, key *value) markSet {
	var marks markSet
	for n, a := range f.altsOrNil() {
		if a.kind != function && (a.kind != input || a.origin.Kind != sym.Function) {
			continue
		}
		at := m.variant(c.at, 1000+n)
		args, results := m.signature(at, a, element, key)
		// The second round sees what the first one left behind.
		for range 2 {
			base := c.st.heap
			for _, out := range m.callValue(call{at: at, st: &state{world: c.st.world}, args: args, results: results}, f.with(a)) {
				done := &state{world: out.world}
				marks = marks.union(m.deepTaint(done, derives, out.results...))
				m.endRound(&done.world, at)
				m.age(done, base, at)
				m.absorb(&c.st.world, &done.world)
			}
		}
	}
	return marks
}

// signature makes up arguments for a call of the function a from outside.
func (m *machine) signature(at *site, a alt, element, key *value) (args []*value, results []sym.Kind) {
	params := []code.Param{{Name: "argument", Kind: sym.Interface}}
	if a.kind == function {
		if fn := m.lookup(a.fn.name); fn != nil && fn.Body != nil {
			params = fn.Body.Params
			if a.fn.bound {
				params = params[1:]
			}
		}
	}
	for i, p := range params {
		v := element
		if key != nil && i < len(params)-1 {
			v = key
		}
		if v == nil || p.Kind == sym.Number || p.Kind == sym.Error {
			v = m.inputOf(m.rootAt(m.variant(at, i), p.Name, Caller, p.Kind))
		}
		args = append(args, v)
	}
	return args, []sym.Kind{sym.Interface}
}
