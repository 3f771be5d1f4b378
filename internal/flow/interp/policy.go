package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Policy steers one run. The interpreter asks it wherever the answer depends on what is
// being looked for. Every function in it must be set.
type Policy struct {
	// Tracked picks the inputs whose fate matters, so that giving one to code that
	// is not followed leaves a gap about data.
	Tracked func(*origin.Origin) bool
	// Guarded picks the parts of handles whose tests a path remembers in [Env.Guards].
	Guarded func(*origin.Origin) bool
	// Vacuous picks the conditions under which there is nothing to check, such as
	// that a list of handles is empty. Values remember them across a join.
	Vacuous func(memory.Condition) bool
	// IsGetter says whether an interface method of an input, called with so many
	// arguments, can be taken to return a part of it.
	IsGetter func(o *origin.Origin, method string, args int) bool
	// GetterResult is the same for a method whose code has been run. It returns the value
	// to take for the first result of every outcome, or nil to leave those as they are.
	GetterResult func(Completion) *memory.Value
	// IsOneKey says whether a string with holes is to count as one key of a map.
	IsOneKey func(text string) bool
	// KeysOf returns the keys worth telling apart in a map from outside. A test of a part of its
	// key, such as strings.HasPrefix(key, "$"), counts as a test for each of those that pass it.
	KeysOf func(*origin.Origin) []string
	// Hooks lists the methods that libraries call on a value of type any.
	Hooks []string
	// StandIns answer the calls of some functions in place of their code.
	StandIns []StandIn
	// Search is nil if the request says where the handles and the artifact are.
	Search Search
}

// A StandIn answers the calls of some functions or interface methods.
type StandIn struct {
	For func(sym.Name) bool
	// Call returns nil to have the call followed after all.
	Call func(c Call, name sym.Name) []Outcome
}

func (p *Policy) standsInFor(name sym.Name) bool {
	return slices.ContainsFunc(p.StandIns, func(s StandIn) bool { return s.For(name) })
}

// A Search finds the handles and the artifacts of a function while it runs. Either can be
// anywhere: this function has a handle in each tool, and returns no artifact.
//
//	func (s *Server) sync(ctx context.Context) {
//		for _, tool := range s.client.List(ctx) { s.add(Spec{tool.Name, tool.Schema}) }
//	}
type Search interface {
	// Typed and Selected may take an input for a handle, once code shows its type or reads it.
	Typed(*origin.Origin, sym.TypeID)
	Selected(memory.Selection)

	// Converted returns the value of to(v), and Decoded what decoding v into a variable makes.
	Converted(p Point, v *memory.Value, to sym.TypeID) *memory.Value
	Decoded(p Point, v *memory.Value, into sym.TypeID) *memory.Value

	// Each of these may let the artifacts escape that the values are or lead to.
	Encodes(p Point, values ...*memory.Value)
	Calls(Point, *Invocation)
	Returns(p Point, results []*memory.Value)

	// Skips says whether a call is better answered by the summary of fn.
	Skips(c Call, fn *code.Func) bool
	// IsReply says whether fn returns a server's answer, which is not made from its arguments.
	IsReply(fn *code.Func) bool
	// HasFound is asked once the function has returned. If nothing has been found by then,
	// only the function's own literals are run later.
	HasFound(*Final) bool

	// Artifacts returns all that were made, once nothing more will run.
	Artifacts(*Final) []Artifact
	// Irrelevant returns the aspects of a gap that cannot bear on those artifacts.
	Irrelevant(gaps.Gap) gaps.Aspect
}

// An Artifact is a value that a [Search] has found, with the site that made it.
type Artifact struct {
	Value *memory.Value
	Made  *site.Site
}

// PartTest returns the labels of a bool that says whether matches holds of a loop's key and a constant.
func (p Point) PartTest(key *memory.Value, part string, matches func(s, part string) bool) (labels memory.Labels) {
	for _, o := range key.Origins() {
		if o.Step != origin.AnyKey || p.policy.KeysOf(o.Parent) == nil {
			continue
		}
		passing := listset.Without(p.policy.KeysOf(o.Parent), func(s string) bool { return !matches(s, part) })
		for _, text := range append([]string{part + "…"}, passing...) { // the first stands for all other keys
			labels = labels.Union(p.Mem.KeyTests.Label(memory.KeyTest{Key: o, Text: text}))
		}
	}
	return labels
}

// Encode tells the search, if there is one, that the values are encoded.
func (p Point) Encode(values ...*memory.Value) {
	if search := p.policy.Search; search != nil {
		search.Encodes(p, values...)
	}
}

// Decode returns what a decoder that ignores unknown keys makes of v.
func (p Point) Decode(v *memory.Value, into sym.TypeID) *memory.Value {
	v = v.Labelled(p.Traverse(Traversal{Purpose: Decodes, Value: v, Into: into}))
	if search := p.policy.Search; search != nil {
		return search.Decoded(p, v, into)
	}
	return v
}
