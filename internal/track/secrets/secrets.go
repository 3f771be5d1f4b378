// Package secrets finds the secrets that set-up code puts in an adapter's outside inputs.
//
//	func New() *Factory { return &Factory{key: os.Getenv("ACME_API_KEY")} }
//
// Package inputs says that the adapter reads f.key. This package finds the cell for that in
// a points-to graph of the set-up code, and walks backwards from it until it comes to the
// source of a secret: a credential-like variable, a store, a credential file, or a value
// with such a name.
package secrets

import (
	"fmt"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
)

// A Program is the code that one package can reach.
type Program interface {
	pointsto.Program
	Summary(sym.Name) *code.Summary
	// Functions names the package's own functions.
	Functions() []sym.Name
}

// Settings are the team's additions to what counts as a secret.
type Settings struct {
	Names     known.Namer
	IsSource  func(fn sym.Name) bool
	AllowsEnv func(variable string) bool
}

// A Supply is what set-up code puts in one input.
type Supply struct {
	Leaks []Leak
	// Setters lists the stores and the calls that give the input its value.
	Setters []site.Hop
	// Evident is set if code in sight shows all that the input may be. It says nothing
	// of one that is only read as data.
	Evident bool
	// CutShort says why not all the set-up code was followed, if it was not.
	CutShort string
}

// A Leak is a way by which a secret comes to an input.
type Leak struct {
	// Secret spells it: "$ACME_API_KEY", a path, a function or a name.
	Secret string
	// Aliases lists the credential-like names that it goes by on the way.
	Aliases []string
	// Certain is not set if the analysis merely cannot rule the leak out.
	Certain bool
	// Steps leads from the source to the last store or call before the input.
	Steps []Step
}

// A Step is a place on the way of a secret.
type Step struct {
	// Path leads there from a function that nothing in sight calls.
	Path site.Path
	Note string
}

// A Finder examines inputs against the set-up code of one package.
type Finder struct {
	Settings
	program Program
	graph   *pointsto.Graph
	general map[sym.Name]bool // by field; see [search.isGeneral]
}

// NewFinder builds the graph of the package with that import path.
func NewFinder(program Program, path string, settings Settings) *Finder {
	// A handle is no outside input, and joining those of all a package's adapters takes quadratic time.
	isHandle := func(t *code.Type) bool { return t.Handle }
	return &Finder{settings, program, pointsto.New(program, path, program.Functions(), isHandle), map[sym.Name]bool{}}
}

// Examine returns what set-up code puts in the input.
func (f *Finder) Examine(input inputs.Input) (supply Supply) {
	steps := input.Steps
	if input.Use == inputs.AsCode {
		steps = steps[:len(steps)-1]
	}
	cell := f.root(input.Root)
	for _, step := range steps {
		cell = f.follow(cell, step)
	}
	f.graph.Solve()
	for _, edge := range settingEdges(cell) {
		supply.Setters = append(supply.Setters, pathTo(edge.Place).Last())
	}

	switch input.Use {
	case inputs.AsData:
		supply.Leaks = f.search(deep, cell).leaks()
	case inputs.AsHeaderName:
		supply.Leaks, supply.Evident = f.headerNames(cell)
	case inputs.AsHeaders:
		supply.Leaks = (&search{Finder: f, inbound: true}).run(shallow, cell).leaks()
	case inputs.AsClient:
		supply.Leaks, supply.Evident = f.behaviour(cell, f.graph.CallHooks(cell))
		held := f.search(client, cell)
		supply.Leaks, supply.Evident = append(held.leaks(), supply.Leaks...), supply.Evident && !held.metOutside
	case inputs.AsCode:
		last := input.Steps[len(steps)]
		supply.Leaks, supply.Evident = f.behaviour(cell, f.graph.Call(cell, last.Owner, last.Name, nil, 1))
	}
	if !f.graph.Solve() {
		supply.Evident, supply.CutShort = false, fmt.Sprintf("the budget of %d steps for set-up code ran out", pointsto.MaxWork)
	}
	return supply
}

func (f *Finder) root(root inputs.Root) *pointsto.Cell {
	g := f.graph
	switch root.Kind {
	case inputs.Variable:
		return g.Variable(root.Name)
	case inputs.ContextValue:
		return g.ContextValue(root.Type, root.Keys)
	case inputs.Captured:
		return g.Load(g.Register(root.Name, root.Reg))
	case inputs.Receiver:
		// The method may be called on any value of its type, by code that is not in sight.
		if t := f.program.Type(root.Type.Named()); t != nil && t.Struct {
			return g.Instances(t.Name)
		}
	}
	return g.Register(root.Name, root.Reg)
}

func (f *Finder) follow(cell *pointsto.Cell, step inputs.Step) *pointsto.Cell {
	switch {
	case !step.IsCall:
		return f.graph.Select(cell, step.Selector)
	case step.Result == inputs.Filled:
		return f.graph.Call(cell, step.Owner, step.Name, step.Args, 0).Filled
	}
	return f.graph.Call(cell, step.Owner, step.Name, step.Args, step.Result+1).Results[step.Result]
}

// settingEdges returns the nearest stores and calls from which a cell gets its value.
func settingEdges(cell *pointsto.Cell) (edges []pointsto.Edge) {
	seen := map[*pointsto.Cell]bool{cell: true}
	for queue := []*pointsto.Cell{cell}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range queue[0].In {
			switch {
			case edge.Kind != pointsto.Copies || seen[edge.From]:
			case isSetting(edge):
				edges = append(edges, edge)
			default:
				seen[edge.From], queue = true, append(queue, edge.From)
			}
		}
	}
	return edges
}

// isSetting reports whether the edge is one that a reader of the source would call setting
// something: a store, a literal, an argument, or context.WithValue.
func isSetting(edge pointsto.Edge) bool {
	isInSource := edge.Instr != nil && edge.Instr.Pos.Line != 0
	return isInSource && (edge.Stores || edge.PassedTo != "")
}

// pathTo returns the calls that lead to a place.
func pathTo(place pointsto.Place) (path site.Path) {
	var next sym.Name
	for ; place.Frame != nil; place = place.Frame.Caller {
		hop := site.Hop{Func: &code.Func{Name: place.Frame.Name, FirstParty: true, Body: place.Frame.Body}, Pos: place.Frame.Body.Pos, Next: next}
		if place.Instr != nil && place.Instr.Pos.Line != 0 {
			hop.Pos = place.Instr.Pos
		}
		path, next = append(path, hop), place.Frame.Name
	}
	slices.Reverse(path)
	return path
}
