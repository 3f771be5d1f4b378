package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/outline"
	"github.com/adaptlint/adaptlint/internal/front/lower"
)

// maxErrors is how many of a package's errors are shown, as by the compiler.
const maxErrors = 10

// checkOutline returns the types that n's importers see.
func (w *walk) checkOutline(n *node) (*types.Package, error) {
	if n.Path == "unsafe" {
		return types.Unsafe, nil
	}
	files, err := w.parse(n, w.sketches(n), outline.Parse)
	if err != nil {
		return nil, err
	}
	outline.Prune(files, n.nameOf)
	return w.check(n, files, nil)
}

// nameOf returns the name of the package that p imports by that path.
func (p *Package) nameOf(path string) string {
	if imported := p.imports[path]; imported != nil {
		return imported.Name
	}
	return path // "C"
}

// checkWhole returns the part of a pass that is the same for every analyzer.
func (w *walk) checkWhole(n *node) (*analysis.Pass, error) {
	files, err := w.parse(n, false, func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
		if n.FirstParty() || bytes.Contains(src, []byte("//adaptlint:")) {
			return parser.ParseFile(fset, name, src, parser.SkipObjectResolution|parser.ParseComments)
		}
		return parser.ParseFile(fset, name, outline.WithoutComments(src), parser.SkipObjectResolution)
	})
	if err != nil {
		return nil, err
	}
	return w.checkFiles(n, files)
}

func (w *walk) checkFiles(n *node, files []*ast.File) (pass *analysis.Pass, err error) {
	pass = &analysis.Pass{
		Fset:         w.fset,
		Files:        files,
		IgnoredFiles: n.IgnoredFiles,
		TypesInfo:    lower.NewInfo(),
		TypesSizes:   w.graph.command.sizes,
		Module:       n.Module,
		ReadFile:     os.ReadFile,
	}
	pass.Pkg, err = w.check(n, files, pass.TypesInfo)
	return pass, err
}

// parse parses the package's files as cgo leaves them or, for a sketch, as they are written.
func (w *walk) parse(n *node, sketch bool, parse func(*token.FileSet, string, []byte) (*ast.File, error)) (files []*ast.File, err error) {
	names := n.Files
	if !sketch {
		if names, err = n.sources(); err != nil {
			return nil, err
		}
	}
	w.parsing <- struct{}{}
	defer func() { <-w.parsing }()
	var errs []error
	for _, name := range names {
		src, err := w.readFile(n, name)
		if err != nil {
			return nil, err
		}
		file, err := parse(w.fset, name, src)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			err = list[0] // the rest tend to follow from it
		}
		if files = append(files, file); err != nil {
			errs = append(errs, err)
		}
	}
	if errs != nil {
		return nil, compileError(n.Package, errs)
	}
	return files, nil
}

// check checks the files against the outlines of what they import. Without an
// info to fill in, it skips the functions' bodies.
func (w *walk) check(n *node, files []*ast.File, info *types.Info) (*types.Package, error) {
	imports, err := w.importerFor(n, files)
	if err != nil {
		return nil, err
	}
	var errs []error
	conf := types.Config{
		Importer:         imports,
		Sizes:            w.graph.command.sizes,
		IgnoreFuncBodies: info == nil,
		FakeImportC:      info == nil && w.sketches(n),
		Error: func(err error) {
			// A dependency may be checked without its bodies, which gives soft errors.
			if e, _ := errors.AsType[types.Error](err); !e.Soft || n.FirstParty() {
				errs = append(errs, err)
			}
		},
	}
	if n.Module != nil {
		conf.GoVersion = "go" + cmp.Or(n.Module.GoVersion, "1.16") // the go command's default
	}
	pkg, _ := conf.Check(n.Path, w.fset, files, info) // errs has them all
	switch {
	case conf.FakeImportC:
	case n.seesSketch && (errs != nil || usesHole(info)):
		return nil, w.giveUpSketches()
	case errs != nil:
		return nil, compileError(n.Package, errs)
	}
	return pkg, nil
}

// An importer holds a package's direct imports, by their path in its source.
type importer map[string]*types.Package

func (m importer) Import(path string) (*types.Package, error) {
	if pkg := m[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("the go command did not list it")
}

func (w *walk) importerFor(n *node, files []*ast.File) (importer, error) {
	var paths []string
	var nodes []*node
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if p := n.imports[path]; p != nil && !slices.Contains(paths, path) {
				paths, nodes = append(paths, path), append(nodes, w.nodes[p])
			}
		}
	}
	packages, err := inParallel(nodes, func(imported *node) (*types.Package, error) { return imported.types() })
	imports := make(importer)
	for i, pkg := range packages {
		imports[paths[i]] = pkg
	}
	return imports, err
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
	if p.Standard || p.Module != nil && own != "" && version.Compare(version.Lang("go"+p.Module.GoVersion), own) > 0 {
		fmt.Fprintf(&text, "\nadaptlint was built with %s; install it again with the Go that builds this code", runtime.Version())
	}
	return errors.New(text.String())
}
