package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/sym"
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
	info.FileVersions = map[*ast.File]string{file: pkg.Info.FileVersions[pkg.fileAt(decl.Pos())]}
	info.Defs = map[*ast.Ident]types.Object{decl.Name: obj}

	prog := ir.NewProgram(pkg.Fset, ir.BareInits)
	own := prog.CreatePackage(pkg.Types, []*ast.File{file}, &info, false)
	fn := prog.FuncValue(obj.(*types.Func))
	info.Defs = pkg.Info.Defs
	bare := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	for home, file := range bareDeclarations(pkg.Info, decl.Body, bare) {
		prog.CreatePackage(home, []*ast.File{file}, bare, false) // names now resolve to these, in pkg too
	}
	own.Build()
	return fn
}

// fileAt returns the file of the package that holds pos, or nil.
func (pkg Package) fileAt(pos token.Pos) *ast.File {
	for _, file := range pkg.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// bareDeclarations returns, for each package, a file that declares the functions and
// variables of it that body names, and records what those define in bare. go/ir needs
// no declaration of a method, type or constant.
func bareDeclarations(info *types.Info, body *ast.BlockStmt, bare *types.Info) map[*types.Package]*ast.File {
	files, seen := map[*types.Package]*ast.File{}, map[types.Object]bool{}
	for n := range ast.Preorder(body) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		obj := info.ObjectOf(id)
		if obj == nil || seen[obj] || !sym.IsPackageLevel(obj) {
			continue
		}
		name := ast.NewIdent(obj.Name())
		var decl ast.Decl
		switch obj.(type) {
		case *types.Func:
			decl = &ast.FuncDecl{Name: name, Type: new(ast.FuncType)}
		case *types.Var:
			decl = &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}}
		default:
			continue
		}
		if files[obj.Pkg()] == nil {
			files[obj.Pkg()] = new(ast.File)
		}
		files[obj.Pkg()].Decls = append(files[obj.Pkg()].Decls, decl)
		seen[obj], bare.Defs[name] = true, obj
	}
	return files
}
