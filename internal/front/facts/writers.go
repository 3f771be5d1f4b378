package facts

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/adaptlint/adaptlint/internal/front/alias"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// writers knows which code of a package sets which package variables. It reads a
// function's body only when an answer depends on it.
type writers struct {
	alias.Analysis
	pkg     *types.Package
	bodies  Bodies
	nodes   map[types.Object]*node // for a function, its results
	methods map[string][]*types.Func
	called  map[ast.Expr]bool // the names and literals that are called on the spot
	users   map[*types.Var][]*piece

	funcs map[*types.Func]*piece // those that have been read
	decls map[*types.Func]*ast.FuncDecl
	// loaders holds what runs at load, in order: the declarations of variables, and
	// then each statement of the init functions.
	loaders []*piece
	// onlyAtLoad holds the code that cannot run once the program has started.
	onlyAtLoad func() map[*piece]bool
	changes    func(*node) bool
	siblings   map[*types.Var][]*types.Var // b for a, given var a, b = f(): they may share memory
	setters    map[*types.Var][]code.Link  // nil until one is needed
}

// A piece is a function, or a statement that runs at load.
type piece struct {
	mentions map[mention]*node
	// names lists the functions of the package that it names, and keeps those that it
	// takes as values or calls in a literal.
	names, keeps []*types.Func

	stmt     ast.Stmt
	declares []*ast.Ident   // if it is a declaration
	init     *ast.BlockStmt // or else the body that it is in
	order    []mention      // the keys of mentions
}

// A mention is a package variable as a piece names it. One in a function literal may
// be written at any time.
type mention struct {
	variable  *types.Var
	inLiteral bool
}

// findWriters scans the declarations. In a dependency, only a write counts as changing a
// variable. In first-party code, so does passing its memory where it cannot be followed.
func findWriters(pkg lower.Package, decls []ast.Decl, bodies Bodies) *writers {
	w := &writers{
		pkg: pkg.Types, bodies: bodies, nodes: map[types.Object]*node{}, methods: map[string][]*types.Func{}, called: map[ast.Expr]bool{},
		users: map[*types.Var][]*piece{}, funcs: map[*types.Func]*piece{}, decls: map[*types.Func]*ast.FuncDecl{}, siblings: map[*types.Var][]*types.Var{},
	}
	w.Analysis = alias.Analysis{Info: pkg.Info, Shares: refers, Results: w.resultsOf}
	w.changes = func(n *node) bool { return n.written || n.escapes && pkg.FirstParty }
	w.onlyAtLoad = sync.OnceValue(w.findOnlyAtLoad)
	w.loaders = declarations(decls...)
	for _, decl := range decls {
		switch fn, _ := decl.(*ast.FuncDecl); {
		case fn == nil || fn.Body == nil || pkg.Info.Defs[fn.Name] == nil:
		case isInit(fn):
			bodies.Load(fn)
			for _, stmt := range fn.Body.List {
				w.loaders = append(w.loaders, &piece{stmt: stmt, init: fn.Body})
			}
		default:
			obj := pkg.Info.Defs[fn.Name].(*types.Func)
			if w.decls[obj] = fn; fn.Recv != nil {
				w.methods[obj.Name()] = append(w.methods[obj.Name()], obj)
			}
		}
	}
	for _, p := range w.loaders {
		scanner{writers: w, piece: p, results: new(node)}.scan(p.stmt)
		for _, a := range p.declares {
			for _, b := range p.declares {
				v, isVar := pkg.Info.Defs[a].(*types.Var)
				if other, ok := pkg.Info.Defs[b].(*types.Var); ok && isVar && other != v {
					w.siblings[v] = append(w.siblings[v], other)
				}
			}
		}
	}
	for fn, decl := range w.decls {
		if !bodies.Lacks(decl) {
			w.read(fn)
		}
	}
	return w
}

// read returns the function's piece, having added it to the graph, or nil if it has no body.
func (w *writers) read(fn *types.Func) *piece {
	if decl := w.decls[fn]; decl != nil && w.funcs[fn] == nil {
		w.bodies.Load(decl)
		w.funcs[fn] = new(piece)
		results := w.node(fn)
		results.escapes, results.complete = fn.Exported(), func() { w.readUsers(fn) }
		s := scanner{writers: w, piece: w.funcs[fn], results: results}
		for result := range fn.Signature().Results().Variables() {
			s.link(alias.Set{result}, results)
		}
		s.scan(decl.Body)
	}
	return w.funcs[fn]
}

// readUsers reads every function that may name obj.
func (w *writers) readUsers(obj types.Object) {
	for _, decl := range w.bodies.Spelling(obj.Name()) {
		fn, _ := w.Info.Defs[decl.Name].(*types.Func)
		w.read(fn)
	}
}

func isInit(fn *ast.FuncDecl) bool { return fn.Name.Name == "init" && fn.Recv == nil }

// declarations returns a piece for each expression that initialises variables in decls.
func declarations(decls ...ast.Decl) (pieces []*piece) {
	for _, spec := range syntax.Variables(decls...) {
		for i := range spec.Values {
			p := &piece{stmt: declaration(spec, i)[0], declares: spec.Names}
			if len(spec.Values) > 1 {
				p.declares = spec.Names[i : i+1]
			}
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// visit appends p and the functions that it leads to, in order, unless they have been seen.
func (w *writers) visit(found []*piece, p *piece, seen map[*piece]bool) []*piece {
	if p == nil || seen[p] {
		return found
	}
	seen[p], found = true, append(found, p)
	for _, fn := range p.names {
		found = w.visit(found, w.read(fn), seen)
	}
	return found
}

// findOnlyAtLoad returns the loaders and the functions that only they call. Any other
// function is assumed to run at any time.
func (w *writers) findOnlyAtLoad() map[*piece]bool {
	atLoad, later := map[*piece]bool{}, map[*piece]bool{}
	for _, p := range w.loaders {
		w.visit(nil, p, atLoad)
	}
	var called []*types.Func // once the program has started
	for _, fn := range slices.Collect(maps.Keys(w.funcs)) {
		if fn.Exported() {
			called = append(called, fn)
		} else if atLoad[w.funcs[fn]] {
			w.readUsers(fn)
		}
	}
	for _, p := range slices.Concat(w.loaders, slices.Collect(maps.Values(w.funcs))) {
		if called = append(called, p.keeps...); !atLoad[p] {
			called = append(called, p.names...)
		}
	}
	for _, fn := range called {
		if atLoad[w.funcs[fn]] {
			w.visit(nil, w.funcs[fn], later)
		}
	}
	maps.DeleteFunc(atLoad, func(p *piece, _ bool) bool { return later[p] })
	return atLoad
}

// setBy returns the variables that the piece itself may change, going by changes.
func (p *piece) setBy(changes func(*node) bool) (set []mention) {
	for _, m := range p.order {
		declared := slices.ContainsFunc(p.declares, func(name *ast.Ident) bool { return name.Pos() == m.variable.Pos() })
		if (!declared || m.inLiteral) && p.mentions[m].reaches(changes, map[*node]bool{}) {
			set = append(set, m)
		}
	}
	return set
}

// namesSetBy names the variables that the function itself may change.
func (w *writers) namesSetBy(fn *types.Func) (names []sym.Name) {
	if p := w.read(fn); p != nil {
		for _, m := range p.setBy(w.changes) {
			names = append(names, sym.NameOf(m.variable))
		}
	}
	return names
}

// settersOf links to the exported functions that may change the variable, themselves or
// through the package's other functions.
func (w *writers) settersOf(v *types.Var) []code.Link {
	if w.setters == nil {
		w.setters = map[*types.Var][]code.Link{}
		for _, fn := range slices.SortedFunc(maps.Keys(w.funcs), func(a, b *types.Func) int { return cmp.Compare(sym.NameOf(a), sym.NameOf(b)) }) {
			if !fn.Exported() {
				continue
			}
			for _, set := range w.filledBy(w.funcs[fn], w.changes) {
				if link := (code.Link{To: sym.NameOf(fn)}); !slices.Contains(w.setters[set], link) {
					w.setters[set] = append(w.setters[set], link)
				}
			}
		}
	}
	return w.setters[v]
}

// filledBy returns the variables that a loader may change, itself or through the
// package's functions.
func (w *writers) filledBy(loader *piece, changes func(*node) bool) (variables []*types.Var) {
	for _, p := range w.visit(nil, loader, map[*piece]bool{}) {
		for _, m := range p.setBy(changes) {
			if !m.inLiteral || p != loader || loader.init != nil {
				variables = append(append(variables, m.variable), w.siblings[m.variable]...)
			}
		}
	}
	return variables
}

// mutable reports whether the package may change the variable once it has started.
func (w *writers) mutable(v *types.Var, changes func(*node) bool) bool {
	w.readUsers(v)
	return slices.ContainsFunc(w.users[v], func(p *piece) bool {
		isChanged := func(m mention) bool { return p.mentions[m] != nil && p.mentions[m].reaches(changes, map[*node]bool{}) }
		return isChanged(mention{v, true}) || isChanged(mention{v, false}) && !w.onlyAtLoad()[p]
	})
}

// withAliases returns the chosen loaders, and the later statements that use a local in
// which those may have left a reference, as in p := &cfg; p.load().
func (w *writers) withAliases(chosen []*piece) []*piece {
	aliases := map[types.Object]bool{}
	for _, p := range w.loaders {
		wanted := slices.Contains(chosen, p)
		if !wanted && len(aliases) > 0 && slices.ContainsFunc(w.localsIn(p), func(obj types.Object) bool { return aliases[obj] }) {
			chosen, wanted = append(slices.Clip(chosen), p), true
		}
		if wanted {
			for _, obj := range w.localsIn(p) {
				aliases[obj] = aliases[obj] || (refers(obj.Type()) || sym.KindOf(obj.Type()) == sym.Function) && p.stmt.Pos() <= obj.Pos()
			}
		}
	}
	return chosen
}

// withPredecessors returns the statements of the chosen loaders, after the earlier
// ones of the same init function that touch a local which they use, or that may return.
func (w *writers) withPredecessors(chosen []*piece) (stmts []ast.Stmt) {
	chosen = w.withAliases(chosen)
	needed := map[types.Object]bool{}
	var within *ast.BlockStmt
	for _, p := range slices.Backward(w.loaders) {
		wanted := slices.Contains(chosen, p) || p.init != nil && p.init == within && syntax.Has[*ast.ReturnStmt](p.stmt)
		if wanted {
			within = p.init
		} else if len(needed) == 0 {
			continue
		}
		if locals := w.localsIn(p); wanted || slices.ContainsFunc(locals, func(obj types.Object) bool { return needed[obj] }) {
			stmts = append(stmts, p.stmt)
			for _, obj := range locals {
				needed[obj] = true
			}
		}
	}
	slices.Reverse(stmts)
	return stmts
}

func (w *writers) localsIn(p *piece) (locals []types.Object) {
	if p.init == nil {
		return nil
	}
	for n := range ast.Preorder(p.stmt) {
		if id, ok := n.(*ast.Ident); ok {
			if obj := w.Info.ObjectOf(id); obj != nil && p.init.Pos() <= obj.Pos() && obj.Pos() < p.init.End() {
				locals = append(locals, obj)
			}
		}
	}
	return locals
}
