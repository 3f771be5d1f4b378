package subject

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file finds out what kinds of tools the module makes. A converter that mishandles
// some input has a fault only if that input can occur.

// Supplies is the package fact: what the tools are like that a first-party package, and those
// that it imports, write out in Go.
type Supplies struct {
	Forms []Form
	// Loose lists the fields of tools and schemas that may be nil, or hold what is not
	// evident: some literal leaves the field out or copies it, or its struct is decoded.
	Loose []Field
}

// A Form is a Go type that decoded JSON never has, under a keyword of a map.
type Form struct {
	Keyword string
	Type    sym.TypeID
	Package string // the name of one that writes it
}

// A Field is one of a struct. Without a name, it stands for all.
type Field struct {
	Struct sym.Name
	Name   string
}

// AFact implements [analysis.Fact].
func (*Supplies) AFact() {}

func (s *Supplies) String() string {
	return fmt.Sprintf("%d forms, %d fields", len(s.Forms), len(s.Loose))
}

// WrittenForms returns the forms in which the module writes the keyword.
func (s *Set) WrittenForms(keyword string) []Form {
	return slices.DeleteFunc(slices.Clone(s.supplies.Forms), func(f Form) bool { return f.Keyword != keyword })
}

// A Supply says who decides what a field holds.
type Supply uint8

// The supplies.
const (
	// FromAnywhere is a field that other modules fill in, or that code in sight leaves loose.
	FromAnywhere Supply = iota
	// FromImporters is one that only literals set, but packages out of sight may do otherwise.
	FromImporters
	// FromLiterals is one that only the literals in sight set.
	FromLiterals
)

// SupplyOf says who decides what the field of t holds.
func (s *Set) SupplyOf(pkg *types.Package, t *code.Type, field string) Supply {
	home := t.Name.Package()
	isInMain := home == pkg.Path() && pkg.Name() == "main"
	isLoose := slices.Contains(s.supplies.Loose, Field{t.Name, field}) || slices.Contains(s.supplies.Loose, Field{Struct: t.Name})
	switch {
	case !t.FirstParty || isLoose || home == "":
		return FromAnywhere
	case isInMain || !token.IsExported(t.Name.Last()):
		return FromLiterals
	case strings.Contains("/"+home+"/", "/internal/"):
		return FromImporters
	}
	return FromAnywhere
}

// findSupplies adds the package's own to those of its imports, and passes them on.
func (s *Set) findSupplies(pass *analysis.Pass) {
	all := &s.supplies
	for _, imported := range s.Code.Imported() {
		var fact Supplies
		pass.ImportPackageFact(imported, &fact)
		all.Forms, all.Loose = append(all.Forms, fact.Forms...), append(all.Loose, fact.Loose...)
	}
	for _, file := range s.Code.Files {
		for n := range ast.Preorder(file) {
			all.add(pass, n)
		}
	}
	// Of the packages that write one form, the first by name stands for all.
	slices.SortFunc(all.Forms, func(a, b Form) int {
		return cmp.Or(cmp.Compare(a.Keyword, b.Keyword), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Package, b.Package))
	})
	all.Forms = slices.CompactFunc(all.Forms, func(a, b Form) bool { return a.Keyword == b.Keyword && a.Type == b.Type })
	slices.SortFunc(all.Loose, func(a, b Field) int { return cmp.Or(cmp.Compare(a.Struct, b.Struct), cmp.Compare(a.Name, b.Name)) })
	if all.Loose = slices.Compact(all.Loose); len(all.Forms)+len(all.Loose) > 0 {
		pass.ExportPackageFact(&Supplies{all.Forms, all.Loose})
	}
}

func (s *Supplies) add(pass *analysis.Pass, n ast.Node) {
	info := pass.TypesInfo
	switch n := n.(type) {
	case *ast.CompositeLit:
		if t := definitionType(info.TypeOf(n)); t != nil && len(n.Elts) > 0 {
			s.addLiteral(info, t, n)
		}
		s.addForms(pass, n)
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			selector, ok := lhs.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if t := definitionType(info.TypeOf(selector.X)); t != nil && (len(n.Rhs) < len(n.Lhs) || !isMade(info, n.Rhs[i])) {
				s.Loose = append(s.Loose, Field{sym.NameOf(t.Obj()), selector.Sel.Name})
			}
		}
	case *ast.CallExpr:
		callee, ok := typeutil.Callee(info, n).(*types.Func)
		if !ok || len(n.Args) == 0 {
			return
		}
		if api, _ := known.Lookup(sym.NameOf(callee.Origin())); api.Role == known.Decodes {
			s.addDecoded(info.TypeOf(n.Args[len(n.Args)-1]), map[types.Type]bool{})
		}
	}
}

// definitionType returns the struct that t is or points to, if that is a tool or a schema.
func definitionType(t types.Type) *types.Named {
	if t == nil {
		return nil
	}
	named := sym.Named(t)
	if named == nil || !slices.ContainsFunc(sym.Fields(named), func(f *types.Var) bool { return standard.HoldsSchema(f.Name()) }) {
		return nil
	}
	return named
}

func (s *Supplies) addLiteral(info *types.Info, t *types.Named, lit *ast.CompositeLit) {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	made := map[string]bool{}
	for i, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			made[types.ExprString(pair.Key)] = isMade(info, pair.Value)
		} else {
			made[fields.Field(i).Name()] = isMade(info, element)
		}
	}
	for field := range fields.Fields() {
		if !made[field.Name()] && sym.KindOf(field.Type()).Shares() {
			s.Loose = append(s.Loose, Field{sym.NameOf(t.Obj()), field.Name()})
		}
	}
}

// isMade reports whether e is a literal, the address of one, or a call of make or new.
func isMade(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		return e.Op == token.AND
	case *ast.CallExpr:
		builtin, ok := typeutil.Callee(info, e).(*types.Builtin)
		return ok && (builtin.Name() == "make" || builtin.Name() == "new") || info.Types[e.Fun].IsType() && info.Types[e.Args[0]].Value != nil
	}
	return false
}

// addForms adds the likes of "required": []string{…} and "minimum": 1 in a map of interfaces.
func (s *Supplies) addForms(pass *analysis.Pass, lit *ast.CompositeLit) {
	info := pass.TypesInfo
	if m, ok := sym.Core(info.TypeOf(lit)).(*types.Map); !ok || !types.IsInterface(m.Elem()) {
		return
	}
	for _, element := range lit.Elts {
		pair := element.(*ast.KeyValueExpr)
		key := info.Types[pair.Key].Value
		if key == nil || key.Kind() != constant.String {
			continue
		}
		keyword, form := constant.StringVal(key), sym.IDOf(types.Default(info.TypeOf(pair.Value)))
		isBound := slices.Equal(standard.Forms(standard.Keyword(keyword)), []sym.TypeID{standard.JSONNumber})
		if standard.Keyword(keyword) == keyword && (form == "[]string" && standard.ListsTexts(keyword) || form == "int" && isBound) {
			s.Forms = append(s.Forms, Form{keyword, form, pass.Pkg.Name()})
		}
	}
}

// addDecoded makes all fields loose of the tools and schemas that a value of type t holds.
func (s *Supplies) addDecoded(t types.Type, seen map[types.Type]bool) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	if named := definitionType(t); named != nil {
		s.Loose = append(s.Loose, Field{Struct: sym.NameOf(named.Obj())})
	}
	s.addDecoded(sym.Element(sym.Deref(t)), seen)
	for _, field := range sym.Fields(t) {
		if field.Exported() {
			s.addDecoded(field.Type(), seen)
		}
	}
}
