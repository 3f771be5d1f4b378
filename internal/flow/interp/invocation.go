package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file describes the events about calls.

// A CallSite is a call as a tracker sees it.
type CallSite struct {
	Moment
	Name    sym.Name        // of the callee, if it is known by one
	Args    []*memory.Value // a receiver is the first
	Results []sym.Kind
	Textual bool // the first result holds text
}

// Arg returns the ith argument, or nil if there is none.
func (c CallSite) Arg(i int) *memory.Value { return Call{Args: c.Args}.Arg(i) }

func (c Call) site(name sym.Name) CallSite {
	return CallSite{c.moment(), name, c.Args, c.Results, c.Textual}
}

// An Invocation is a call, with what the interpreter does about it.
type Invocation struct {
	CallSite
	How Treatment
	// Func is the callee, if it is entered or summarised, or is a method of a struct of resolvers.
	Func *code.Func
	// Logger is set if its name says that it only logs or counts.
	Logger bool

	// Frame is the site of a callee that is entered, and Recursive is set if that is running already.
	Frame     *site.Site
	Recursive bool
	// Why says why a callee is summarised.
	Why string
	// Input is the resolver, or the unknown callee if that came from outside. For
	// r.client.Do(req) it is r.client, and Method is "Do".
	Input  *origin.Origin
	Method string
	// Answers stands for the results of a resolver, and Filled for what it may store
	// in x, given r.Load(&x).
	Answers []*origin.Origin
	Filled  *origin.Origin
}

// A Treatment is a way to answer a call.
type Treatment uint8

// The treatments.
const (
	Entered    Treatment = iota // its body is run
	Summarised                  // its summary says what it may do
	Resolved                    // it is one of the host's callbacks, whose body is the host's business
	StoodIn                     // a [StandIn] is asked for the answer
	Unfollowed                  // nothing is known of it, and it leaves a gap
)

// IsOpaque reports whether the arguments go to code that may do anything with them unseen.
func (c *Invocation) IsOpaque() bool { return c.How == Unfollowed || c.How == Summarised && !c.Logger }

// HasCode reports whether the callee is entered or summarised, so that Func is set.
func (c *Invocation) HasCode() bool { return c.How == Entered || c.How == Summarised }

// RunsOnce reports whether the callee runs its argument at most once in a program.
// A sync.Once that was made for the call runs its function every time.
func (c *Invocation) RunsOnce() bool {
	isFresh := func(a memory.Alt) bool { return a.IsRef() && !a.Object.Global && a.Object.Origin == nil }
	return known.RunsOnce(c.Name) && (c.Name != "sync:Once.Do" || !c.Args[0].All(isFresh))
}

// A Completion is the ways in which a call can end.
type Completion struct {
	CallSite
	Outcomes []Outcome
	// Func is the function that was run. Or else the call has several possible targets,
	// as f() has after if c { f = g }, and Targets gives the one for each outcome.
	Func    *code.Func
	Targets []memory.Alt
}

// A LibraryCall is a call of a function in the tables. Its results get the labels.
type LibraryCall struct {
	CallSite
	API     known.API
	Effects []known.EffectClass // what it always does
	// Details lists the strings that the API's detail argument may be, such as the name of a
	// header. Paths lists the files that it may open, and Opened the arguments that name them.
	Details, Paths []string
	Opened         []*memory.Value
	Labelling
}

// Announce announces c as the call of a library function, and returns the labels for its results.
func (c Call) Announce(name sym.Name, call LibraryCall) memory.Labels {
	call.CallSite = c.site(name)
	c.events.Library.Emit(&call)
	return call.added
}

// A Traversal is a library's going through a whole value. A copy that it makes gets the labels.
type Traversal struct {
	Moment
	Purpose Purpose
	Value   *memory.Value
	Into    sym.TypeID // the pointer type that is decoded into
	// Methods lists those by which a part that is read describes itself, such as String.
	Methods []string
	Labelling
}

// A Purpose says why a library goes through a value.
type Purpose uint8

// The purposes.
const (
	Clones  Purpose = iota // the top level only, as maps.Clone does
	Encodes                // as json.Marshal does
	Decodes                // as json.Unmarshal does, ignoring the keys that it has no place for
	Reads                  // every field, by reflection, as an encoder, fmt and a template do
)

// Traverse announces t at the point, and returns the labels for the copy.
func (p Point) Traverse(t Traversal) memory.Labels {
	t.Moment = p.moment()
	p.events.Traverse.Emit(&t)
	return t.added
}
