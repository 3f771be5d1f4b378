package facts

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/outline"
	"github.com/adaptlint/adaptlint/internal/front/lower"
)

var (
	fset            = token.NewFileSet()
	standardImports = importer.ForCompiler(fset, "gc", nil)
)

// The versions of a module.
const (
	own        = ""
	dependency = "v1.0.0"
)

// A program is some packages that are checked one by one, as go vet does. That of
// example.com/p is given as "p", and without its package clause.
type program struct {
	*testing.T
	packages map[string]*types.Package
	tables   map[*types.Package]*Table
}

func newProgram(t *testing.T) *program {
	return &program{t, map[string]*types.Package{}, map[*types.Package]*Table{}}
}

func (p *program) Import(importPath string) (*types.Package, error) {
	if pkg := p.packages[importPath]; pkg != nil {
		return pkg, nil
	}
	return standardImports.Import(importPath)
}

func (p *program) check(name, version string, file *ast.File, err error) *analysis.Pass {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
	pass := &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, TypesInfo: lower.NewInfo(), Module: &analysis.Module{Path: "example.com", Version: version},
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool {
			if table := p.tables[pkg]; table != nil {
				*fact.(*Table) = *table
			}
			return p.tables[pkg] != nil
		},
	}
	pass.ExportPackageFact = func(fact analysis.Fact) { p.tables[pass.Pkg] = fact.(*Table) }
	conf := types.Config{Importer: p, Error: func(err error) {
		if !err.(types.Error).Soft { // as an unused import is
			p.Fatal(err)
		}
	}}
	pass.Pkg, _ = conf.Check("example.com/"+name, fset, pass.Files, pass.TypesInfo)
	p.packages[pass.Pkg.Path()] = pass.Pkg
	return pass
}

// add checks a package whole, exports its table, and returns its code.
func (p *program) add(name, version, source string) *Package {
	p.Helper()
	file, err := parser.ParseFile(fset, name+".go", "package "+name+"\n"+source, parser.ParseComments)
	pass := p.check(name, version, file, err)
	if _, err := run(pass); err != nil {
		p.Fatal(err)
	}
	return Open(pass, tablesOf(pass, pass.Files))
}

// deferred returns the code of a dependency, as the command opens it.
func (p *program) deferred(name, source string) (*Package, *outline.Deferred) {
	p.Helper()
	bodies := &outline.Deferred{Import: p.Import, Fail: func(err error) { p.Error(err) }}
	file, err := bodies.Parse(fset, name+".go", []byte("package "+name+"\n"+source))
	if err == nil {
		bodies.SetImportsAside([]*ast.File{file}, path.Base)
	}
	pass := p.check(name, dependency, file, err)
	bodies.Checked(pass)
	return OpenDependency(pass, tables{}, bodies), bodies
}
