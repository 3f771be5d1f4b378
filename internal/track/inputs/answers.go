package inputs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tracks the inputs that are the results of calls: of a resolver, of a context's
// Value, and of a concurrent container's Load.

// An answer is a result of a resolver: the input that was called, and the call.
type answer struct {
	of   *origin.Origin
	step Step
}

func (k *Tracker) resolver(c *interp.Invocation) {
	called := answer{c.Input, callOf("", "")}
	if r := c.Input; r.Step == origin.Field && r.Owner == nil { // a method, and no field
		called = answer{r.Parent, callOf(r.Name, k.TypeOf(r.Parent))}
	}
	for _, arg := range c.Args {
		texts, other := arg.Constants()
		if other || !arg.All(memory.Alt.IsText) {
			texts = nil
		}
		called.step.Args = append(called.step.Args, texts)
	}
	for i, o := range c.Answers {
		called.step.Result = i
		k.answers[o] = called
	}
	if c.Filled != nil {
		called.step.Result = Filled
		k.answers[c.Filled] = called
	}
	if len(c.Answers) == 0 {
		return
	}
	if c.Textual {
		k.Uses(c.At, c.Answers[0], AsData)
	}
	if k.handsBackCredential(c) {
		k.name(c.At, c.Answers[0], Named{Name: c.Input.Name, How: ResolverName})
	}
}

// handsBackCredential goes by the name of the resolver, by that of the store which it is a
// method of, and by what it is asked for.
func (k *Tracker) handsBackCredential(c *interp.Invocation) bool {
	r, result := c.Input, c.Results[0]
	if !c.Textual {
		isObject := result >= sym.Flat && result != sym.Error && result != sym.Function
		return isObject && k.names.HandsBackCredential(r.Name)
	}
	viaStore := r.Parent != nil && r.Parent.Step == origin.Field && k.names.IsCredential(r.Parent.Name)
	return viaStore || k.names.HandsBackCredential(r.Name) || slices.ContainsFunc(c.Args, k.namesCredential)
}

// namesCredential reports whether an argument is the name of a credential: a constant such
// as "OPENAI_API_KEY", or one of the secrets that the handle requires.
func (k *Tracker) namesCredential(arg *memory.Value) bool {
	for o := range k.mem.Tainting(k.mem.Taint(arg, memory.Verbatim), memory.Derived) {
		isListedName := o.Step == origin.Element && o.Kind == sym.String
		if o.Source == origin.Handle && isListedName && listsSecrets(o.Parent.Name) {
			return true
		}
	}
	texts, _ := arg.Constants()
	return slices.ContainsFunc(texts, k.names.IsCredentialKey)
}

func listsSecrets(field string) bool {
	return slices.ContainsFunc(sym.Words(field), func(word string) bool {
		return strings.HasPrefix(word, "secret") || strings.HasPrefix(word, "credential")
	})
}

// loadsFrom handles f.config.Load(). The interpreter runs a model of the container, whose
// private field then stands for what the call returns.
func (k *Tracker) loadsFrom(e *interp.Invocation) {
	// A container in a package variable is no input itself, but holds one.
	content := k.mem.Load(e.State.Heap, e.Arg(0).Filter(memory.Alt.IsGlobalRef))
	if r := content.RecordOrNil(); r != nil {
		content = k.mem.Join(content, r.Base)
	}
	for _, o := range k.originsIn(k.mem.Join(e.Arg(0), content)) {
		step, seen := k.containers[o]
		if !seen || e.Name.Last() == "Range" {
			step = callOf("Load", sym.TypeID(e.Name.Receiver()))
		}
		switch key := e.Arg(1); {
		case e.Name.Last() == "Range", step.Name == "Range":
			step.Name = "Range"
		case e.Name.Receiver() != "sync:Map":
		case key.All(memory.Alt.IsWholeText) && (!seen || step.Args[0] != nil):
			step.Args = [][]string{slices.Concat(append(step.Args, key.Texts())...)}
		default:
			step.Args = [][]string{nil}
		}
		k.containers[o] = step
	}
}

func isContainerRead(name sym.Name) bool {
	isContainer := name.Receiver() == "sync:Map" || name.Package() == "sync/atomic"
	return isContainer && (strings.HasPrefix(name.Last(), "Load") || name.Last() == "Range")
}

// A contextKey is what is known of the key of a context value.
type contextKey struct {
	typ    sym.TypeID
	values []string // as [code.Body.ContextKey] spells them; none if they are not known
	names  []string // of its constant or variable, its text and its type
}

// contextValue handles the result of ctx.Value(key).
func (k *Tracker) contextValue(s *interp.Step) {
	if s.Instr.Name != "context:Context.Value" || !s.At().FirstParty() {
		return
	}
	key, ok := keyOf(s, k.keys[s.At()])
	if !ok {
		s.Moment().Gap(gaps.OfEffects, "it reads a context value whose key is not evident")
		return
	}
	for _, a := range s.Result(0).AltsOrNil() {
		if a.IsInput() && a.Origin.Step == origin.Root && a.Origin.FromCall {
			k.contexts[a.Origin] = key
		}
	}
}

func keyOf(s *interp.Step, arg *memory.Value) (key contextKey, ok bool) {
	isConstant := arg.All(func(a memory.Alt) bool { return a.IsWholeText() || a.Kind == memory.Scalar || a.IsZeroAtom() })
	for _, a := range arg.AltsOrNil() {
		if !a.InInterface() || key.typ != "" && key.typ != a.Dynamic.ID {
			return key, false
		}
		if key.typ = a.Dynamic.ID; isConstant {
			key.values = append(key.values, a.Text)
		}
	}
	var name string
	for in := range s.Frame.Body.Instrs() {
		if in.Op == code.OpBox && in.Dst == s.Instr.Args[1] {
			if value, ok := s.Frame.Body.ContextKey(in); ok {
				key.values = []string{value}
			}
			name = sym.Name(in.Name).Last()
		}
	}
	var text string
	if a, ok := arg.Sole(); ok && a.IsWholeText() {
		text = strconv.Quote(a.Text)
	}
	key.names = []string{cmp.Or(name, text, key.typ.Named().Last()), text, key.typ.Named().Last()}
	return key, key.typ != ""
}
