package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// callLibrary handles the builtins, the standard library and the libraries in
// package known. It reports false for anything that has code to follow.
func (m *machine) callLibrary(c call, name sym.Name, fn *code.Func) ([]outcome, bool) {
	c.args = append(slices.Clip(c.args), make([]*value, max(0, 3-len(c.args)))...)
	if result, ok := m.intrinsic(c, name); ok {
		return c.returns(result), true
	}
	api, listed := known.Lookup(name)
	path, _ := name.Split()
	if fn != nil && (isModel(fn) || fn.FirstParty || !listed) || !listed && !known.InStandardLibrary(path) {
		if fn != nil && !fn.FirstParty {
			m.noteHeaderOption(c, name)
		}
		return nil, false
	}
	effects := m.applyAPI(c, name, api)
	outcomes := m.applyRole(c, name, api)
	for _, out := range outcomes {
		for i, v := range out.results {
			out.results[i] = v.marked(effects)
		}
	}
	return outcomes, true
}

// intrinsic handles the functions whose exact result matters.
func (m *machine) intrinsic(c call, name sym.Name) (*value, bool) {
	st, x, y := c.st, c.args[0], c.args[1]
	switch known.Canonical(name) {
	case ":delete":
		m.mapDelete(st, c.at, x, y)
	case ":clear":
		m.noteWrite(st, c.at, x, "clear")
		m.modify(st, c.at, x, func(old *value) *value {
			if old.listOrNil() != nil {
				return listOf(item{val: m.zero, many: true})
			}
			return &value{rec: &record{base: m.zero}}
		})
	case ":copy":
		m.noteWrite(st, c.at, x, "copy", y)
		for _, it := range m.blur(m.elements(st, y)) {
			m.grow(st, c.at, m.address(x, anyElement), func(old *value) *value { return m.join(old, it.val) })
		}
		return m.unknown, true
	case ":close", ":panic":
	case ":recover":
		return m.unknown, true
	case ":append":
		return m.appendTo(st, c.at, x, y, sym.Slice), true
	case "maps:Copy", "golang.org/x/exp/maps:Copy":
		m.mapCopy(st, c.at, x, y, "maps.Copy")
	case "maps:Clone", "golang.org/x/exp/maps:Clone":
		return m.shallowClone(st, c.at, x, false), true
	case "slices:Clone", "golang.org/x/exp/slices:Clone":
		return m.shallowClone(st, c.at, x, true), true
	case "slices:Clip":
		return x.flagged(clipped, 0), true
	case "bytes:NewBuffer":
		if x.nonZero() == canBeFalse {
			return m.allocate(st, c.at, m.zero), true
		}
		return x, true
	case "slices:Grow", "sort:Reverse", "strings:Clone", "net/http:CanonicalHeaderKey", "path/filepath:Clean", "path:Clean", "path/filepath:FromSlash",
		"path/filepath:Abs", "encoding/json:NewEncoder", "encoding/gob:NewEncoder", "bufio:NewWriter":
		return x, true
	case "strings:Join":
		return m.joined(m.elements(st, x), y), true
	case "path:Join", "path/filepath:Join":
		return m.joined(m.elements(st, x), m.text("/", false)), true
	case "fmt:Sprintf":
		m.escapeMethods(c, y)
		return m.formatted(st, x, m.elements(st, y)), true
	case "fmt:Sprint":
		m.escapeMethods(c, x)
		items := m.elements(st, x)
		for i, it := range items {
			items[i].val = m.printed(st, it.val, "%v")
		}
		return m.joined(items, nil), true
	case "context:Context.Done":
		if ctx := x.onlyInput(); ctx != nil {
			return m.inputOf(m.child(ctx, doneChannel)), true
		}
		return nil, false
	case "context:Context.Err", "context:Cause":
		if ctx := x.onlyInput(); ctx != nil {
			return m.contextError(st, ctx), true
		}
		return nil, false
	case "errors:Join":
		return m.joinErrors(st, x), true
	case "slices:Contains", "slices:ContainsFunc":
		return m.zero, len(m.elements(st, x)) == 0 && !x.has(func(a alt) bool { return a.kind != zero && (a.kind != ref || a.obj.global) })
	case "errors:As":
		return m.errorAs(c, x, y), true
	case "encoding/json:Decoder.DisallowUnknownFields":
		m.strict = m.join(m.strict, x)
	case ":UnsafeSlice", ":UnsafeSliceData", ":UnsafeStringData", ":UnsafeAdd":
		if m.any(m.deepTaint(st, quotes, x), ofOrigin) {
			m.gap(c.at, OfMemory, "it uses unsafe")
		}
		return m.opaqueResult(st, c.at, "unsafe", Opaque, sym.Pointer, c.args), true
	case modelPackage + ":None":
		return m.zero.flagged(doubtful, 0), true
	case modelPackage + ":Maybe":
		return m.unknown, true
	default:
		if folded := m.fold(name, c.args); folded != nil {
			return folded, true
		}
		if known.Alters(name) && x != nil {
			return m.alter(name, x, y), true
		}
		return nil, false
	}
	return nil, true
}

func (m *machine) joinErrors(st *state, errs *value) *value {
	t := canBeFalse
	for _, it := range m.elements(st, errs) {
		if t != canBeTrue && it.val.nonZero() != canBeFalse {
			t = canBeEither
		}
		if !it.many && it.val.nonZero() == canBeTrue {
			t = canBeTrue
		}
	}
	if !errs.has(func(a alt) bool { return a.flags&filled == 0 }) && m.project(m.load(st.heap, errs), anyElement).nonZero() == canBeTrue {
		t = canBeTrue
	}
	marks := m.deepTaint(st, probes, errs)
	if t == canBeTrue {
		return m.unknown.flagged(nonzero, 0).marked(marks.union(m.marks(mark{kind: failure})))
	}
	return m.answer(t, marks)
}

// errorAs is errors.As.
func (m *machine) errorAs(c call, err, target *value) *value {
	st := c.st
	var t truthSet
	var found *value
	for _, a := range err.altsOrNil() {
		switch {
		case a.nonZero() == canBeFalse:
			t |= canBeFalse
		case a.dyn != nil && target.has(func(to alt) bool { return to.dyn != nil && to.dyn.id == "*"+a.dyn.id }):
			t, found = t|canBeTrue, m.join(found, m.unbox(st.heap, err, a))
		default:
			source := Library
			m.each(err.marks, ofOrigin, func(k mark) {
				if k.origin.Source == Handle && k.origin.Kind.Shares() {
					source = Alias
				}
			})
			wrapped := m.inputOf(m.rootAt(c.at, "errors.As()", source, sym.Interface)).marked(m.taint(err, derives))
			t, found = canBeEither, m.join(found, wrapped)
		}
	}
	if found != nil {
		m.modify(st, c.at, target, func(*value) *value { return found })
	}
	return m.answer(t, m.taint(err, probes))
}

// escapeMethods keeps the first-party values among args, whose methods the
// library may call.
func (m *machine) escapeMethods(c call, args ...*value) {
	m.walk(c.st.heap, args, func(v *value) {
		own := v.filter(func(a alt) bool { return a.dyn != nil && m.ownType(a.dyn.id) != nil })
		if own != nil && len(own.alts) > 0 {
			c.st.heap = c.st.heap.set(m.hooked.id, m.join(c.st.heap.get(m.hooked.id), &value{alts: own.alts}))
		}
	})
}

// applyAPI records the effects of a known function, and returns their marks.
func (m *machine) applyAPI(c call, name sym.Name, api known.API) markSet {
	var details []string
	if api.Detail == known.CommandName {
		line := append([]item{{val: c.args[api.DetailArg]}}, m.elements(c.st, c.args[api.DetailArg+1])...)
		details = m.joined(line, m.text(" ", false)).texts()
	} else if api.Detail != known.NoDetail {
		if details = c.args[api.DetailArg].texts(); len(details) == 0 {
			details = []string{sym.Hole}
		}
	}
	if name == "net/http:Header.Del" || api.Detail == known.HeaderName && api.Role == known.InPlace && m.redacts(c.st, c.args[2]) {
		for _, header := range c.args[1].texts() {
			m.trace.Redacted[strings.ToLower(header)] = true
		}
		return nil
	}
	var marks markSet
	for _, effect := range api.Effects(name, details) {
		marks = marks.union(m.effect(c.at, effect, false))
	}
	if api.Role == known.InPlace {
		m.each(marks, resultOf, func(k mark) { k.effect.Flows = true })
	}
	if api.Effect != 0 && api.Effect != known.Clock {
		m.escape(c.st, c.at, toOutside, c.args...)
	}
	return marks
}

// noteHeaderOption recognises an SDK's own way to set a credential header, such
// as WithHeader("Authorization", v), which may only store it for later.
func (m *machine) noteHeaderOption(c call, name sym.Name) {
	words := sym.Words(name.Last())
	if !c.at.firstParty() || !slices.Contains(words, "header") || slices.Contains(words, "del") || slices.Contains(words, "remove") {
		return
	}
	for _, arg := range c.args {
		for _, header := range arg.texts() {
			if known.IsCredentialHeader(header) {
				marks := m.effect(c.at, known.Effect{Class: known.Authentication, API: name, Detail: header}, false)
				m.each(marks, resultOf, func(k mark) { k.effect.Flows = true })
			}
		}
	}
}

func (m *machine) applyRole(c call, name sym.Name, api known.API) []outcome {
	st, arg := c.st, c.args[api.Arg]
	switch api.Role {
	case known.Exits:
		m.report(st, c.at, toLog, c.args)
		return nil
	case known.Logs:
		m.report(st, c.at, toLog, c.args)
		outcomes := m.plainResults(c, name, Library)
		for i, v := range outcomes[0].results {
			outcomes[0].results[i] = &value{alts: v.alts, marks: m.taint(&value{marks: v.marks}, probes).union(m.only(v.marks, worded))}
		}
		return outcomes
	case known.Fails:
		if c.at.firstParty() && !m.FindSources {
			r := m.reportAt(c.at)
			r.IsError = true
			m.describe(r, st, m.deepTaint(st, quotes, c.args...))
		}
		marks := m.deepTaint(st, probes, c.args...).union(m.marks(mark{kind: failure}))
		return c.returns(m.unknown.flagged(nonzero, 0).marked(marks))
	case known.Waits:
		m.await(st)
	case known.Encodes, known.Clones:
		m.escapeMethods(c, arg)
		m.runCoders(c, arg, "Marshal")
		if m.FindSources && api.Role == known.Encodes {
			m.escape(st, c.at, toOutside, m.toolsIn(st.heap, arg)...)
		}
		outcomes := m.resultsFrom(c, name.Short()+"()", Library, nil)
		if len(c.results) > 0 {
			outcomes[0].results[0] = m.mirror(st, c.at, name, arg)
		}
		return outcomes
	case known.Decodes, known.Merges:
		m.decode(c, name, arg, c.args[api.Dst], api.Role == known.Merges)
		return m.resultsFrom(c, name.Short()+"()", Library, nil)
	case known.InPlace:
		return m.inPlace(c, name, api.Arg)
	case known.Reflects:
		m.gap(c.at, m.exposure(st, c.args), "it uses reflection")
		m.told(st, m.deepTaint(st, quotes, arg), Unfollowed)
		m.escape(st, c.at, toOutside, arg)
		m.havoc(st, m.inputOf(m.rootAt(c.at, "reflection", Opaque, sym.Interface)), arg)
		return m.plainResults(c, name, Opaque)
	case known.Scans:
		for _, it := range m.elements(st, arg) {
			m.noteWrite(st, c.at, it.val, name.Short())
		}
	case known.Escapes:
		if arg.has(func(a alt) bool { return a.kind == input && a.origin.Source == Library && a.origin.variable }) {
			break // such as http.DefaultTransport
		}
		return m.callUnknown(c, name.Short()+", whose target is not evident", Opaque, nil)
	}
	return m.pure(c, name)
}

// pure calls a library function that leaves its arguments alone, though it may
// call the functions among them and fill in out-parameters.
func (m *machine) pure(c call, name sym.Name) []outcome {
	marks := m.callBacks(c, name)
	if name == "slices:Contains" {
		marks = marks.union(m.oneOf(c.args[1], m.project(m.load(c.st.heap, c.args[0]), anyElement)))
	}
	if path, _ := name.Split(); (path == "strings" || path == "regexp") && slices.Contains(c.results, sym.Bool) {
		m.noteOpenEnded(c.st, c.args...)
	}
	m.escapeMethods(c, c.args...)
	source := Library
	if known.SharesArguments(name) {
		source = Opaque
	}
	results := make([]*value, len(c.results))
	for i, kind := range c.results {
		from := source
		if !kind.Shares() {
			from = Library
		}
		results[i] = m.opaqueResult(c.st, m.variant(c.at, i), name.Short()+"()", from, kind, c.args).marked(marks)
		if known.Quotes(name) && kind != sym.Error && kind != sym.Number {
			results[i] = &value{alts: results[i].alts, marks: m.deepTaint(c.st, quotes, c.args...)}
		}
	}
	if path, _ := name.Split(); path != "sync" && path != "slices" && path != "maps" {
		m.fillBlanks(c.st, m.inputOf(m.rootAt(c.at, name.Short()+"()", Library, sym.Interface)), c.args...)
	}
	return c.returns(results...)
}

// callBacks runs the functions among the arguments on the elements of the first.
func (m *machine) callBacks(c call, name sym.Name) markSet {
	if known.RunsLater(name) {
		m.escape(c.st, c.at, toLog, c.args...)
		return nil
	}
	var marks markSet
	for _, arg := range c.args {
		if !arg.has(func(a alt) bool { return a.kind == function || a.kind == input && a.origin.Kind == sym.Function }) {
			continue
		}
		var element *value
		if path, _ := name.Split(); path == "slices" {
			element = m.project(m.load(c.st.heap, c.args[0]), anyElement)
		} else {
			element = m.unknown.marked(m.taint(c.args[0], derives))
		}
		marks = marks.union(m.callBack(c, arg, element, nil))
	}
	return marks
}

// inPlace calls a library function that writes its nth argument.
func (m *machine) inPlace(c call, name sym.Name, n int) []outcome {
	st := c.st
	var dst *value
	for _, a := range c.args[n].altsOrNil() {
		dst = m.join(dst, m.unbox(st.heap, c.args[n], a))
	}
	others := slices.Delete(slices.Clone(c.args), n, n+1)
	path, member := name.Split()
	if path == "sort" && c.args[n].has(func(a alt) bool {
		return a.dyn != nil && slices.Contains(a.dyn.methods, "Swap") && m.ownType(a.dyn.id) != nil
	}) {
		// Its own Swap knows what is written.
		m.invoke(c.with(m.unknown, m.unknown), c.args[n], "sort:Interface.Swap", "")
		m.escapeMethods(c, c.args...)
		return c.returns()
	}
	if strings.HasPrefix(member, "Buffer.") && !strings.HasPrefix(member, "Buffer.Write") {
		// Reading a buffer leaves alone the bytes that it was made from.
		dst = dst.filter(func(a alt) bool { return a.kind != input || a.origin.Kind != sym.Bytes })
	}
	if path == "container/list" {
		m.addEntry(st, c.at, dst, nil, c.args[n+1])
	}
	if printsToStream(name, c.args[n]) {
		m.report(st, c.at, toLog, others)
		return m.resultsFrom(c, name.Short()+"()", Library, nil)
	}
	m.noteWrite(st, c.at, dst.filter(func(a alt) bool { return a.flags&clipped == 0 || !known.MayGrow(name) }), name.Short(), others...)
	m.callBacks(c, name)
	m.escapeMethods(c, c.args...)
	if path == "slices" || path == "sort" {
		if member == "Insert" || member == "Replace" {
			added := c.args[slices.IndexFunc(append(c.args, nil), func(v *value) bool { return v == nil })-1]
			fresh := m.allocate(st, c.at, listOf(m.blur(slices.Concat(m.elements(st, dst), m.elements(st, added)))...))
			return c.returns(fresh)
		}
		return c.returns(dst.flagged(partial, clipped))
	}
	how := derives
	if known.Quotes(name) {
		how = quotes
	}
	data := m.unknown.marked(m.deepTaint(st, how, others...))
	m.grow(st, c.at, dst, func(old *value) *value { return m.join(old, data) })
	return m.plainResults(c, name, Library)
}

// printsToStream reports whether the function writes to something like os.Stderr,
// rather than to a buffer.
func printsToStream(name sym.Name, w *value) bool {
	if path, _ := name.Split(); path != "fmt" && path != "io" {
		return w != nil && !w.has(func(a alt) bool { return a.dyn == nil || a.dyn.id != "*os:File" || !a.origin.isVariable() })
	}
	return !w.has(func(a alt) bool {
		isBuffer := a.dyn != nil && (a.dyn.id == "*bytes:Buffer" || a.dyn.id == "*strings:Builder")
		return a.kind == ref && (!a.obj.global || isBuffer) || a.isHandleMemory()
	})
}
