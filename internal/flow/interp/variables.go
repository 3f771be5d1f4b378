package interp

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// variable returns the address of a package variable. Each use reaches its
// initialiser, which is run only for the first.
func (in *Interpreter) variable(at *site.Site, name sym.Name) *memory.Value {
	if in.variables[name] != nil {
		in.Events.Variable.Emit(VariableUse{at, name, Reused})
	} else {
		in.Events.Variable.Emit(VariableUse{at, name, Initialising})
		in.initialise(at, name)
		in.Events.Variable.Emit(VariableUse{at, name, Initialised})
	}
	return in.variables[name]
}

func (in *Interpreter) initialise(at *site.Site, name sym.Name) {
	m := in.Mem
	entry := at.Frame(name.Initialiser(), site.ReadsVar)
	entry.Mode = site.Mode{Phase: site.Load}
	obj := m.ObjectAt(entry)
	in.variables[name] = m.RefTo(obj)
	fn, source := m.Program.Func(name.Initialiser()), memory.Global
	if _, listed := known.Lookup(name); listed || known.InStandardLibrary(name.Package()) && fn == nil {
		source, fn = memory.Library, nil
	}
	anything := m.InputAt(m.Sites.Root, name.Short(), source, sym.Interface)
	anything.Alts[0].Origin.Variable = true
	if fn == nil || fn.Body == nil {
		if last := name.Last(); strings.HasPrefix(last, "Err") || last == "EOF" {
			anything = anything.Flagged(memory.NonZero, 0).Labelled(m.Failure)
		}
		m.Static = m.Static.Set(obj, anything)
		if fn != nil {
			load := at.Variant(site.Summary, len(in.variables))
			load.Phase = site.Load
			Entry{Call: in.NewCall(load, Env{}, nil), Name: name, Func: fn, Why: "only that travels"}.announceSummary()
		}
		return
	}
	m.Static = m.Static.Set(obj, m.Zero)
	stack := in.stack
	in.stack = nil
	m.Initialising++
	var made memory.Heap
	for i, out := range in.run(fn, entry, Env{}, nil, nil) {
		if i == 0 {
			made = out.Heap
		}
		made, _ = m.JoinHeaps(made, out.Heap)
	}
	m.Initialising--
	in.stack = stack
	for other, content := range m.Changes(made, nil) {
		if other.Site != nil && other.Site.Within(entry) {
			m.Static = m.Static.Set(other, content)
		}
	}
	if fn.Mutable {
		m.Static = m.Static.Set(obj, m.Join(m.Static.Get(obj), anything))
	}
}
