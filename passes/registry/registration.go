package registry

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A registration is what is evident of one plug-in, wherever the framework
// keeps it: in arguments, in a descriptor, or in the results of methods.
type registration struct {
	*flow.Watched
	id       string
	matchers []*flow.Trace
	flags    []string // the capabilities that it claims
	actions  []string
	// allActions is set if it lists its actions and every one is evident.
	allActions bool
	plugIns    []plugIn
	faults     []rule.Fault
}

// A plugIn is a value of a registered type.
type plugIn struct {
	flow.Value
	typ     *code.Type
	methods []code.Method
}

func (p plugIn) method(name string) (code.Method, bool) {
	i := slices.IndexFunc(p.methods, func(m code.Method) bool { return m.Name == name })
	if i < 0 {
		return code.Method{}, false
	}
	return p.methods[i], true
}

// results returns what the method can return first, if the type has it.
func (p plugIn) results(name string) []flow.Value {
	if method, ok := p.method(name); ok {
		return firstResults(p.Invoke(method, nil))
	}
	return nil
}

func firstResults(t *flow.Trace) []flow.Value {
	if t == nil {
		return nil
	}
	var all []flow.Value
	for _, ret := range t.Returns {
		if len(ret.Results) > 0 {
			all = append(all, ret.Results[0])
		}
	}
	return all
}

func read(call *flow.Watched) *registration {
	r := &registration{Watched: call}
	args := call.Args
	if r.isMethod() {
		args = args[1:]
	}
	for _, arg := range args {
		r.add("", arg)
	}
	for i := 0; i < len(r.plugIns); i++ {
		for _, getter := range []string{"Name", "ID", "Descriptor", "Capabilities", "Actions"} {
			if results := r.plugIns[i].results(getter); len(results) == 1 {
				r.add(getter, results[0])
			}
		}
	}
	return r
}

func (r *registration) isMethod() bool {
	_, member := r.Callee.Split()
	return strings.Contains(member, ".")
}

func mentions(name string, stems ...string) bool {
	return slices.ContainsFunc(sym.Words(name), func(word string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

// add takes in an argument, whose name is empty, or a part of a descriptor.
func (r *registration) add(name string, v flow.Value) {
	if text, ok := v.Text(); ok {
		if r.id == "" && (name == "" || name == "Name" || name == "ID") {
			r.id = text
		}
		return
	}
	switch {
	case mentions(name, "action", "operation"):
		r.addActions(v)
	case mentions(name, "capabilit", "caps", "supports", "feature"):
		r.addFlags(v)
	case v.IsTrue():
		r.flags = append(r.flags, name)
	case name == "" || mentions(name, "match", "accept", "can", "handles", "applies"):
		r.addCallback(v.Call(nil))
		r.addObject(name, v)
	case mentions(name, "new", "factory", "build", "create", "make", "construct", "open"):
		for _, made := range firstResults(v.Call(nil)) {
			r.addPlugIn(made)
		}
	case mentions(name, "descriptor", "adapter", "impl", "plugin", "meta", "info"):
		r.addObject(name, v)
	}
}

// addCallback takes in a function that may be a matcher or a factory.
func (r *registration) addCallback(t *flow.Trace) {
	if t != nil && len(t.Roots) > 0 {
		r.matchers = append(r.matchers, t)
	}
	for _, made := range firstResults(t) {
		r.addPlugIn(made)
	}
}

// addObject takes in a value that may be a descriptor, a list of actions or of
// options, or the plug-in itself.
func (r *registration) addObject(name string, v flow.Value) {
	t, _ := v.Methods()
	if items, _ := v.Items(); len(items) > 0 && name == "" && len(items[0].Texts()) > 0 {
		r.addActions(v)
	} else if t != nil && mentions(t.Name.Last(), "capabilit", "caps") {
		r.addFlags(v)
	} else if name == "Descriptor" || t != nil && isDescriptor(t, v) {
		parts := v.Parts()
		// Beside an ID, a Name is for display.
		if i := slices.IndexFunc(parts, func(p flow.Part) bool { return p.Name == "ID" }); i >= 0 {
			parts = slices.DeleteFunc(parts, func(p flow.Part) bool { return p.Name == "Name" })
		}
		for _, part := range parts {
			r.add(part.Name, part.Value)
		}
	} else {
		r.addPlugIn(v)
	}
}

// isDescriptor tells data about a plug-in from the plug-in, which has behaviour.
func isDescriptor(t *code.Type, v flow.Value) bool {
	_, describes := t.Method("Descriptor")
	_, executes := t.Method("Execute")
	return !describes && !executes && (len(t.Methods) == 0 || !v.InInterface())
}

func (r *registration) addPlugIn(v flow.Value) {
	for _, one := range v.Concrete() {
		t, methods := one.Methods()
		if t != nil && len(t.Methods) > 0 && !slices.ContainsFunc(r.plugIns, func(p plugIn) bool { return p.typ == t }) {
			r.plugIns = append(r.plugIns, plugIn{one, t, methods})
		}
	}
}

// addFlags takes in a struct or map of bools, or a list of names.
func (r *registration) addFlags(v flow.Value) {
	for _, part := range v.Parts() {
		if part.Value.IsTrue() {
			r.flags = append(r.flags, part.Name)
		} else if mentions(part.Name, "action") {
			r.addActions(part.Value)
		}
	}
	items, _ := v.Items()
	for _, item := range items {
		if text, ok := item.Text(); ok {
			r.flags = append(r.flags, text)
		}
	}
}

// addActions takes in a list of names or of structs with one, or a map by name.
func (r *registration) addActions(v flow.Value) {
	items, complete := v.Items()
	if items == nil {
		for _, part := range v.Parts() {
			if part.IsKey {
				r.actions = append(r.actions, part.Name)
			}
		}
		_, open := v.Elements()
		complete = len(r.actions) > 0 && !open
	}
	for _, item := range items {
		for _, field := range []string{"ID", "Name", "Action"} {
			if part, ok := item.Part(field); ok {
				item = part.Value
			}
		}
		text, ok := item.Text()
		if complete = complete && ok; ok {
			r.actions = append(r.actions, text)
		}
	}
	r.allActions = complete
}
