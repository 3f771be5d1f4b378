package facts

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// writers knows which code of a package sets which package variables.
type writers struct {
	info  *types.Info
	funcs map[*types.Func]*piece
	// loaders holds what runs at load, in order: the declarations of variables, and
	// then each statement of the init functions.
	loaders []*piece
	// atRunTime holds the functions that may run once the program has started.
	atRunTime map[*piece]bool
	changes   func(*node) bool
	siblings  map[*types.Var][]*types.Var
	setters   map[*types.Var][]code.Link // nil until one is needed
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

func (p *piece) mention(v *types.Var, inLiteral bool) *node {
	key := mention{v, inLiteral}
	if p.mentions[key] == nil {
		if p.mentions == nil {
			p.mentions = map[mention]*node{}
		}
		p.mentions[key], p.order = new(node), append(p.order, key)
	}
	return p.mentions[key]
}

// findWriters scans the files. The variables of a dependency keep their first value
// unless it is plainly changed; those of first-party code, only if they plainly are not.
func findWriters(pkg lower.Package, files []*ast.File, firstParty bool) *writers {
	w := &writers{info: pkg.Info, funcs: map[*types.Func]*piece{}, atRunTime: map[*piece]bool{}}
	w.changes = func(n *node) bool { return n.written || n.escapes && firstParty }
	g := newGraph(pkg)
	var decls []*ast.FuncDecl
	var inits []*piece
	for _, file := range files {
		for _, decl := range file.Decls {
			switch fn, _ := decl.(*ast.FuncDecl); {
			case fn == nil:
				w.loaders = append(w.loaders, declarations(decl)...)
			case fn.Body == nil || pkg.Info.Defs[fn.Name] == nil:
			case isInit(fn):
				for _, stmt := range fn.Body.List {
					inits = append(inits, &piece{stmt: stmt, init: fn.Body})
				}
			default:
				if decls = append(decls, fn); fn.Recv != nil {
					g.methods[fn.Name.Name] = append(g.methods[fn.Name.Name], pkg.Info.Defs[fn.Name].(*types.Func))
				}
			}
		}
	}
	w.loaders = append(w.loaders, inits...)
	w.siblings = map[*types.Var][]*types.Var{}
	for _, p := range w.loaders {
		scanner{graph: g, piece: p, results: new(node)}.scan(p.stmt)
		for _, a := range p.declares {
			for _, b := range p.declares {
				v, isVar := pkg.Info.Defs[a].(*types.Var)
				if other, ok := pkg.Info.Defs[b].(*types.Var); ok && isVar && other != v {
					w.siblings[v] = append(w.siblings[v], other)
				}
			}
		}
	}
	for _, decl := range decls {
		fn := pkg.Info.Defs[decl.Name].(*types.Func)
		w.funcs[fn] = new(piece)
		g.node(fn).escapes = fn.Exported()
		for result := range fn.Signature().Results().Variables() {
			g.node(result).to = append(g.node(result).to, g.node(fn))
		}
		scanner{graph: g, piece: w.funcs[fn], results: g.node(fn)}.scan(decl.Body)
	}
	w.findRunTime()
	return w
}

func isInit(fn *ast.FuncDecl) bool { return fn.Name.Name == "init" && fn.Recv == nil }

func declarations(decl ast.Decl) (pieces []*piece) {
	if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			for i := range spec.Values {
				p := &piece{stmt: declaration(spec, i)[0], declares: spec.Names}
				if len(spec.Values) > 1 {
					p.declares = spec.Names[i : i+1]
				}
				pieces = append(pieces, p)
			}
		}
	}
	return pieces
}

// visit adds p and the functions that it leads to, in order.
func (w *writers) visit(p *piece, seen map[*piece]bool, found *[]*piece) {
	if p == nil || seen[p] {
		return
	}
	seen[p], *found = true, append(*found, p)
	for _, fn := range p.names {
		w.visit(w.funcs[fn], seen, found)
	}
}

// findRunTime takes every function to run at any time, but for those that only the
// loaders call.
func (w *writers) findRunTime() {
	atLoad := map[*piece]bool{}
	var found []*piece
	for _, p := range w.loaders {
		w.visit(p, atLoad, &found)
	}
	for fn, p := range w.funcs {
		if fn.Exported() || !atLoad[p] {
			w.visit(p, w.atRunTime, &found)
		}
	}
	for p := range atLoad {
		for _, fn := range p.keeps {
			w.visit(w.funcs[fn], w.atRunTime, &found)
		}
	}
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
	if p := w.funcs[fn]; p != nil {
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
	var reached []*piece
	w.visit(loader, map[*piece]bool{}, &reached)
	for _, p := range reached {
		for _, m := range p.setBy(changes) {
			if !m.inLiteral || p != loader || loader.init != nil {
				variables = append(variables, w.declaredWith(m.variable)...)
			}
		}
	}
	return variables
}

// declaredWith returns v and the variables that come from the same call, and so may
// share memory with it.
func (w *writers) declaredWith(v *types.Var) []*types.Var {
	return append([]*types.Var{v}, w.siblings[v]...)
}

// mutable reports whether the package may change the variable once it has started.
func (w *writers) mutable(v *types.Var, changes func(*node) bool) bool {
	for _, p := range slices.Concat(w.loaders, slices.Collect(maps.Values(w.funcs))) {
		for _, m := range []mention{{v, false}, {v, true}} {
			if n := p.mentions[m]; n != nil && (m.inLiteral || w.atRunTime[p]) && n.reaches(changes, map[*node]bool{}) {
				return true
			}
		}
	}
	return false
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

func mayReturn(stmt ast.Stmt) (found bool) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		_, isReturn := n.(*ast.ReturnStmt)
		_, isLiteral := n.(*ast.FuncLit)
		found = found || isReturn
		return !isLiteral
	})
	return found
}

// withPredecessors returns the statements of the chosen loaders, after the earlier
// ones of the same init function that touch a local which they use, or that may return.
func (w *writers) withPredecessors(chosen []*piece) (stmts []ast.Stmt) {
	chosen = w.withAliases(chosen)
	needed := map[types.Object]bool{}
	var within *ast.BlockStmt
	for _, p := range slices.Backward(w.loaders) {
		wanted := slices.Contains(chosen, p) || p.init != nil && p.init == within && mayReturn(p.stmt)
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
			if obj := w.info.ObjectOf(id); obj != nil && p.init.Pos() <= obj.Pos() && obj.Pos() < p.init.End() {
				locals = append(locals, obj)
			}
		}
	}
	return locals
}
