package facts

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/pack"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// sdk has the kinds of function whose bodies are hard to check apart from their package.
const sdk = `import (
	"errors"
	. "math"
	"net/url"
	"os"
	text "strings"
)

type List[T any] struct{ items []T }

var cache = map[string]int{}
var hook = func(os struct{ Name string }) string { return os.Name }

func init() { cache[os.Getenv("A")] = 1 }

func (l *List[T]) Add(items ...T) { l.items = append(l.items, items...) }
func (List[_]) Unnamed(int, string) bool { return false }
func Map[A, B any](a A, f func(A) B) B { var b B = f(a); return b }
func Shadows(url *url.URL) string { return url.Host }
func Redeclares(s string) (n int, err error) {
	s, ok := text.CutPrefix(s, "-") // the same s
	if !ok {
		err = errors.New(s)
		return
	}
	return cache[s], nil
}
func Captures(p *int) func() { return func() { *p = int(Sqrt(2)) } }
func Ping(n int) { if n > 0 { pong(n - 1) } }
func pong(n int) { os.Getenv("B"); Ping(n) }
func table() map[string]int { return cache }
func Reset() { clear(table()) }
func Nothing() {}
`

// packed returns f as an importer gets it.
func packed(t *testing.T, f *code.Func) *code.Func {
	f, err := pack.Of(f).Unpack()
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAnswersDependOnNeitherOrderNorDriver(t *testing.T) {
	whole := newProgram(t).add("sdk", dependency, sdk)
	for _, name := range whole.Functions() {
		alone, _ := newProgram(t).deferred("sdk", sdk)
		samePlace := cmp.Comparer(func(a, b code.Pos) bool { return a == b })
		if diff := cmp.Diff(packed(t, whole.Func(name)), packed(t, alone.Func(name)), samePlace); diff != "" {
			t.Errorf("%s (-checked whole +asked for alone):\n%s", name, diff)
		}
	}
}

func TestOnlyTheBodiesThatMatterAreChecked(t *testing.T) {
	p, bodies := newProgram(t).deferred("sdk", sdk)
	p.Func("example.com/sdk:Ping")
	var got []string
	for _, decl := range p.Files[0].Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && !bodies.Lacks(fn) {
			got = append(got, fn.Name.Name)
		}
	}
	if want := []string{"init", "Ping", "pong"}; !slices.Equal(got, want) {
		t.Errorf("checked %v, want %v", got, want)
	}
}

// contents lists the functions in a package's table, with a + for each that has its body.
func (p *program) contents(name string) (entries []string) {
	for _, entry := range p.tables[p.packages["example.com/"+name]].Funcs {
		if entries = append(entries, entry.Name.Short()); entry.Body != nil {
			entries[len(entries)-1] += "+"
		}
	}
	return entries
}

func TestTableHoldsWhatTheAPIReaches(t *testing.T) {
	p := newProgram(t)
	p.add("sdk", dependency, `func Small() int { return helper() }
func helper() int { return 1 }
func unreached() {}
func Unused() int { return 2 }
func Large() { `+strings.Repeat("helper();", maxDependencySize)+` }`)
	p.add("app", own, "import \"example.com/sdk\"\nfunc Run() { sdk.Small(); sdk.Large() }")
	for name, want := range map[string][]string{
		"sdk": {"sdk.Large", "sdk.Small+", "sdk.Unused+", "sdk.helper+"},
		"app": {"app.Run+", "sdk.Large", "sdk.Small+", "sdk.helper+"},
	} {
		if got := p.contents(name); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestBodiesTravelOnlySoFar(t *testing.T) {
	p := newProgram(t)
	p.add("p0", own, "func F() { println() }")
	for i := 1; i <= MaxHops+2; i++ {
		code := p.add(fmt.Sprint("p", i), own, fmt.Sprintf("import below \"example.com/p%d\"\nfunc F() { below.F() }", i-1))
		if f := code.Func(sym.Name("example.com/p0:F")); f == nil || (f.Body != nil) != (i <= MaxHops+1) {
			t.Errorf("%d imports away, got %v", i, f)
		}
	}
}

func TestDamagedEntryIsUnknown(t *testing.T) {
	entry := entryOf(code.Func{Name: "example.com/p:F", Body: &code.Body{File: "p.go"}})
	entry.Body = entry.Body[:len(entry.Body)-1]
	if f := (tables{{Funcs: []FuncEntry{entry}}}).Func(entry.Name); f != nil {
		t.Errorf("got %v", f)
	}
}
