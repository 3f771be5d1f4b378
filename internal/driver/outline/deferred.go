package outline

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Deferred holds the bodies of a package's functions as text, so that its declarations
// can be checked first, and then only the bodies that are wanted. A trace needs a few
// dozen of an SDK's thousands.
//
// Give each file to Parse, call SetImportsAside, check the files, and call Checked. The
// check must overlook soft errors, which are for unused imports and missing bodies.
type Deferred struct {
	Import func(path string) (*types.Package, error) // for an import that was set aside
	Fail   func(error)                               // is told of a body that does not compile

	pass    *analysis.Pass
	bodies  map[*ast.FuncDecl]body
	imports map[qualifier]string // the paths of those that only bodies use
}

// A body is one that is kept back.
type body struct {
	file  *ast.File
	empty *ast.BlockStmt // what the parser saw of it
	text  []byte         // with its braces
}

// CanDefer reports whether bodies can be checked apart for a target with these sizes.
// [types.CheckExpr] knows only those of a 64-bit one.
func CanDefer(sizes types.Sizes) bool { return sizes.Sizeof(types.Typ[types.Int]) == 8 }

// Parse parses a file without its comments, and keeps most bodies back.
func (d *Deferred) Parse(fset *token.FileSet, filename string, src []byte) (*ast.File, error) {
	src = WithoutComments(src)
	blanked := src
	// A line directive in a body counts for the rest of the file.
	if !bytes.Contains(src, []byte("//line ")) && !bytes.Contains(src, []byte("/*line ")) {
		blanked = (&stripper{src: src, out: make([]byte, 0, len(src)), pads: true}).withoutBodies()
	}
	file, err := parser.ParseFile(fset, filename, blanked, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if d.bodies == nil {
		d.bodies = map[*ast.FuncDecl]body{}
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && len(fn.Body.List) == 0 {
			d.bodies[fn] = body{file, fn.Body, src[fn.Body.Pos()-file.FileStart : fn.Body.End()-file.FileStart]}
			fn.Body = nil // until the declarations are checked, as an empty one would lack a return
		}
	}
	return file, nil
}

// SetImportsAside takes out of the files the imports that only the deferred bodies can
// need. A few that are left may be unused. nameOf returns the name of the package with an import path.
func (d *Deferred) SetImportsAside(files []*ast.File, nameOf func(path string) string) {
	d.imports = map[qualifier]string{}
	for _, file := range files {
		used := qualifiersIn(file)
		file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			name := importName(spec, nameOf)
			if name == "." || slices.ContainsFunc(used, func(id *ast.Ident) bool { return id.Name == name }) {
				return false
			}
			d.imports[qualifier{file, name}], _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
			return true
		})
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.IMPORT {
				return false
			}
			group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !slices.Contains(file.Imports, spec.(*ast.ImportSpec)) })
			return len(group.Specs) == 0
		})
	}
}

// qualifiersIn returns the x of each x.Name in root.
func qualifiersIn(root ast.Node) (ids []*ast.Ident) {
	for n := range ast.Preorder(root) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// Checked takes the result of checking the declarations. It adds an empty package for each
// import that was set aside, so that [types.Package.Imports] still names them all.
func (d *Deferred) Checked(pass *analysis.Pass) {
	d.pass = pass
	for decl, b := range d.bodies {
		decl.Body = b.empty
	}
	for _, path := range slices.Compact(slices.Sorted(maps.Values(d.imports))) {
		pass.Pkg.SetImports(append(pass.Pkg.Imports(), types.NewPackage(path, "")))
	}
}

// Lacks reports whether the function's body is still kept back.
func (d *Deferred) Lacks(decl *ast.FuncDecl) bool { return d.bodies[decl].text != nil }

// Spelling returns the functions whose bodies are kept back and have the name as a
// whole word, in no order.
func (d *Deferred) Spelling(name string) (decls []*ast.FuncDecl) {
	for decl, b := range d.bodies {
		if hasWord(b.text, []byte(name)) {
			decls = append(decls, decl)
		}
	}
	return decls
}

// hasWord relies on the braces around a body: a word is never at either end of the text.
func hasWord(text, word []byte) bool {
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	for {
		i := bytes.Index(text[1:], word) + 1
		if i == 0 || !isLetter(text[i-1]) && !isLetter(text[i+len(word)]) {
			return i > 0
		}
		text = text[i:]
	}
}

// Load parses and checks the function's body, if that is kept back, and puts it into the
// declaration. The pass's information is then as if the body had been there all along.
func (d *Deferred) Load(decl *ast.FuncDecl) {
	if b, ok := d.bodies[decl]; ok {
		delete(d.bodies, decl)
		if err := d.load(decl, b); err != nil {
			d.Fail(err)
		}
	}
}

func (d *Deferred) load(decl *ast.FuncDecl, b body) error {
	lit, err := parseAt(decl.Body.Pos(), b.text)
	if err != nil {
		return err
	}
	fileScope := d.pass.TypesInfo.Scopes[b.file]
	for _, id := range qualifiersIn(lit) {
		if path, ok := d.imports[qualifier{b.file, id.Name}]; ok && fileScope.Lookup(id.Name) == nil {
			imported, err := d.Import(path)
			if err != nil {
				return err
			}
			fileScope.Insert(types.NewPkgName(token.NoPos, d.pass.Pkg, id.Name, imported))
		}
	}
	if err := checkAsLiteral(d.pass.Fset, d.pass.Pkg, d.pass.TypesInfo, decl, lit); err != nil {
		return err
	}
	decl.Body = lit.Body
	return nil
}

// parseAt parses a body as that of a function literal, with its first brace at pos.
func parseAt(pos token.Pos, text []byte) (*ast.FuncLit, error) {
	const head = "func()"
	scratch := token.NewFileSet()
	scratch.AddFile("", int(pos)-len(head)-1, 0) // the next file starts right after this one
	e, err := parser.ParseExprFrom(scratch, "", slices.Concat([]byte(head), text), parser.SkipObjectResolution)
	lit, _ := e.(*ast.FuncLit)
	return lit, err
}

// checkAsLiteral checks lit as the body of decl. go/types checks nothing smaller than a
// package, but for an expression. So the body of
//
//	func (c *Client) Get(key string) error
//
// is checked, in that function's scope, as func(c T0, key T1) T2 {...}, where each T names
// the type that the function has there. Then each use of the literal's c or key is made
// one of the function's.
func checkAsLiteral(fset *token.FileSet, pkg *types.Package, info *types.Info, decl *ast.FuncDecl, lit *ast.FuncLit) error {
	scope, sig := info.Scopes[decl.Type], info.Defs[decl.Name].(*types.Func).Signature()
	originals := map[*ast.Ident]*types.Var{}
	fieldsOf := func(variables []*types.Var) *ast.FieldList {
		list := new(ast.FieldList)
		for _, v := range variables {
			// No source can spell a name with a space.
			field := &ast.Field{Type: ast.NewIdent("type " + strconv.Itoa(scope.Len()))}
			scope.Insert(types.NewTypeName(token.NoPos, pkg, field.Type.(*ast.Ident).Name, v.Type()))
			field.Names = []*ast.Ident{{NamePos: v.Pos(), Name: cmp.Or(v.Name(), "_")}}
			originals[field.Names[0]], list.List = v, append(list.List, field)
		}
		return list
	}
	lit.Type.Params, lit.Type.Results = fieldsOf(sym.Params(sig)), fieldsOf(slices.Collect(sig.Results().Variables()))
	if err := types.CheckExpr(fset, pkg, decl.Name.Pos(), lit, info); err != nil {
		return err
	}
	standIns := map[types.Object]*types.Var{}
	for name, v := range originals {
		standIns[info.Defs[name]] = v
	}
	for n := range ast.Preorder(lit.Body) {
		if id, ok := n.(*ast.Ident); ok && standIns[info.Uses[id]] != nil {
			info.Uses[id] = standIns[info.Uses[id]]
		}
	}
	return nil
}
