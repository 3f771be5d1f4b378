// Package outline reduces a package's source to what its importers' type
// checks can see: the exported declarations, the constants, and what those mention.
//
// Most of a package is bodies, tables and private helpers, and most of its
// imports serve only those. Checking the outline gives the same API for a small
// part of the work, and without loading those imports.
package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
)

// Parse parses a file without its comments and, mostly, without its functions'
// bodies. Lines keep their numbers.
func Parse(fset *token.FileSet, filename string, src []byte) (*ast.File, error) {
	return parser.ParseFile(fset, filename, newStripper(src).withoutBodies(), parser.SkipObjectResolution)
}

// Prune removes from the files of one package all that its API does not need.
// What is left compiles, but for a dot import that is no longer used. nameOf
// returns the name of the package with an import path.
func Prune(files []*ast.File, nameOf func(path string) string) {
	p := &pruner{declaring: map[string][]declaration{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	var roots []string
	for _, file := range files {
		for _, decl := range file.Decls {
			roots = append(roots, p.index(file, decl)...)
		}
	}
	for _, name := range roots {
		p.keep(name)
	}
	for _, file := range files {
		file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			name := importName(spec, nameOf)
			p.kept[spec] = name == "." || p.qualifiers[qualifier{file, name}]
			return !p.kept[spec]
		})
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
				return len(group.Specs) == 0
			}
			return !p.kept[decl]
		})
	}
}

func importName(spec *ast.ImportSpec, nameOf func(path string) string) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return nameOf(path)
}

// A pruner goes by names alone. A parameter or field that is spelt like a
// declaration may keep it, which does no harm.
type pruner struct {
	declaring  map[string][]declaration // those not yet kept; a method is under its type's name
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

// A declaration is a function, a type or variable spec, or a whole group of
// constants, since each of those may repeat the one before.
type declaration struct {
	file *ast.File
	node ast.Node
}

// A qualifier is the x of some x.Name in a file.
type qualifier struct {
	file *ast.File
	name string
}

// index notes what decl declares, and returns the names that must be kept.
func (p *pruner) index(file *ast.File, decl ast.Decl) (roots []string) {
	add := func(name string, node ast.Node, root bool) {
		p.declaring[name] = append(p.declaring[name], declaration{file, node})
		if root {
			roots = append(roots, name)
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() > 0 {
			add(receiverName(decl.Recv.List[0].Type), decl, false)
		} else {
			add(decl.Name.Name, decl, decl.Name.IsExported())
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				// A method that is declared on an alias belongs to another type.
				add(spec.Name.Name, spec, spec.Name.IsExported() || spec.Assign.IsValid())
			case *ast.ValueSpec:
				node := ast.Node(spec)
				if decl.Tok == token.CONST {
					node = decl
				}
				for _, name := range spec.Names {
					// Any constant may be one of the values of an exported type.
					add(name.Name, node, name.IsExported() || decl.Tok == token.CONST)
				}
			}
		}
	}
	return roots
}

// receiverName returns the T of *T or T[K, V].
func receiverName(t ast.Expr) string {
	for n := range ast.Preorder(t) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// keep keeps the declarations of the name, and those of all that they mention.
func (p *pruner) keep(name string) {
	declarations := p.declaring[name]
	if len(declarations) == 0 || name == "_" {
		return
	}
	delete(p.declaring, name)
	for _, d := range declarations {
		if p.kept[d.node] {
			continue
		}
		p.kept[d.node] = true
		if spec, ok := d.node.(*ast.ValueSpec); ok && spec.Type != nil {
			spec.Values = nil // a variable's, and its type is all that counts
		}
		p.trim(d.file, d.node)
	}
}

// trim empties the parts of node that have no bearing on types, and keeps what
// the others mention.
func (p *pruner) trim(file *ast.File, node ast.Node) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			n.Body = neverReturns(n.Type.End())
			if n.Recv != nil {
				p.trim(file, n.Recv)
			}
			p.trim(file, n.Type)
			return false
		case *ast.FuncLit:
			n.Body = neverReturns(n.Type.End())
		case *ast.CompositeLit:
			if array, ok := n.Type.(*ast.ArrayType); !ok || !isEllipsis(array.Len) {
				n.Elts = nil
			}
		case *ast.Field:
			p.trim(file, n.Type)
			return false
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{file, id.Name}] = true
			}
			p.trim(file, n.X)
			return false
		case *ast.Ident:
			p.keep(n.Name)
		}
		return true
	})
}

func isEllipsis(e ast.Expr) bool {
	_, ok := e.(*ast.Ellipsis)
	return ok
}

// neverReturns returns { for {} }, which suits any signature.
func neverReturns(at token.Pos) *ast.BlockStmt {
	loop := &ast.ForStmt{For: at, Body: &ast.BlockStmt{Lbrace: at, Rbrace: at}}
	return &ast.BlockStmt{Lbrace: at, List: []ast.Stmt{loop}, Rbrace: at}
}
