// Stdgen derives the table of internal/known/stdlib from the source of the
// standard library of the Go that runs it.
//
// Usage:
//
//	go run ./internal/harness/stdgen [-merge] FILE
//
// With -merge the result is united with the table that is built in, so that one
// table serves several versions of Go.
//
// # Method
//
// Each function gets a [frame]: a flow-insensitive, field-sensitive points-to
// graph over its SSA form, in which the memory of the caller is named by access
// paths from the parameters. A call maps the callee's graph onto the caller's,
// as in Sălcianu and Rinard's purity analysis. A call of an interface method or
// a function value stays pending until some caller makes its target evident.
// Those that are still pending in an exported function are its callbacks.
//
// What the source does not show is stated in axioms.txt. A function that has
// neither a body nor an axiom is taken to write and return all its arguments.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A platform is a build of the library, and the packages to take from it.
type platform struct{ goos, goarch, pattern string }

// Only the API of syscall differs between platforms. A function is described by
// the first that has it.
var platforms = []platform{
	{"linux", "amd64", "std runtime/cgo"},
	{"linux", "arm64", "syscall"},
	{"darwin", "arm64", "syscall"},
	{"darwin", "amd64", "syscall"},
	{"windows", "amd64", "syscall"},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("stdgen: ")
	merge := flag.Bool("merge", false, "unite the result with the present table")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: stdgen [-merge] FILE")
	}
	if err := generate(flag.Arg(0), *merge); err != nil {
		log.Fatal(err)
	}
}

func generate(file string, merge bool) error {
	axioms, err := parseAxioms(axiomsText)
	if err != nil {
		return err
	}
	table := map[sym.Name]stdlib.Behaviour{}
	for _, p := range platforms {
		pkgs, err := p.load()
		if err != nil {
			return err
		}
		prog, _ := ssautil.AllPackages(pkgs, ssa.InstantiateGenerics)
		prog.Build()
		a := newAnalysis(prog, axioms)
		for _, fn := range exported(pkgs) {
			name := sym.NameOf(fn)
			if _, ok := table[name]; !ok {
				table[name] = a.describe(fn)
			}
		}
	}
	if merge {
		for name, b := range stdlib.All() {
			table[name] = table[name].Union(b)
		}
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(table)) {
		text = fmt.Appendln(text, strings.TrimSpace(string(name)+" "+table[name].String()))
	}
	return os.WriteFile(file, text, 0o666)
}

// load loads the platform's packages, with Go in place of assembly and C
// wherever the library has both.
func (p platform) load() ([]*packages.Package, error) {
	pkgs, err := packages.Load(&packages.Config{
		Mode:       packages.LoadAllSyntax,
		Env:        append(os.Environ(), "GOOS="+p.goos, "GOARCH="+p.goarch, "CGO_ENABLED=0"),
		BuildFlags: []string{"-tags=purego,math_big_pure_go"},
	}, strings.Fields(p.pattern)...)
	if err == nil && packages.PrintErrors(pkgs) > 0 {
		err = errors.New("the library does not compile")
	}
	if err != nil {
		return nil, fmt.Errorf("loading %s for %s/%s: %w", p.pattern, p.goos, p.goarch, err)
	}
	slices.SortFunc(pkgs, func(p, q *packages.Package) int { return strings.Compare(p.PkgPath, q.PkgPath) })
	return pkgs, nil
}

// exported returns the functions and methods that users of the packages can
// name. That includes the methods of unexported types which an exported
// declaration leads to, such as the type of binary.BigEndian.
func exported(pkgs []*packages.Package) []*types.Func {
	var funcs []*types.Func
	seen := map[types.Object]bool{}
	var visitType func(types.Type)
	visit := func(obj types.Object) {
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		if !obj.Exported() || seen[obj] {
			return
		}
		seen[obj] = true
		if fn, ok := obj.(*types.Func); ok {
			funcs = append(funcs, fn)
		}
		visitType(obj.Type())
	}
	named := map[*types.Named]bool{}
	visitType = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			if t = t.Origin(); !named[t] {
				named[t] = true
				for method := range t.Methods() {
					visit(method)
				}
				visitType(t.Underlying())
			}
		case *types.Interface:
			for method := range t.Methods() {
				visit(method)
			}
		case *types.Struct:
			for field := range t.Fields() {
				if field.Embedded() || field.Exported() {
					visitType(field.Type())
				}
			}
		case *types.Signature:
			for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
				visitType(v.Type())
			}
		case interface{ Elem() types.Type }:
			visitType(t.Elem())
		}
	}
	for _, pkg := range pkgs {
		if isPublic(pkg.PkgPath) {
			for _, obj := range sym.Declared[types.Object](pkg.Types) {
				visit(obj)
			}
		}
	}
	return funcs
}

func isPublic(path string) bool {
	elements := strings.Split(path, "/")
	return !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor")
}
