package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"go/version"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// maxErrors is how many of a package's errors are shown, as by the compiler.
const maxErrors = 10

// An importer holds a package's direct imports, by their path in its source.
type importer map[string]*unit

func (m importer) Import(path string) (*types.Package, error) {
	if u := m[path]; u != nil {
		return u.types, nil
	}
	return nil, errors.New("the go command did not list it")
}

// typecheck returns the part of a pass that is the same for every analyzer.
func (w *walk) typecheck(p *Package, filenames []string, imports importer) (*analysis.Pass, error) {
	std := (p.Module == nil)
	pass := &analysis.Pass{
		Fset:         w.fset,
		IgnoredFiles: p.IgnoredFiles,
		TypesSizes:   w.graph.command.sizes,
		ReadFile:     os.ReadFile,
	}
	var errs []error
	for _, name := range filenames {
		file, err := w.parse(name, p.FirstParty())
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			err = list[0] // the rest tend to follow from it
		}
		if err != nil {
			errs = append(errs, err)
		}
		pass.Files = append(pass.Files, file)
	}
	if errs != nil {
		return nil, compileError(p, errs)
	}
	cgo := slices.ContainsFunc(pass.Files, importsC)

	conf := types.Config{
		Importer:         imports,
		Sizes:            pass.TypesSizes,
		IgnoreFuncBodies: std,
		FakeImportC:      cgo, // no C type shows in the standard library's API
		Error:            func(err error) { errs = append(errs, err) },
	}
	if !std {
		pass.TypesInfo = newInfo()
	}
	if m := p.Module; m != nil {
		conf.GoVersion = "go" + cmp.Or(m.GoVersion, "1.16") // the go command's default
		pass.Module = &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: conf.GoVersion}
	}
	pass.Pkg, _ = conf.Check(p.Path, w.fset, pass.Files, pass.TypesInfo) // errs has them all
	if errs != nil && !cgo {
		return nil, compileError(p, errs)
	}
	return pass, nil
}

// parse reads a file, with its comments only if they can matter.
func (w *walk) parse(name string, firstParty bool) (*ast.File, error) {
	src, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	mode := parser.SkipObjectResolution
	if firstParty || bytes.Contains(src, []byte("//adaptlint:")) {
		mode |= parser.ParseComments
	}
	return parser.ParseFile(w.fset, name, src, mode)
}

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue),
		Defs:         make(map[*ast.Ident]types.Object),
		Uses:         make(map[*ast.Ident]types.Object),
		Implicits:    make(map[ast.Node]types.Object),
		Instances:    make(map[*ast.Ident]types.Instance),
		Scopes:       make(map[ast.Node]*types.Scope),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection),
		FileVersions: make(map[*ast.File]string),
	}
}

func compileError(p *Package, errs []error) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s does not compile:", p.Path)
	for _, err := range errs[:min(len(errs), maxErrors)] {
		fmt.Fprintf(&text, "\n\t%v", err)
	}
	if len(errs) > maxErrors {
		fmt.Fprintf(&text, "\n\tand %d more errors", len(errs)-maxErrors)
	}
	own := version.Lang(runtime.Version())
	if (p.Module == nil) || p.Module != nil && own != "" && version.Compare(version.Lang("go"+p.Module.GoVersion), own) > 0 {
		fmt.Fprintf(&text, "\nadaptlint was built with %s; install it again with the Go that builds this code", runtime.Version())
	}
	return errors.New(text.String())
}
