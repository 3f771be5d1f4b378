package registry

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/watch"
)

// A registration is what is evident of one plug-in, wherever the framework
// keeps it: in arguments, in a descriptor, or in the results of methods.
type registration struct {
	*watch.Call
	trace    *track.Trace // that the call is in
	id       string
	matchers []*track.Trace
	flags    []string // the capabilities that it claims
	actions  []string
	// allActions is set if it lists its actions and every one is evident.
	allActions bool
	// fields gives the payload's fields for each action that evidently lists them.
	fields  map[string][]string
	plugIns []plugIn
	faults  []rule.Fault
}

// A plugIn is a value of a registered type.
type plugIn struct {
	trace.Value
	typ     *code.Type
	methods []code.Method
}

// indexOf returns the index of the named method, or -1.
func (p plugIn) indexOf(name string) int {
	return slices.IndexFunc(p.methods, func(m code.Method) bool { return m.Name == name })
}

// firstResults returns what the traced function can return first. t may be nil.
func firstResults(t *track.Trace) []trace.Value {
	if t == nil {
		return nil
	}
	var all []trace.Value
	for _, ret := range t.Returns {
		if len(ret.Results) > 0 {
			all = append(all, ret.Results[0])
		}
	}
	return all
}

func read(t *track.Trace, call *watch.Call) *registration {
	r := &registration{Call: call, trace: t, fields: map[string][]string{}}
	args := call.Args
	if r.isMethod() {
		args = args[1:]
	}
	for _, arg := range args {
		r.add("", arg)
	}
	for i := 0; i < len(r.plugIns); i++ {
		p := r.plugIns[i]
		for _, getter := range []string{"Name", "ID", "Descriptor", "Capabilities", "Actions"} {
			if m := p.indexOf(getter); m >= 0 {
				if results := firstResults(t.Probe(p.Method(p.methods[m]), nil)); len(results) == 1 {
					r.add(getter, results[0])
				}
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
func (r *registration) add(name string, v trace.Value) {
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
		r.addCallback(r.trace.Probe(v.Function(), nil))
		r.addObject(name, v)
	case mentions(name, "new", "factory", "build", "create", "make", "construct", "open"):
		for _, made := range firstResults(r.trace.Probe(v.Function(), nil)) {
			r.addPlugIn(made)
		}
	case mentions(name, "descriptor", "adapter", "impl", "plugin", "meta", "info"):
		r.addObject(name, v)
	}
}

// addCallback takes in a function that may be a matcher or a factory.
func (r *registration) addCallback(t *track.Trace) {
	if t != nil && len(t.Roots) > 0 {
		r.matchers = append(r.matchers, t)
	}
	for _, made := range firstResults(t) {
		r.addPlugIn(made)
	}
}

// addObject takes in a value that may be a descriptor, a list of actions or of
// options, or the plug-in itself.
func (r *registration) addObject(name string, v trace.Value) {
	t, _ := v.Methods()
	if items, _ := v.Items(); len(items) > 0 && name == "" && len(items[0].Texts()) > 0 {
		r.addActions(v)
	} else if t != nil && mentions(t.Name.Last(), "capabilit", "caps") {
		r.addFlags(v)
	} else if name == "Descriptor" || t != nil && isDescriptor(t, v) {
		parts := v.Parts()
		// Beside an ID, a Name is for display.
		if slices.ContainsFunc(parts, func(p trace.Part) bool { return p.Name == "ID" }) {
			parts = slices.DeleteFunc(parts, func(p trace.Part) bool { return p.Name == "Name" })
		}
		for _, part := range parts {
			r.add(part.Name, part.Value)
		}
	} else {
		r.addPlugIn(v)
	}
}

// isDescriptor tells data about a plug-in from the plug-in, which has behaviour.
func isDescriptor(t *code.Type, v trace.Value) bool {
	_, describes := t.Method("Descriptor")
	_, executes := t.Method("Execute")
	return !describes && !executes && (len(t.Methods) == 0 || !v.InInterface())
}

func (r *registration) addPlugIn(v trace.Value) {
	for _, one := range v.Concrete() {
		t, methods := one.Methods()
		if t != nil && len(t.Methods) > 0 && !slices.ContainsFunc(r.plugIns, func(p plugIn) bool { return p.typ == t }) {
			r.plugIns = append(r.plugIns, plugIn{one, t, methods})
		}
	}
}

// addFlags takes in a struct or map of bools, or a list of names.
func (r *registration) addFlags(v trace.Value) {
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
func (r *registration) addActions(v trace.Value) {
	items, complete := v.Items()
	if items == nil {
		for _, part := range v.Parts() {
			if part.IsKey {
				r.actions = append(r.actions, part.Name)
				r.addFields(part.Name, part.Value)
			}
		}
		_, open := v.Elements()
		complete = len(r.actions) > 0 && !open
	}
	for _, item := range items {
		name, ok := nameOf(item, "ID", "Name", "Action")
		if complete = complete && ok; ok {
			r.actions = append(r.actions, name)
			r.addFields(name, item)
		}
	}
	r.allActions = complete
}
