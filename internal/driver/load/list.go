// Package load type-checks and analyzes packages from source.
//
// It stands in for the syntax modes of go/packages and for go/analysis/checker,
// which between them compile dependencies, check the bodies of the standard
// library and keep every syntax tree to the end. Here the go command is asked
// for metadata alone, and a package's syntax is dropped once it is analyzed.
package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const metadata = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule

// A Graph is the metadata of some packages and of all that they import.
type Graph struct {
	// Roots holds the packages that the patterns matched.
	Roots []*packages.Package

	dir   string
	flags []string
	sizes types.Sizes
}

// List returns the graph of the packages that the patterns match in dir. A Go
// file stands for its package. It is an error if a pattern matches nothing.
func List(dir, tags string, patterns []string) (*Graph, error) {
	g := &Graph{dir: dir}
	if tags != "" {
		g.flags = []string{"-tags=" + tags}
	}
	err := g.readEnv()
	if err != nil {
		return nil, err
	}

	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		if filepath.Ext(pattern) == ".go" && isFile(dir, pattern) {
			patterns[i] = filepath.Dir(absolute(dir, pattern))
		}
	}
	if g.Roots, err = g.list(metadata, patterns...); err != nil {
		return nil, err
	}
	if len(g.Roots) == 0 || len(patterns) > 1 {
		if err := g.checkMatches(patterns); err != nil {
			return nil, err
		}
	}
	// A package of tests alone has nothing to check.
	g.Roots = slices.DeleteFunc(g.Roots, func(p *packages.Package) bool { return len(p.GoFiles) == 0 })
	if len(g.Roots) == 0 {
		return nil, fmt.Errorf("%s matched no package with files other than tests", strings.Join(patterns, " "))
	}
	return g, nil
}

// readEnv notes the target, and makes sure that the go command works on modules.
func (g *Graph) readEnv() error {
	stdout, _, err := g.goCommand("env", "-json", "GOARCH", "GOMOD", "GOWORK")
	if err != nil {
		return err
	}
	var env struct{ GOARCH, GOMOD, GOWORK string }
	if err := json.Unmarshal([]byte(stdout), &env); err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	switch g.sizes = types.SizesFor("gc", env.GOARCH); {
	case g.sizes == nil:
		return fmt.Errorf("unknown GOARCH %q", env.GOARCH)
	case env.GOMOD == "":
		return errors.New("GO111MODULE turns modules off, and only modules can be checked")
	case env.GOMOD == os.DevNull && !filepath.IsAbs(env.GOWORK):
		return fmt.Errorf("no go.mod in %s or above it; run adaptlint inside a Go module", g.dir)
	}
	return nil
}

func (g *Graph) list(mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	env := append(os.Environ(), "GOPACKAGESDRIVER=off") // another driver would name no modules
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: g.dir, Env: env, BuildFlags: g.flags}, patterns...)
	if err != nil {
		// Keep what the go command said, without the wrapping around it.
		if _, stderr, ok := strings.Cut(err.Error(), "stderr: "); ok {
			err = errors.New(strings.TrimSpace(stderr))
		}
		return nil, err
	}
	var errs []error
	for p := range packages.Postorder(roots) {
		for _, e := range p.Errors {
			if e.Pos == "" {
				errs = append(errs, errors.New(e.Msg))
			} else {
				errs = append(errs, e)
			}
		}
	}
	return roots, errors.Join(errs...)
}

// checkMatches fails if a pattern matches nothing. The go command only warns of
// that, and go/packages drops the warning, as it does some errors.
func (g *Graph) checkMatches(patterns []string) error {
	_, stderr, err := g.goCommand(slices.Concat([]string{"list", "-find"}, g.flags, []string{"--"}, patterns)...)
	if err != nil {
		return err
	}
	for line := range strings.Lines(stderr) {
		if strings.Contains(line, "matched no packages") {
			return errors.New(strings.TrimPrefix(strings.TrimSpace(line), "go: warning: "))
		}
	}
	return nil
}

// CanImport reports whether there is a package with the given import path, in
// the graph or not.
func (g *Graph) CanImport(path string) bool {
	for p := range packages.Postorder(g.Roots) {
		if p.PkgPath == path {
			return true
		}
	}
	dir, _, err := g.goCommand("list", "-e", "-find", "-f={{.Dir}}", "--", path)
	return err == nil && strings.TrimSpace(dir) != ""
}

func (g *Graph) goCommand(args ...string) (stdout, stderr string, err error) {
	var out, diagnostics bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = g.dir, &out, &diagnostics
	if err := cmd.Run(); err != nil {
		return "", "", errors.New(cmp.Or(strings.TrimSpace(diagnostics.String()), err.Error()))
	}
	return out.String(), diagnostics.String(), nil
}

// Standard reports whether p belongs to the standard library.
func Standard(p *packages.Package) bool {
	return p.Module == nil
}

// FirstParty reports whether p belongs to a main module.
func FirstParty(p *packages.Package) bool {
	return p.Module != nil && p.Module.Main
}

func absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

func isFile(dir, name string) bool {
	info, err := os.Stat(absolute(dir, name))
	return err == nil && !info.IsDir()
}
