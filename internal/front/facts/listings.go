package facts

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A listing is a function that is never run: its body only links to others. That
// way, what it lists travels and is cached as a function's callees are.

// listing returns the package's listing of that name, or nil if it is none.
func (p *Package) listing(name sym.Name) *code.Func {
	var links []code.Link
	switch {
	case !p.source.FirstParty:
		return nil
	case name == code.FillersOf(name.Package()):
		links = p.fillers()
	case code.IsClosedType(name):
		links = p.implementations(name)
	default:
		return nil
	}
	return &code.Func{Name: name, FirstParty: true, Body: &code.Body{Links: links}}
}

// changes reports whether the node's memory may be changed, by the package's own code or
// by a function of another package that it is passed to.
func (p *Package) changes(n *node) bool {
	return p.writers.changes(n) || p.source.FirstParty && slices.ContainsFunc(n.passed, func(arg argument) bool {
		s := p.Summary(arg.callee)
		return s == nil || s.Writes.Has(arg.index)
	})
}

// mutable reports whether the variable may hold anything once the program runs.
func (p *Package) mutable(v *types.Var) bool {
	isSentinel := sym.IsError(v.Type()) && strings.HasPrefix(v.Name(), "Err")
	return p.source.FirstParty && v.Exported() && !isSentinel || p.writers.mutable(v, p.changes)
}

// fillers links variables to the statements that change them at load, where that is
// not part of the variable's own initialiser: it is another package's, or is changed
// by another package's function. A link to nothing says that it is changed later.
func (p *Package) fillers() (links []code.Link) {
	p.allUnits()
	w := p.writers
	for i, loader := range w.loaders {
		filler := fillerName(p.source.Types.Path(), i)
		var set []sym.Name
		inInitialiser := w.filledBy(loader, w.changes)
		for _, v := range w.filledBy(loader, p.changes) {
			if v.Pkg() != p.source.Types || !slices.Contains(inInitialiser, v) {
				set = append(set, sym.NameOf(v))
			}
		}
		if syntax.Has[*ast.CallExpr](loader.stmt) {
			set = append(set, slices.DeleteFunc(slices.Clone(p.Summary(filler).Sets), p.owns)...)
		}
		slices.Sort(set)
		for _, variable := range slices.Compact(set) {
			links = append(links, code.Link{From: variable, To: filler})
		}
	}
	var later []sym.Name
	for _, piece := range w.funcs {
		for _, m := range piece.setBy(func(n *node) bool { return n.written }) {
			if m.variable.Pkg() != p.source.Types && !w.onlyAtLoad()[piece] {
				later = append(later, sym.NameOf(m.variable))
			}
		}
	}
	slices.Sort(later)
	for _, variable := range slices.Compact(later) {
		links = append(links, code.Link{From: variable})
	}
	return links
}

// fillerPrefix starts the name of a statement that runs at load, taken by itself.
const fillerPrefix = "init#stmt"

func fillerName(path string, i int) sym.Name {
	return sym.Name(path + ":" + fillerPrefix + strconv.Itoa(i)).Initialiser()
}

// fillerUnit returns the unit for what [fillerName] names, or for a literal in that.
func (p *Package) fillerUnit(name sym.Name) *unit {
	_, member := name.Home().Split()
	digits, ok := strings.CutPrefix(member, fillerPrefix)
	if !ok {
		return nil
	}
	i, err := strconv.Atoi(digits)
	if err != nil || i >= len(p.writers.loaders) {
		return nil
	}
	name = name.Home().Initialiser()
	if p.byName[name] == nil {
		loader := p.writers.loaders[i]
		p.byName[name] = &unit{Unit: initialiser(name.Home(), loader.stmt.Pos(), p.writers.withPredecessors([]*piece{loader})), order: len(p.units) + i}
	}
	return p.byName[name]
}

// Fillers returns the statements, in this package and those that it imports, that
// change the variable at load and are not part of its initialiser; and whether any
// of these packages changes it later, though it is not its own. shared says that
// packages other than its own may.
func (p *Package) Fillers(variable sym.Name, shared bool) (fillers []sym.Name, mutable bool) {
	listings := slices.Concat(p.imports.Index().Fillers, []sym.Name{code.FillersOf(p.source.Types.Path())})
	for _, name := range listings {
		if !shared && name.Package() != variable.Package() {
			continue
		}
		listing := p.Func(name)
		if listing == nil || listing.Body == nil {
			mutable = true // it is too far away to be known
			continue
		}
		for _, link := range listing.Body.Links {
			switch {
			case link.From != variable:
			case link.To == "":
				mutable = true
			default:
				fillers = append(fillers, link.To)
			}
		}
	}
	return fillers, mutable
}

// mayFill reports, from declarations alone, whether the package runs code at load.
func (p *Package) mayFill() bool {
	return p.source.FirstParty && slices.ContainsFunc(p.decls, func(decl ast.Decl) bool {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			return isInit(fn)
		}
		return slices.ContainsFunc(declarations(decl), func(p *piece) bool { return syntax.Has[*ast.CallExpr](p.stmt) })
	})
}

// implementations links to all that a call through a closed type may run.
func (p *Package) implementations(closed sym.Name) (links []code.Link) {
	info := p.source.Info
	called := map[ast.Expr]bool{}
	add := func(name sym.Name) {
		if link := (code.Link{To: name}); !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.CallExpr:
				called[ast.Unparen(n.Fun)] = true
				if method, ok := ast.Unparen(n.Fun).(*ast.SelectorExpr); ok {
					called[method.Sel] = true
				}
			case *ast.FuncLit:
				if !called[n] && lower.ClosedFunc(info.TypeOf(n).(*types.Signature)) == closed {
					if name, ok := p.LiteralName(n); ok {
						add(name)
					}
				}
			case *ast.Ident:
				fn, ok := info.ObjectOf(n).(*types.Func)
				if !ok {
					continue
				}
				// A function can become a value wherever it can be named.
				isValue := fn.Exported() || info.Uses[n] != nil && !called[n]
				if isValue && !isAbstract(fn) && lower.ClosedFunc(fn.Signature()) == closed {
					add(sym.NameOf(fn.Origin()))
				}
				for _, method := range p.implementing(fn, closed) {
					add(method)
				}
			}
		}
	}
	return links
}

// implementing returns the methods that a call of fn may run, if it is the method
// of a closed interface that the name stands for.
func (p *Package) implementing(fn *types.Func, closed sym.Name) (methods []sym.Name) {
	if !isAbstract(fn) || lower.ClosedMethod(fn) != closed {
		return nil
	}
	iface := fn.Signature().Recv().Type().Underlying().(*types.Interface)
	for _, t := range sym.Declared[*types.TypeName](p.source.Types) {
		if types.IsInterface(t.Type()) || IsTestFile(p.source.Fset, t.Pos()) {
			continue
		}
		isGeneric := sym.Named(t.Type()) != nil && sym.Named(t.Type()).TypeParams().Len() > 0
		method, _, _ := types.LookupFieldOrMethod(t.Type(), true, fn.Pkg(), fn.Name())
		// A type that embeds the interface only hands the call on to one of the others.
		if method, ok := method.(*types.Func); ok && !isAbstract(method) && (isGeneric || types.Implements(types.NewPointer(t.Type()), iface)) {
			methods = append(methods, sym.NameOf(method.Origin()))
		}
	}
	return methods
}
