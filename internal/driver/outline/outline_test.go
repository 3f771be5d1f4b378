package outline

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
)

// api describes the exported objects of pkg, and every type of its own that
// they lead to, with all its methods.
func api(pkg *types.Package) (lines []string) {
	seen := map[types.Type]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			if t.Obj().Pkg() == pkg && t == t.Origin() {
				lines = append(lines, types.ObjectString(t.Obj(), nil), types.NewMethodSet(types.NewPointer(t)).String())
				visit(t.Underlying())
			}
		case *types.Struct:
			for field := range t.Fields() {
				visit(field.Type())
			}
		case *types.Signature:
			for result := range t.Results().Variables() {
				visit(result.Type())
			}
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
	}
	for _, name := range pkg.Scope().Names() {
		if obj := pkg.Scope().Lookup(name); obj.Exported() {
			lines = append(lines, types.ObjectString(obj, nil))
			if c, ok := obj.(*types.Const); ok {
				lines = append(lines, c.Val().ExactString())
			}
			visit(obj.Type())
		}
	}
	return lines
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// checkOutline checks the outline of the sources, with its bodies as go vet would.
func checkOutline(t *testing.T, path string, sources []string, imports func(path string) *types.Package) (*types.Package, []*ast.File) {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for i, src := range sources {
		file, err := Parse(fset, strconv.Itoa(i), []byte(src))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if got, want := fset.File(file.Pos()).LineCount(), strings.Count(strings.TrimSuffix(src, "\n"), "\n")+1; got != want {
			t.Errorf("%s: a file of %d lines now has %d", path, want, got)
		}
		files = append(files, file)
	}
	Prune(files, func(path string) string { return imports(path).Name() })
	conf := types.Config{
		Importer: importerFunc(func(path string) (*types.Package, error) { return imports(path), nil }),
		Error: func(err error) {
			if !strings.Contains(err.Error(), "imported and not used") || !hasDotImport(files) {
				t.Errorf("%s: %v", path, err)
			}
		},
	}
	pkg, _ := conf.Check(path, fset, files, nil)
	return pkg, files
}

func hasDotImport(files []*ast.File) bool {
	for _, file := range files {
		for _, spec := range file.Imports {
			if spec.Name != nil && spec.Name.Name == "." {
				return true
			}
		}
	}
	return false
}

func TestRealPackagesKeepTheirAPI(t *testing.T) {
	conf := &packages.Config{Mode: packages.LoadAllSyntax, Env: append(os.Environ(), "CGO_ENABLED=0")}
	roots, err := packages.Load(conf, "net/http", "go/types", "log/slog")
	if err != nil || packages.PrintErrors(roots) > 0 {
		t.Fatal("cannot load: ", err)
	}
	for p := range packages.Postorder(roots) {
		if p.PkgPath == "unsafe" {
			continue
		}
		var sources []string
		for _, name := range p.GoFiles {
			src, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, string(src))
		}
		got, _ := checkOutline(t, p.PkgPath, sources, func(path string) *types.Package { return p.Imports[path].Types })
		if diff := cmp.Diff(api(p.Types), api(got)); diff != "" {
			t.Errorf("%s (-whole +outline):\n%s", p.PkgPath, diff)
		}
	}
}

const awkward = `package p

import (
	_ "linked"
	"used"
	"unused"
)

func Braces() string { _ = '}'; _ = '\''; _ = 4 / 2 /* } */; return "\"}" + ` + "`}\\`" + ` } // {

func Struct() struct{ X int } { return struct{ X int }{} }

func Split() interface // the result's
{ M() } { return nil }

func Remark() struct /* the result's */ { Y int } { panic(unused.T{}) }

func Assembly(); var Sized = [...]int{1, 2, last: 3}

  func Indented() { helper() }

func Generic[T interface{ ~int }](T) func() map[string]T { return nil }

var Literal =
func () used.T { return used.T{} }

var Table = map[string]func(){"a": helper}

var Typed hidden = hidden(len(Table))

var A, b = pair()

const (
	first = iota * 3
	last
	Third
)

type Kind string

const inner Kind = "inner"

type hidden int

type alias = hidden

func (alias) ViaAlias() {}

func (h *hidden) sealed() {}

type private struct{ unused.T }

func pair() (result[int], int) { return result[int]{}, 0 }

type result[T any] struct{ helper T }

func (r result[T]) Get() T { return r.helper }

func helper() {}

func init() { helper() }

var _ = private{}
`

func TestAwkwardSource(t *testing.T) {
	imports := map[string]*types.Package{}
	whole := func(path, src string) *types.Package {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, path, src, 0)
		if err != nil {
			t.Fatal(err)
		}
		conf := types.Config{Importer: importerFunc(func(path string) (*types.Package, error) { return imports[path], nil })}
		pkg, err := conf.Check(path, fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
	for _, path := range []string{"linked", "used", "unused"} {
		imports[path] = whole(path, fmt.Sprintf("package %s; type T struct{}", path))
	}
	for _, src := range []string{awkward, strings.ReplaceAll(awkward, "\n", "\r\n")} {
		got, files := checkOutline(t, "p", []string{src}, func(path string) *types.Package { return imports[path] })
		if diff := cmp.Diff(api(whole("p", src)), api(got)); diff != "" {
			t.Errorf("(-whole +outline):\n%s", diff)
		}
		for _, name := range []string{"helper", "private"} {
			if got.Scope().Lookup(name) != nil {
				t.Errorf("%s was kept", name)
			}
		}
		if got.Scope().Lookup("inner") == nil {
			t.Error("a value of Kind was dropped")
		}
		if specs := files[0].Imports; len(specs) != 1 || specs[0].Path.Value != `"used"` {
			t.Errorf("got %d imports, want only used", len(specs))
		}
	}
}

func TestBodiesAreNotParsed(t *testing.T) {
	const src = "package p\n\nfunc (T) M(\n\tint,\n) error {\n\tif not Go {\n\t}\n}\n"
	if got, want := string(newStripper([]byte(src)).withoutBodies()), "package p\n\nfunc (T) M(\n\tint,\n) error {\n\n\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for end := range src { // and no text cut short upsets it
		for _, open := range []string{"", `"\`, "`", "/*", "//", "// ", "'"} {
			newStripper([]byte(src[:end] + open)).withoutBodies()
			WithoutComments([]byte(src[:end] + open))
		}
	}
}

func TestWithoutComments(t *testing.T) {
	const (
		src  = "//go:build go1.21\n\n// Package p's.\npackage p // \"\n//line a.y:1\nvar s, /* // c */ r = \"// a\" + `\n// b`, '\"' // c"
		want = "//go:build go1.21\n\n\npackage p \n//line a.y:1\nvar s, /* // c */ r = \"// a\" + `\n// b`, '\"' "
	)
	if got := string(WithoutComments([]byte(src))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
