package interp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// variable returns the address of a package variable. Each use reaches its
// initialiser, which is run only for the first.
func (in *interpreter) variable(at *site.Site, name sym.Name) *memory.Value {
	if in.variables[name] != nil {
		in.events.Variable.Emit(VariableUse{at, name, Reused})
	} else {
		in.events.Variable.Emit(VariableUse{at, name, Initialising})
		in.initialise(at, name)
		in.events.Variable.Emit(VariableUse{at, name, Initialised})
	}
	return in.variables[name]
}

// initialise runs the code that fills a variable, and keeps what that made in the
// static heap.
func (in *interpreter) initialise(at *site.Site, name sym.Name) {
	m := in.Mem
	frame := at.Frame(name.Initialiser(), site.ReadsVar)
	frame.Mode = site.Mode{Phase: site.Load}
	obj := m.ObjectAt(frame)
	in.variables[name] = m.RefTo(obj)

	fn, source := m.Program.Func(name.Initialiser()), origin.Global
	if _, listed := known.Lookup(name); listed || known.InStandardLibrary(name.Package()) && fn == nil {
		source, fn = origin.Library, nil
	}
	var fillers []sym.Name
	mutable := fn != nil && fn.Mutable
	if !isSentinel(name) {
		var changed bool
		fillers, changed = in.engine.fillers(name, mutable || token.IsExported(name.Last()))
		mutable = mutable || changed
	}

	first := m.Zero
	if fn != nil && fn.Body != nil {
		fillers = slices.Insert(fillers, 0, fn.Name)
	} else if first = in.anyValueOf(name, source); isSentinel(name) {
		first = first.Flagged(memory.NonZero, 0).Labelled(m.Failure)
	}
	if fn != nil && fn.Body == nil {
		load := at.Variant(site.Summary, len(in.variables))
		load.Phase = site.Load
		entry{Call: in.newCall(load, Env{}, nil), Name: name, Func: fn, Why: "only that travels"}.announceSummary()
	}
	m.Static = m.Static.Set(obj, first)
	obj.Sealed = in.load(frame, name, fillers, mutable)
	if mutable {
		m.Static = m.Static.Set(obj, m.Join(m.Static.Get(obj), in.anyValueOf(name, origin.Global)))
	}
}

// isSentinel reports whether the variable is an error that is only there to be compared with.
func isSentinel(name sym.Name) bool {
	return strings.HasPrefix(name.Last(), "Err") || name.Last() == "EOF"
}

func (in *interpreter) anyValueOf(variable sym.Name, source origin.Source) *memory.Value {
	o := in.Mem.Origins.RootAt(in.Mem.Sites.Root, variable.Short(), source, sym.Interface)
	o.Variable, o.Declared = true, origin.Declaration{Name: variable}
	return in.Mem.Input(o)
}

// load runs the functions that fill a variable, one after another, and reports whether
// there were any.
func (in *interpreter) load(entry *site.Site, variable sym.Name, fillers []sym.Name, mutable bool) bool {
	m, stack, running := in.Mem, in.stack, in.goroutines.running
	in.stack, in.goroutines.running = nil, nil
	var made memory.Heap
	created := len(in.functions.created)
	for i, name := range fillers {
		frame, fn := entry, m.Program.Func(name)
		if name != variable.Initialiser() {
			frame = entry.Variant(site.Filler, i)
		}
		if fn == nil || fn.Body == nil {
			Point{in, nil, frame}.Gap(gaps.OfEffects, "the code that fills "+variable.Short()+" is not available")
			continue
		}
		for i, out := range in.run(fn, frame, Env{Heap: made}, nil, nil) {
			if i == 0 {
				made = out.Heap
			}
			made, _ = m.JoinHeaps(made, out.Heap)
		}
	}
	if mutable {
		made = in.runRegistered(entry, variable, made, in.functions.created[created:])
	}
	in.stack, in.goroutines.running = stack, running
	for obj, content := range m.Changes(made, nil) {
		switch {
		case obj.Site != nil && obj.Site.Within(entry):
			m.Static, obj.Sealed = m.Static.Set(obj, content), !obj.IsHolder()
		case obj.IsHolder():
			m.Static = m.Static.Set(obj, m.Join(m.Static.Get(obj), content))
		case obj.Origin != nil && obj.Origin.Root().Variable && obj.Origin.Root().Name == variable.Short():
			// What is stored in a library's variable, as in http.DefaultClient.Transport, it holds.
			m.Hold(&m.Static, entry, m.Input(obj.Origin), content)
		}
	}
	return len(fillers) > 0
}

// runRegistered runs the functions that name the variable and that its fillers have
// handed away, as in register(func() { v = load() }). Other code may call them at load.
func (in *interpreter) runRegistered(entry *site.Site, variable sym.Name, h memory.Heap, created []creation) memory.Heap {
	for i, c := range slices.Clone(created) {
		fn := in.Lookup(c.Func.Name)
		if in.functions.called[c.Func] || fn == nil || fn.Body == nil || !slices.ContainsFunc(fn.Body.Consts, func(k code.Const) bool {
			return k.Class == code.ConstGlobal && sym.Name(k.Text) == variable
		}) {
			continue
		}
		at := c.Func.Made.Variant(site.Filler, i)
		if call := in.newCall(at, Env{Heap: h}, nil); at.Within(entry) && !in.keeps(h, variable, c.Atom) {
			call.CallBack(memory.Just(c.Alt), nil, nil)
			h = call.State.Heap
		}
	}
	return h
}

// keeps reports whether the variable leads to the function, which then runs only if it is called.
func (in *interpreter) keeps(h memory.Heap, variable sym.Name, function *memory.Atom) (found bool) {
	w := memory.Walker{Space: in.Mem, Heap: h, Holdings: true, Bindings: true, Visit: func(v *memory.Value) { found = found || v.HasAtom(function) }}
	w.Walk(in.variables[variable])
	return found
}
