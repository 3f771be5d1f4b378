package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"honnef.co/go/tools/go/ir"
)

// build returns the IR of one function.
//
// go/ir builds whole packages, after making a member for everything that they
// and their imports declare. So it is shown a program in which there is only the
// function, and a bare declaration of each function and variable that it names.
func build(pkg Package, decl *ast.FuncDecl) *ir.Function {
	obj := pkg.Info.Defs[decl.Name]
	if obj == nil {
		obj = types.NewFunc(decl.Pos(), pkg.Types, decl.Name.Name, new(types.Signature))
	}
	file := &ast.File{Decls: []ast.Decl{decl}}
	info := *pkg.Info
	info.InitOrder = nil
	info.FileVersions = map[*ast.File]string{file: pkg.versionAt(decl.Pos())}
	info.Defs = map[*ast.Ident]types.Object{decl.Name: obj}

	prog := ir.NewProgram(pkg.Fset, ir.BareInits)
	own := prog.CreatePackage(pkg.Types, []*ast.File{file}, &info, false)
	fn := prog.FuncValue(obj.(*types.Func))
	info.Defs = pkg.Info.Defs
	for home, members := range namedMembers(pkg.Info, decl.Body) {
		declare(prog, home, members) // names now resolve to these, in pkg too
	}
	own.Build()
	return fn
}

func (pkg Package) versionAt(pos token.Pos) string {
	for _, file := range pkg.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return pkg.Info.FileVersions[file]
		}
	}
	return ""
}

// namedMembers returns the package-level functions and variables that body
// names, by package. go/ir needs no declaration of a method, type or constant.
func namedMembers(info *types.Info, body *ast.BlockStmt) map[*types.Package]map[types.Object]bool {
	members := map[*types.Package]map[types.Object]bool{}
	for n := range ast.Preorder(body) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		switch obj := info.ObjectOf(id); obj.(type) {
		case *types.Func, *types.Var:
			if home := obj.Pkg(); home != nil && obj.Parent() == home.Scope() {
				if members[home] == nil {
					members[home] = map[types.Object]bool{}
				}
				members[home][obj] = true
			}
		}
	}
	return members
}

// declare adds to prog a package that has only the given members.
func declare(prog *ir.Program, pkg *types.Package, members map[types.Object]bool) {
	file := new(ast.File)
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	for obj := range members {
		name := ast.NewIdent(obj.Name())
		info.Defs[name] = obj
		if _, ok := obj.(*types.Func); ok {
			file.Decls = append(file.Decls, &ast.FuncDecl{Name: name, Type: new(ast.FuncType)})
		} else {
			file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}})
		}
	}
	prog.CreatePackage(pkg, []*ast.File{file}, info, false)
}
