// Package tracetest lowers and traces Go source that a test holds in a string, so
// that each layer of the engine can be tested by itself.
package tracetest

import (
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/track"
)

// Prelude starts a package with a handle, resolvers, a Degradation and an artifact.
// It is appended to the source, so that line numbers are those of the test's text.
const Prelude = `
type Schema struct {
	Type, Format string
	Required     []string
	Properties   map[string]*Schema
}

type ToolHandle struct {
	Slug, Name   string
	Tags         []string
	Labels       map[string]string
	InputSchema  *Schema
	OutputSchema map[string]any
}

type Resolvers struct {
	Warn   func(message string)
	Lookup func(key string) string
}

type Degradation struct{ Field, Reason, Handle string }

type Tool struct {
	Name string
	Data any
	Run  func() string
}
`

var (
	mu      sync.Mutex
	fset    = token.NewFileSet()
	imports = importer.ForCompiler(fset, "gc", nil)
)

// Load finds the subjects in source, which is the file p.go of the package
// example.com/p without its package clause. It may import the standard library.
func Load(t testing.TB, source string) *subject.Set {
	t.Helper()
	_, set, err := LoadWith(t, config.Config{}, source)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// LoadWith is [Load] under some settings, which the error is about.
func LoadWith(t testing.TB, cfg config.Config, source string) (*analysis.Pass, *subject.Set, error) {
	t.Helper()
	pass, set, err := load(cfg, source)
	if pass == nil {
		t.Fatal(err)
	}
	return pass, set, err
}

// Observe traces each adapter of source, to which [Prelude] is added, with one more tracker.
func Observe(source string, track func(*interp.Observer)) error {
	_, set, err := load(config.Config{}, source+Prelude)
	if err != nil {
		return err
	}
	for _, s := range set.Subjects {
		set.Retrace(s.Function, track)
	}
	return nil
}

// load returns no pass if the source does not compile.
func load(cfg config.Config, source string) (*analysis.Pass, *subject.Set, error) {
	mu.Lock()
	defer mu.Unlock()
	file, err := parser.ParseFile(fset, "p.go", "package p;"+source, parser.ParseComments)
	if err != nil {
		return nil, nil, err
	}
	pass := &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Module: &analysis.Module{Path: "example.com/p"}, TypesInfo: lower.NewInfo(),
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
		ExportPackageFact: func(analysis.Fact) {},
	}
	if pass.Pkg, err = (&types.Config{Importer: imports}).Check("example.com/p", fset, pass.Files, pass.TypesInfo); err != nil {
		return nil, nil, err
	}
	finder := subject.NewAnalyzer(cfg)
	pass.ResultOf = map[*analysis.Analyzer]any{}
	for _, a := range prereq.Closure([]*analysis.Analyzer{finder}) {
		if pass.ResultOf[a], err = a.Run(pass); err != nil {
			return pass, nil, err
		}
	}
	return pass, pass.ResultOf[finder].(*subject.Set), nil
}

// Judge runs check on the adapters of source, to which [Prelude] is added, as a rule
// named "test".
func Judge(t testing.TB, cfg config.Config, source string, check func(*rule.Judge)) *result.Rule {
	t.Helper()
	pass, set, err := LoadWith(t, cfg, source+Prelude)
	if err != nil {
		t.Fatal(err)
	}
	const doc = "// # Analyzer test\n//\n// test: check\npackage test"
	pass.Analyzer = rule.New("test", doc, func(p *rule.Pass) { p.Judge(false, check) })
	pass.ResultOf, pass.Report = map[*analysis.Analyzer]any{rule.Adapters: set}, func(analysis.Diagnostic) {}
	res, err := pass.Analyzer.Run(pass)
	if err != nil {
		t.Fatal(err)
	}
	return res.(*result.Rule)
}

// Function returns the one function of the set with that name.
func Function(t testing.TB, set *subject.Set, name string) *subject.Function {
	t.Helper()
	found := set.Named(name)
	if len(found) != 1 {
		t.Fatalf("%d functions are named %s", len(found), name)
	}
	return found[0]
}

// Trace traces the named function of source, as an adapter if it is one and
// otherwise as a bridge.
func Trace(t testing.TB, source, name string) *track.Trace {
	t.Helper()
	set := Load(t, source)
	return set.Retrace(Function(t, set, name), nil)
}

// Adapter traces the statements as the body of
//
//	func ToHostTool(h *ToolHandle, r Resolvers, o Options) (t *Tool)
//
// where t is already a new Tool, and is returned at the end. decls is the rest of
// the file, imports first, and [Prelude] is added.
func Adapter(t testing.TB, decls, statements string) *track.Trace {
	t.Helper()
	return Trace(t, decls+"\nfunc ToHostTool(h *ToolHandle, r Resolvers, o Options) (t *Tool) { t = new(Tool)\n"+statements+
		"\nreturn t }\ntype Options struct { Name, APIKey string; On bool; Hook func(any) any }\n"+Prelude, "ToHostTool")
}

var update = flag.Bool("update", false, "rewrite the golden files")

// Golden runs each .txtar file in testdata. It gives produce the archive's first
// file, and compares the lines that it returns with the second.
func Golden(t *testing.T, produce func(t *testing.T, source string) []string) {
	files, _ := filepath.Glob("testdata/*.txtar") // the pattern is valid
	if len(files) == 0 {
		t.Fatal("there are no golden files")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := strings.TrimSpace(strings.Join(produce(t, string(archive.Files[0].Data)), "\n")) + "\n"
			if *update {
				archive.Files = append(archive.Files[:1], txtar.File{Name: "want", Data: []byte(got)})
				if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(archive.Files[1].Data), got); diff != "" {
				t.Errorf("(-want +got; -update rewrites the file)\n%s", diff)
			}
		})
	}
}
