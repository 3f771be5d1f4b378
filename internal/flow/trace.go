package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Trace is what running one function showed. Its lists are in the order of
// first occurrence.
type Trace struct {
	Roots   []*Origin // the parameters, then the free variables
	Sources []*Origin // the tool-shaped values that were taken for handles
	Returns []Return
	Effects []*Effect
	Writes  []Write
	Reads   []Read
	Calls   []Call // of resolvers, and of other code that was not stepped into
	Reports []*Report
	Losses  []*Loss
	Drops   []Drop
	// Switches lists those that branch on the handle's schemas or constraints.
	Switches []*Switch
	Built    []Built
	Watched  []*Watched
	Gaps     []Gap
	// Incomplete is set if the trace was cut short, so that what it lacks
	// proves nothing.
	Incomplete bool
	// Entered holds the functions that were run, each with whether it was
	// given one of the function's own handles.
	Entered map[sym.Name]bool
	// Redacted holds the headers, in lower case, that are deleted or blanked.
	Redacted map[string]bool
}

func newTrace() *Trace { return &Trace{Entered: map[sym.Name]bool{}, Redacted: map[string]bool{}} }

// A Phase says when code runs.
type Phase uint8

// The phases.
const (
	Construction Phase = iota
	Later              // when the artifact is used
	Load               // when the program starts
)

// A Path leads from the traced function to a place in what it reaches.
type Path []Hop

// A Hop is one function on a path, and the place where the path leaves it.
type Hop struct {
	Func *code.Func
	Pos  code.Pos
	Next sym.Name // what is entered there; empty on the last hop
	How  Link
}

// A Link says how one function leads to the next.
type Link uint8

// The links.
const (
	Calls    Link = iota
	Provides      // a function or method that runs later
	ReadsVar      // a package variable, and so its initialiser
)

// File returns the name of the file that the hop is in.
func (h Hop) File() string {
	if h.Pos.File != "" {
		return h.Pos.File
	}
	return h.Func.Body.File
}

// Last returns the hop at which the path ends.
func (p Path) Last() Hop { return p[len(p)-1] }

// A Return is one way in which the traced function returns.
type Return struct {
	Path    Path
	Results []Value
	// Fails is set if the last result is certainly a non-nil error.
	Fails bool

	facts []fact
}

// Without reports whether it is reached only where o is nil or empty.
func (r Return) Without(o *Origin) bool {
	return slices.ContainsFunc(r.facts, func(f fact) bool { return f.origin == o && f.isEmptiness() })
}

// Anonymous reports whether it is reached only where there is no handle, or no slug.
func (r Return) Anonymous() bool {
	return slices.ContainsFunc(r.facts, func(f fact) bool { return f.vacuous() && !f.loose })
}

// An Effect is a use of the world outside the program.
type Effect struct {
	known.Effect
	Path  Path
	Phase Phase
	// Summarised is set if it is known only from a summary.
	Summarised bool
	Once       bool // it runs under a sync.Once
	Logging    bool // it is part of a logger
	// Flows is set if its result goes anywhere but to logs, resolvers and
	// tests, and Decides if a branch depends on it.
	Flows, Decides bool
	Awaited        bool // for a goroutine
}

// A Write is a store into memory that the caller can see through a handle.
type Write struct {
	Path   Path
	Target string // as source, such as h.Labels["host"]
	Origin *Origin
	Op     string // "assigns", "appends", "deletes", or the name of what is called
	Copy   Path   // the shallow copy that shares the memory, if one is involved
	// OwnCache is set for a method of the handle that writes under its sync.Once.
	OwnCache bool
}

// A Read is first-party code reading text that came from outside, by name.
type Read struct {
	Path   Path
	Origin *Origin
}

// A Call is a call whose body was not stepped into.
type Call struct {
	Path     Path
	Callee   sym.Name // if it is known
	Resolver *Origin  // if it is one
	// Reaches lists the packages that a summarised callee calls into.
	Reaches []string
	Texts   []string // its constant string arguments
	// Result is the kind of its first result; Bool if it has none.
	Result  sym.Kind
	Textual bool
}

// A Report is a call that tells someone something: a log, a resolver or an error.
type Report struct {
	Path  Path
	Words []string // the constant text that it carries
	// About lists the outside values that it carries, or that were tested on
	// the way to it.
	About   []*Origin
	IsError bool

	despite uint8 // the handle's members that are set on some path to it
}

// Despite reports whether it can happen while the handle's member is set, and
// differs from the host's value.
func (r *Report) Despite(member standard.Member) bool { return r.despite&(1<<member) != 0 }

// A Loss is a Degradation that is made somewhere.
type Loss struct {
	Report
	// Fields lists those of its type, and FieldWords the text of the one called Field.
	Fields, FieldWords []string
	Set                map[string]bool // the fields that it has by the time it is seen
	// Out is set if it reaches a result, a collector, a resolver or a log.
	Out bool
	// Rebuilt is set if another Degradation is made from it.
	Rebuilt bool
	// Dropped is where it is left behind on a path that succeeds, if it is.
	Dropped Path

	sent     bool // by other means than a result
	discards Path // a call whose result holds it and is not used
}

// A Drop is a step that takes keywords out of a copy of a schema.
type Drop struct {
	Path    Path
	Schema  *Origin
	Keyword string     // the one that is deleted or skipped
	Entry   *Origin    // its value, if that has an origin of its own
	Into    *code.Type // or else the struct that the schema is decoded into
	// Kept is set if the copy goes on to the outside.
	Kept bool
}

// Built says that the traced function itself put the schema of Source into a
// new value of another tool-shaped type.
type Built struct {
	Source   *Origin
	Type     *code.Type
	Artifact Value
}

// A Gap is a place where the trail ends.
type Gap struct {
	Path    Path
	Callee  sym.Name // what is called there and not entered, if it is known
	Reason  string
	Aspects Aspect
	Phase   Phase
}

// An Aspect is a set of the things that a gap leaves unknown.
type Aspect uint8

// The aspects.
const (
	OfEffects Aspect = 1 << iota // what the code does to the world
	OfMemory                     // whether the handle is written
	OfSchema                     // what becomes of the handle's constraints
	OfResult                     // what is returned

	OfEverything = OfEffects | OfMemory | OfSchema | OfResult
)
