package facts

import (
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/pack"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// MaxHops is how many packages may lie between a function and the direct import
// through which a package gets its body. Past that, only the summary travels.
const MaxHops = 12

// Limits on what a table repeats from other packages. They keep the size of
// facts linear in the number of packages.
const (
	maxForeignBodies = 2000  // beyond which the farthest travel as summaries
	maxForeignTypes  = 2000  // whose methods are repeated
	maxForeignFuncs  = 10000 // beyond which the farthest are left out
)

// A need says how likely it is that an importer's trace comes to a function.
type need int

const (
	mentioned need = iota // the API or a body in the table names it
	boxed                 // a body puts its receiver in an interface, or encodes it
	offered               // the API leads to its receiver, a type of another package
	needs
)

// An exporter gathers a table in order of need, and then breadth first, so that
// limits cut off what matters least.
type exporter struct {
	*Package
	tables      tables
	table       *Table
	queues      [needs][]sym.Name
	added       map[sym.Name]bool
	listed      map[sym.Name]bool     // types
	dispatched  map[sym.Name]bool     // types whose methods are queued
	depths      map[sym.Name]int      // how far down their parts have been added
	fieldDepths map[sym.Name]int      // likewise, for the types of their fields without the methods
	inAPI       map[*types.Named]bool // types that the API leads to

	foreign, bodies, foreignTypes int // what counts towards the limits
}

func (p *Package) export(imports tables) *Table {
	e := exporter{
		Package: p, tables: imports, table: &Table{Index: p.Index()}, inAPI: map[*types.Named]bool{},
		added: map[sym.Name]bool{}, listed: map[sym.Name]bool{}, dispatched: map[sym.Name]bool{}, depths: map[sym.Name]int{},
		fieldDepths: map[sym.Name]int{},
	}
	e.addAPI()
	// Most packages fill nobody's variables, and naming them all would be quadratic.
	own := code.FillersOf(p.source.Types.Path())
	e.table.Index.Fillers = slices.DeleteFunc(slices.Clone(e.table.Index.Fillers), func(listing sym.Name) bool {
		return listing == own && len(p.fillers()) == 0
	})
	for _, listing := range e.table.Index.Fillers {
		e.enqueue(listing, mentioned)
	}
	for name, ok := e.next(); ok; name, ok = e.next() {
		if e.owns(name) {
			e.addOwnFunc(name)
		} else {
			e.addForeignFunc(name)
		}
	}
	slices.SortFunc(e.table.Funcs, func(a, b FuncEntry) int { return a.compare(b.Name) })
	slices.SortFunc(e.table.Types, func(a, b TypeEntry) int { return a.compare(b.Name) })
	return e.table
}

// addAPI queues what an importer can name: exported functions and variables,
// and the exported methods of every type that it can come by.
func (e *exporter) addAPI() {
	var pending []types.Type
	for _, obj := range sym.Declared[types.Object](e.source.Types) {
		if !obj.Exported() || IsTestFile(e.source.Fset, obj.Pos()) {
			continue
		}
		switch obj.(type) {
		case *types.Func:
			e.enqueue(sym.NameOf(obj), mentioned)
		case *types.Var:
			e.enqueue(sym.NameOf(obj).Initialiser(), mentioned)
		}
		pending = append(pending, obj.Type())
	}
	homes := map[*types.Package]bool{e.source.Types: true}
	for hops := 0; hops <= MaxHops && len(pending) > 0; hops++ {
		pending = e.addMethods(pending, homes)
		for _, t := range pending {
			homes[t.(*types.Named).Obj().Pkg()] = true
		}
	}
}

// addMethods queues the methods of the pending types and of those that they lead
// to, as far as they are declared in homes. It returns the types that are not.
func (e *exporter) addMethods(pending []types.Type, homes map[*types.Package]bool) (beyond []types.Type) {
	for i := 0; i < len(pending); i++ {
		named, ok := types.Unalias(pending[i]).(*types.Named)
		if !ok {
			pending = appendParts(pending, types.Unalias(pending[i]))
			continue
		}
		pending = slices.AppendSeq(pending, named.TypeArgs().Types())
		named = named.Origin()
		home := named.Obj().Pkg()
		switch {
		case e.inAPI[named] || home == nil || known.InStandardLibrary(home.Path()):
			continue
		case !homes[home]:
			beyond = append(beyond, named)
			continue
		case home != e.source.Types:
			if e.foreignTypes++; e.foreignTypes > maxForeignTypes {
				continue
			}
		case e.source.FirstParty:
			// Importers cannot tell for themselves whose type it is.
			e.addType(e.Declare(named).Named(), true, code.MaxNesting)
		}
		if sym.KindOf(named) == sym.String {
			// Export data leaves out most of its constants.
			e.addType(sym.NameOf(named.Obj()), false, code.MaxNesting)
		}
		e.inAPI[named] = true
		pending = appendParts(pending, named.Underlying())
		for method := range named.Methods() {
			if method.Exported() {
				e.enqueue(sym.NameOf(method), offered)
				pending = append(pending, method.Type())
			}
		}
	}
	return beyond
}

// appendParts appends the types that an importer can get from a value of type t.
func appendParts(pending []types.Type, t types.Type) []types.Type {
	switch t := t.(type) {
	case interface{ Elem() types.Type }:
		return append(pending, t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				pending = append(pending, field.Type())
			}
		}
	case *types.Signature:
		for v := range t.Params().Variables() {
			pending = append(pending, v.Type())
		}
		for v := range t.Results().Variables() {
			pending = append(pending, v.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			pending = append(pending, method.Type())
		}
	}
	return pending
}

func (e *exporter) enqueue(name sym.Name, why need) {
	if e.owns(name) {
		why = mentioned // no limit applies to it, and what it calls comes before what is only offered
	}
	if !e.added[name] {
		e.queues[why] = append(e.queues[why], name)
	}
}

func (e *exporter) next() (sym.Name, bool) {
	for i := range e.queues {
		for queue := &e.queues[i]; len(*queue) > 0; {
			name := (*queue)[0]
			if *queue = (*queue)[1:]; !e.added[name] {
				e.added[name] = true
				return name, true
			}
		}
	}
	return "", false
}

func (e *exporter) addOwnFunc(name sym.Name) {
	f := e.ownFunc(name)
	if f == nil {
		return
	}
	e.table.Funcs = append(e.table.Funcs, entryOf(*f))
	if !e.source.FirstParty && f.Body != nil {
		delete(e.unitOf(name).lowered.Bodies, name) // nothing else will read it
	}
	e.addMentions(f.Body)
}

func (e *exporter) addForeignFunc(name sym.Name) {
	entry := e.tables.funcEntry(name)
	if entry.Name == "" || e.foreign >= maxForeignFuncs {
		return
	}
	e.foreign++
	entry.Hops++
	// A literal has no summary of its own, so it goes where its parent goes.
	if entry.Body != nil && !name.IsLiteral() {
		if e.bodies++; e.bodies > maxForeignBodies || entry.Hops > MaxHops {
			entry.Body = nil
		}
	}
	e.table.Funcs = append(e.table.Funcs, entry)
	if entry.Body != nil {
		body, _ := entry.Body.Unpack() // if it is damaged, importers find that out too
		e.addMentions(body)
	}
}

// addMentions adds the functions and types that body names. It may be nil.
func (e *exporter) addMentions(body *code.Body) {
	if body == nil {
		return
	}
	for callee := range body.Mentions() {
		e.enqueue(callee, mentioned)
	}
	for _, c := range body.Consts {
		e.addTypes(true, code.MaxNesting, c.TypeArgs...)
	}
	for in := range body.Instrs() {
		e.addTypes(true, code.MaxNesting, in.TypeArgs...)
		e.addTypes(in.Op == code.OpBox, code.MaxNesting, in.Type)
	}
	for _, param := range slices.Concat(body.Params, body.Free) {
		e.addType(param.Type.Named(), false, code.MaxNesting)
	}
}

// addType adds a type and, as far down as depth, the types of its parts. dispatched says
// that its methods may be called through an interface, so that they are needed too.
func (e *exporter) addType(name sym.Name, dispatched bool, depth int) {
	t := e.Type(name)
	if t == nil {
		return
	}
	if !e.listed[name] {
		e.listed[name] = true
		packed := e.tables.packedType(name)
		if packed == nil || e.marks(name) {
			packed = pack.Of(t)
		}
		e.table.Types = append(e.table.Types, TypeEntry{name, packed})
	}
	// Printing a struct shows the names and tags of all its fields. Only a step into another
	// package counts against the depth, so one package's structs are whole.
	if t.FirstParty && depth > e.fieldDepths[name] {
		e.fieldDepths[name] = depth
		for _, field := range slices.Concat(t.Fields, t.Unexported) {
			if inner := field.Type.Innermost(); inner.Package() == name.Package() || inner.Package() == "" {
				e.addType(inner, false, depth)
			} else {
				e.addType(inner, false, depth-1)
			}
		}
	}
	if dispatched && !e.dispatched[name] {
		e.dispatched[name] = true
		for _, method := range t.Methods {
			e.enqueue(method.Func, boxed)
		}
	}
	// An encoder calls the methods of what the type is made of, too.
	if dispatched && depth > e.depths[name] {
		e.depths[name] = depth
		e.addTypes(true, depth-1, t.Underlying)
		for _, field := range t.Fields {
			e.addTypes(true, depth-1, field.Type)
		}
	}
}

// addTypes adds the named types that the IDs are made of.
func (e *exporter) addTypes(dispatched bool, depth int, ids ...sym.TypeID) {
	for _, id := range ids {
		for _, name := range id.Names() {
			e.addType(name, dispatched, depth)
		}
	}
}
