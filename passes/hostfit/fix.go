package hostfit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A fixer mends the statement that collects a list from a range over a map.
type fixer struct {
	*rule.Pass
	file *ast.File
	// nodes holds the statement's ancestors, innermost first.
	nodes []ast.Node
}

// sortFix offers to sort the list, if that is of strings, and else to visit the
// map's keys in order.
func sortFix(p *rule.Pass, path site.Path) []analysis.SuggestedFix {
	pos := p.Anchor(path[len(path)-1:])
	f := fixer{Pass: p, file: p.FileAt(pos)}
	if f.file == nil {
		return nil
	}
	f.nodes, _ = astutil.PathEnclosingInterval(f.file, pos, pos+1)
	var loops []*ast.RangeStmt
	for _, n := range f.nodes {
		if loop, ok := n.(*ast.RangeStmt); ok && isMap(p.TypesInfo.TypeOf(loop.X)) {
			loops = append(loops, loop)
		}
	}
	if len(loops) != 1 {
		return nil
	}
	if fix := f.sortAfter(loops[0]); fix != nil {
		return fix
	}
	return f.sortKeys(loops[0])
}

// sortAfter adds slices.Sort(list) after the loop.
func (f fixer) sortAfter(loop *ast.RangeStmt) []analysis.SuggestedFix {
	i := slices.IndexFunc(f.nodes, func(n ast.Node) bool { _, ok := n.(ast.Stmt); return ok })
	assign, ok := f.nodes[i].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return nil
	}
	list := assign.Lhs[0]
	if element, ok := list.(*ast.IndexExpr); ok && !isMap(f.TypesInfo.TypeOf(element.X)) {
		list = element.X
	}
	root, t := rootOf(list), f.TypesInfo.TypeOf(list)
	if root == nil || sym.KindOf(t) != sym.Slice || sym.KindOf(sym.Element(t)) != sym.String {
		return nil
	}
	if declared := f.TypesInfo.ObjectOf(root).Pos(); loop.Pos() <= declared && declared < loop.End() {
		return nil
	}
	imports, ok := f.imports("go1.21", loop.End(), "slices")
	if !ok {
		return nil
	}
	text := "\n" + f.indent(loop) + "slices.Sort(" + types.ExprString(list) + ")"
	return []analysis.SuggestedFix{{Message: "Sort " + types.ExprString(list), TextEdits: append(imports, insert(f.lineEnd(loop.End()), text))}}
}

// sortKeys ranges over slices.Sorted(maps.Keys(m)) in place of m. That is plainly
// the same only if m can be evaluated again, and the loop leaves it alone.
func (f fixer) sortKeys(loop *ast.RangeStmt) []analysis.SuggestedFix {
	key, ok := sym.Core(f.TypesInfo.TypeOf(loop.X)).(*types.Map).Key().Underlying().(*types.Basic)
	if !ok || key.Info()&types.IsOrdered == 0 || loop.Tok != token.DEFINE || rootOf(loop.X) == nil {
		return nil
	}
	m, names := types.ExprString(loop.X), map[string]bool{}
	for n := range ast.Preorder(loop) {
		if id, ok := n.(*ast.Ident); ok {
			names[id.Name] = true
		}
	}
	name, value := types.ExprString(loop.Key), "_"
	if loop.Value != nil {
		value = types.ExprString(loop.Value)
	}
	if name == "_" {
		if name = "key"; names[name] {
			return nil
		}
	}
	imports, ok := f.imports("go1.23", loop.Pos(), "maps", "slices")
	if !ok || f.mentions(loop.Body, rootOf(loop.X), m) || f.TypesInfo.Scopes[loop.Body].Lookup(value) != nil || rootOf(loop.X).Name == name {
		return nil
	}
	edits := append(imports, analysis.TextEdit{
		Pos: loop.Key.Pos(), End: loop.X.End(), NewText: fmt.Appendf(nil, "_, %s := range slices.Sorted(maps.Keys(%s))", name, m),
	})
	if value != "_" {
		text := fmt.Sprintf("\n%s\t%s := %s[%s]", f.indent(loop), value, m, name)
		if f.line(loop.Body.List[0].Pos()) == f.line(loop.Body.Lbrace) {
			text += ";"
		}
		edits = append(edits, insert(f.lineEnd(loop.Body.Lbrace+1), text))
	}
	return []analysis.SuggestedFix{{Message: "Visit the keys of " + m + " in order", TextEdits: edits}}
}

// mentions reports whether the body uses the map, other than to look something up.
func (f fixer) mentions(body *ast.BlockStmt, root *ast.Ident, m string) (found bool) {
	isMap := func(e ast.Expr) bool {
		return rootOf(e) != nil && f.TypesInfo.ObjectOf(rootOf(e)) == f.TypesInfo.ObjectOf(root) && types.ExprString(e) == m
	}
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.CallExpr:
			found = found || slices.ContainsFunc(n.Args, isMap)
		case *ast.AssignStmt:
			found = found || slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool {
				entry, ok := e.(*ast.IndexExpr)
				return isMap(e) || ok && isMap(entry.X)
			})
		}
	}
	return found
}

// imports returns the edits that make the packages usable at pos under their own
// names. It fails if a name means something else there, or the file's Go is too old.
func (f fixer) imports(since string, pos token.Pos, paths ...string) (edits []analysis.TextEdit, ok bool) {
	if v := f.TypesInfo.FileVersions[f.file]; v != "" && version.Compare(v, since) < 0 {
		return nil, false
	}
	for _, path := range paths {
		switch _, obj := f.Pkg.Scope().Innermost(pos).LookupParent(path, pos); obj := obj.(type) {
		case nil:
			// An edit for each package lets the fixes of one file share those that they have in common.
			edits = append(edits, f.addImport(strconv.Quote(path)))
		case *types.PkgName:
			if obj.Imported().Path() != path {
				return nil, false
			}
		default:
			return nil, false
		}
	}
	return edits, true
}

// addImport puts a package of the standard library in its place in the first group.
func (f fixer) addImport(quoted string) analysis.TextEdit {
	decl, ok := f.file.Decls[0].(*ast.GenDecl)
	switch {
	case !ok || decl.Tok != token.IMPORT:
		return insert(f.lineEnd(f.file.Name.End()), "\n\nimport "+quoted)
	case !decl.Lparen.IsValid() || f.line(decl.Lparen) == f.line(decl.Rparen):
		return insert(f.lineEnd(decl.End()), "\nimport "+quoted)
	}
	after := decl.Lparen + 1
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		if first, _, _ := strings.Cut(spec.Path.Value, "/"); strings.Contains(first, ".") || spec.Path.Value > quoted {
			break
		}
		if after = spec.End(); spec.Comment != nil {
			after = spec.Comment.End()
		}
	}
	return insert(f.lineEnd(after), "\n\t"+quoted)
}

func (f fixer) line(pos token.Pos) int { return f.Fset.PositionFor(pos, false).Line }

// lineEnd returns pos, or the end of a line comment that follows it after one space, as gofmt leaves it.
func (f fixer) lineEnd(pos token.Pos) token.Pos {
	for _, group := range f.file.Comments {
		if c := group.List[0]; c.Pos() == pos+1 && strings.HasPrefix(c.Text, "//") {
			return c.End()
		}
	}
	return pos
}

func (f fixer) indent(n ast.Node) string {
	return strings.Repeat("\t", f.Fset.PositionFor(n.Pos(), false).Column-1)
}

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

// rootOf returns x if e is x, x.f, x.f.g and so on, and otherwise nil.
func rootOf(e ast.Expr) *ast.Ident {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return rootOf(selector.X)
	}
	id, _ := e.(*ast.Ident)
	return id
}
