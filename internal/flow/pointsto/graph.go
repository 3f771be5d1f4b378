package pointsto

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Program is the code that one package can reach.
type Program interface {
	// FirstPartyBody returns the body of a function, and whether that is first-party.
	// It is nil for other code, and for first-party code that is too far away.
	FirstPartyBody(sym.Name) (body *code.Body, firstParty bool)
	Type(sym.Name) *code.Type
	// Fillers returns what changes a package variable at load, beside its initialiser.
	Fillers(variable sym.Name, shared bool) (fillers []sym.Name, mutable bool)
	// Constructors returns the exported functions whose first result is of the type, or
	// points to it.
	Constructors(typ sym.Name) []sym.Name
}

// The budgets of a graph. They count work, so a result does not depend on the machine.
const (
	// maxCloned is how many instructions get frames of their own. The calls nearest to
	// the package's functions come first, and the rest share a frame for each function.
	maxCloned = 150_000
	// MaxWork is how many parts, edges and targets a graph may have.
	MaxWork = 4_000_000
)

// A Graph holds the cells of some functions and of all that they call. It is not safe
// for concurrent use.
type Graph struct {
	program Program
	path    string // of the package
	isApart func(*code.Type) bool

	frames    map[sym.Name][]*Frame
	variables map[sym.Name]*Cell
	contexts  map[sym.TypeID]*Cell
	made      map[sym.Name][]*Cell
	given     map[sym.Name][]*Cell
	assumed   map[sym.Name]*Cell
	closures  []*Target
	texts     map[string]*Cell
	anyText   *Target
	addresses map[*Cell]*Target
	copied    map[[2]*Cell]bool

	grown   []*Cell  // those with targets that are not yet passed on
	pending []func() // what is put off until then
	calls   []func() // likewise, after that, so that shallow calls are entered first
	cloned  int
	work    int
}

// New returns the graph of the functions of the package with that path. What nothing in
// the package calls is taken to be called from outside, with arguments that are not known.
// Such arguments of one struct type may be the same value, unless isApart holds for the type.
func New(program Program, path string, functions []sym.Name, isApart func(*code.Type) bool) *Graph {
	g := &Graph{
		program: program, path: path, isApart: isApart,
		frames: map[sym.Name][]*Frame{}, variables: map[sym.Name]*Cell{}, contexts: map[sym.TypeID]*Cell{},
		made: map[sym.Name][]*Cell{}, given: map[sym.Name][]*Cell{}, assumed: map[sym.Name]*Cell{}, texts: map[string]*Cell{},
		addresses: map[*Cell]*Target{}, copied: map[[2]*Cell]bool{}, anyText: &Target{Kind: Unknown, Cell: new(Cell)},
	}
	isEntry := func(name sym.Name) bool { return name.IsInitialiser() || name.Last() == "main" }
	isProgram := slices.Contains(functions, sym.Name(path+":main"))
	for _, name := range functions {
		if isEntry(name) || !isProgram && token.IsExported(name.Last()) {
			g.root(name)
		}
	}
	g.Solve()
	for _, name := range functions {
		if g.frames[name] == nil {
			g.root(name)
			g.Solve()
		}
	}
	return g
}

// Solve propagates until nothing changes, and reports false if the budget runs out first.
// It must be called after any method that returns a new cell.
func (g *Graph) Solve() bool {
	for uncalled := 0; g.work <= MaxWork; {
		switch {
		case len(g.grown) > 0:
			g.announce(shift(&g.grown))
		case len(g.pending) > 0:
			shift(&g.pending)()
		case len(g.calls) > 0:
			shift(&g.calls)()
		case uncalled < len(g.closures):
			if t := g.closures[uncalled]; !t.called { // so code that is not in sight may call it
				g.callTarget(&Call{Place: t.made, fromOutside: true}, t)
			}
			uncalled++
		default:
			return true
		}
	}
	return false
}

func shift[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}

// root returns the frame in which code outside calls the function, or nil if it has no body.
func (g *Graph) root(name sym.Name) *Frame {
	if i := slices.IndexFunc(g.frames[name], func(f *Frame) bool { return f.isRoot }); i >= 0 {
		return g.frames[name][i]
	}
	body, _ := g.program.FirstPartyBody(name)
	if body == nil {
		return nil
	}
	f := g.newFrame(name, body, Place{})
	f.isRoot = true
	for i, p := range body.Params {
		g.supply(f.Reg(code.Reg(i)), p.Type)
	}
	return f
}

// supply fills a parameter whose argument comes from outside. A struct of first-party
// code is assumed to be as that code leaves values of its type.
func (g *Graph) supply(param *Cell, id sym.TypeID) {
	if param == nil || !g.isOwnStruct(id) {
		g.unknown(param, true)
		return
	}
	name, value := id.Named(), param
	if id.IsPointer() {
		value = g.allocate(param)
		g.copy(value, g.assumedValue(name), Edge{Assumed: true})
	}
	value.Type, value.outsider = sym.TypeID(name), name.Package() == g.path
	g.unknown(value, true)
	g.copy(g.assumedValue(name), value, Edge{Assumed: true})
	g.given[name] = append(g.given[name], value)
}

func (g *Graph) isOwnStruct(id sym.TypeID) bool {
	t := g.program.Type(id.Named())
	return t != nil && t.Struct && t.FirstParty && !g.isApart(t)
}

// assumedValue returns the cell for all that the type's constructors return, and that
// is stored through parameters of the type.
func (g *Graph) assumedValue(name sym.Name) *Cell {
	if c := g.assumed[name]; c != nil {
		return c
	}
	c := new(Cell)
	g.assumed[name] = c
	constructors := g.program.Constructors(name)
	for _, constructor := range constructors {
		if f := g.root(constructor); f != nil {
			// The result is the struct, or else points to it.
			g.copy(f.result(0), c, Edge{Assumed: true})
			g.load(f.result(0), c, Edge{Assumed: true})
		}
	}
	if constructors == nil {
		// Its users write a literal, and may fill that from the constructors of its fields.
		for _, field := range g.program.Type(name).Fields {
			if g.isOwnStruct(field.Type) {
				g.supply(g.part(c, Selector{Step: Field, Name: field.Name, Owner: sym.TypeID(name)}), field.Type)
			}
		}
	}
	return c
}

// Variable returns the cell of a package variable, after running the code that fills it.
func (g *Graph) Variable(name sym.Name) *Cell {
	if c := g.variables[name]; c != nil {
		return c
	}
	c := &Cell{Name: name.Last(), IsVariable: true}
	g.variables[name] = c
	var init *Frame
	if !known.InStandardLibrary(name.Package()) {
		init = g.root(name.Initialiser())
	}
	if init == nil || len(init.Body.Consts) == 0 {
		g.unknown(c, false) // it is a library's, or the linker may set it
	}
	if init == nil {
		return c
	}
	fillers, _ := g.program.Fillers(name, true)
	for _, setter := range init.Body.Links {
		fillers = append(fillers, setter.To)
	}
	for _, filler := range fillers {
		g.calls = append(g.calls, func() { g.root(filler) })
	}
	return c
}

// ContextValue returns a cell for what any context holds under a key of the type, which
// may be any of the keys or, if there are none, anything. See [code.Body.ContextKey].
func (g *Graph) ContextValue(typ sym.TypeID, keys []string) *Cell {
	value := new(Cell)
	g.lookup(g.context(typ), g.anyOf(keys), value, Edge{})
	return value
}

// context returns the one map in which all contexts keep the values whose keys are of the type.
func (g *Graph) context(typ sym.TypeID) *Cell {
	if g.contexts[typ] == nil {
		g.contexts[typ] = new(Cell)
		g.allocate(g.contexts[typ])
	}
	return g.contexts[typ]
}

// anyOf returns a cell that holds the constants, or nil if there are none.
func (g *Graph) anyOf(texts []string) (c *Cell) {
	for _, text := range texts {
		if c == nil {
			c = new(Cell)
		}
		g.copy(g.text(text), c, Edge{})
	}
	return c
}

// Made returns the values of a struct type that code in sight builds.
func (g *Graph) Made(typ sym.Name) []*Cell { return g.made[typ] }

// Instances returns a cell that may be, or point to, any value of a struct type.
func (g *Graph) Instances(typ sym.Name) *Cell {
	all := new(Cell)
	for _, c := range slices.Concat(g.made[typ], g.given[typ]) {
		g.add(all, g.addressOf(c))
	}
	return all
}

// Register returns a cell for what the register holds in any frame of the function.
// Its parameters come first, and then the addresses of what it has captured.
func (g *Graph) Register(fn sym.Name, r code.Reg) *Cell {
	all := new(Cell)
	for _, f := range g.frames[fn] {
		g.copy(f.Reg(r), all, Edge{})
	}
	return all
}

// Load returns a cell for what a pointer refers to.
func (g *Graph) Load(pointer *Cell) *Cell {
	c := new(Cell)
	g.load(pointer, c, Edge{})
	return c
}

func (g *Graph) load(pointer, dst *Cell, edge Edge) {
	link(pointer, dst, Selects, edge)
	g.eachReferent(pointer, func(c *Cell) { g.copy(c, dst, edge) })
}

// Select returns a cell for a part of a value, of what that points to, or of what it
// holds as an interface.
func (g *Graph) Select(value *Cell, s Selector) *Cell {
	part, seen := new(Cell), map[*Cell]bool{}
	var visit func(*Cell)
	visit = func(c *Cell) {
		if c == nil || seen[c] {
			return
		}
		seen[c] = true
		g.copy(g.part(c, s), part, Edge{})
		if s.Step == Key {
			g.copy(g.part(c, Selector{Step: otherKey}), part, Edge{unsure: true})
		}
		g.watch(c, func(t *Target) {
			if t.Kind == Boxed {
				visit(t.Cell)
			} else {
				visit(g.memoryOf(t))
			}
		})
	}
	visit(value)
	return part
}

// Fields returns the cells of all the fields of c, if its type is known to be a struct.
// Until then, it has only those that some code selects.
func (g *Graph) Fields(c *Cell, id sym.TypeID) (fields []*Cell) {
	if t := g.program.Type(id.Named()); t != nil && !id.IsPointer() {
		for _, f := range slices.Concat(t.Fields, t.Unexported) {
			fields = append(fields, g.part(c, Selector{Step: Field, Name: f.Name, Owner: id}))
		}
	}
	return fields
}

// text returns the cell of a constant string.
func (g *Graph) text(s string) *Cell {
	if g.texts[s] == nil {
		g.texts[s] = new(Cell)
		g.add(g.texts[s], &Target{Kind: Text, Text: s})
	}
	return g.texts[s]
}
