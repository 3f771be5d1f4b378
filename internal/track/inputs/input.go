package inputs

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An Input says where an outside input is found, in terms that hold outside the trace.
// It is plain data, and travels to importers in a fact.
type Input struct {
	Name  string // as source, such as f.cfg.Endpoint
	Root  Root
	Steps []Step
	Use   Use
}

// A Root is where the way to an input starts.
type Root struct {
	Kind RootKind
	Name sym.Name // of the function or the package variable
	Reg  code.Reg // of the parameter or the captured variable
	// Type is that of a receiver, or of a context's key, which is one of Keys if those are known.
	Type sym.TypeID
	Keys []string
}

// A RootKind says which fields of a [Root] are in use.
type RootKind uint8

// The kinds of roots.
const (
	Parameter RootKind = iota
	Receiver
	Captured
	Variable
	ContextValue
)

// A Step selects a part of a value, or else calls it.
type Step struct {
	pointsto.Selector
	// IsCall is set for a call, of the method Name of a value of the type Owner if there is
	// a name. Args holds the constants that each argument may be.
	IsCall bool
	Args   [][]string
	Result int // or Filled
}

// Filled stands for what a call stores through its arguments, in place of a result.
const Filled = -1

// A Use says what a function does with an input.
type Use uint8

// The uses.
const (
	AsData       Use = iota // it reads the text, or all the text within
	AsHeaderName            // it names a header by the text
	AsHeaders               // it puts all of them in a request, with none left out
	AsClient                // it has a library send requests through it
	AsCode                  // it makes the call that is the last step
)

// describe returns the input of a use. It reports false for what a resolver gets from a
// function that is itself no outside input.
func (k *Tracker) describe(u *use) (Input, bool) {
	input, ok := k.locate(u.origin)
	input.Name, input.Use = k.spell(u.origin), u.how
	if u.how == AsCode {
		if input.Steps = append(input.Steps, callOf(u.method, k.TypeOf(u.origin))); u.method != "" {
			input.Name += "." + u.method
		}
	}
	return input, ok
}

func callOf(method string, receiver sym.TypeID) Step {
	return Step{Selector: pointsto.Selector{Name: method, Owner: receiver}, IsCall: true}
}

var steps = map[origin.Step]pointsto.Step{
	origin.Field: pointsto.Field, origin.Key: pointsto.Key, origin.Element: pointsto.Element, origin.AnyKey: pointsto.AnyKey,
}

func (k *Tracker) locate(o *origin.Origin) (input Input, ok bool) {
	switch o.Step {
	case origin.Root:
		return k.locateRoot(o)
	case origin.Nested:
		return k.locate(o.Aliases[0])
	}
	input, ok = k.locate(o.Parent)
	if load, isContainer := k.containers[o.Parent]; isContainer {
		input.Steps = append(input.Steps, load)
		return input, ok
	}
	step := Step{Selector: pointsto.Selector{Step: steps[o.Step], Name: o.Name}}
	if o.Owner != nil {
		step.Owner = sym.TypeID(o.Owner.Name)
	}
	input.Steps = append(input.Steps, step)
	return input, ok && step.Step != 0
}

func (k *Tracker) locateRoot(o *origin.Origin) (input Input, ok bool) {
	if key, ok := k.contexts[o]; ok {
		return Input{Root: Root{Kind: ContextValue, Type: key.typ, Keys: key.values}}, true
	}
	if a, ok := k.answers[o]; ok {
		input, ok = k.locate(a.of)
		input.Steps = slices.Concat(input.Steps, []Step{a.step})
		return input, ok
	}
	root := Root{Name: o.Declared.Name, Reg: o.Declared.Reg}
	switch {
	case o.Variable:
		root.Kind = Variable
	case o.Declared.Captured:
		root.Kind = Captured
	case root.Reg == 0 && root.Name.Receiver() != "":
		root.Kind, root.Type = Receiver, sym.TypeID(root.Name.Receiver())
	}
	return Input{Root: root}, root.Name != ""
}

// spell returns o as source.
func (k *Tracker) spell(o *origin.Origin) string {
	_, isLoaded := k.containers[o.Parent]
	switch key, isContextValue := k.contexts[o]; {
	case isContextValue:
		return "ctx.Value(" + key.names[0] + ")"
	case o.Parent == nil:
		return o.Name
	case o.Step == origin.Nested:
		return k.spell(o.Aliases[0])
	case isLoaded:
		return k.spell(o.Parent) + ".Load()"
	}
	return k.spell(o.Parent) + strings.TrimPrefix(o.String(), o.Parent.String())
}
