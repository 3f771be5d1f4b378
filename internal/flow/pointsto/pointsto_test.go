package pointsto_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/sym"
)

const decls = `import ("context"; "fmt"; "os"; "path"; "sync")
var _, _, _, _, _ = context.TODO, fmt.Sprint, os.Getenv, path.Join, sync.NewCond
var out = "initial"
type pair struct{ a, b string }
type getter interface{ get() string }
type first pair
type second pair
func (p first) get() string { return p.a }
func (p *second) get() string { return p.b }
type key string
func same(s string) string { return s }
func set(p *string, s string) { *p = s }
func pick(name string) string { if name == "a" { return "x" }; return "y" }
func last(s string, n int) string { if n > 0 { return last("y", n-1) }; return s }
`

// setUp returns the cell of the variable out, once the statements have run.
func setUp(t *testing.T, statements string) *pointsto.Cell {
	t.Helper()
	program := tracetest.Load(t, decls+"func SetUp(given string) {\n"+statements+"\n}").Code
	g := pointsto.New(program, "example.com/p", []sym.Name{"example.com/p:SetUp"}, func(*code.Type) bool { return false })
	out := g.Variable("example.com/p:out")
	if !g.Solve() {
		t.Fatalf("%s\nthe budget ran out", statements)
	}
	return out
}

// TestSpellings lists what may be stored in out, with * for text that is not known.
func TestSpellings(t *testing.T) {
	for statements, want := range map[string]string{
		`out = "x"; out = "y"`: "x y", // the order of statements does not count
		`out = "k=" + given`:   "k=*",

		`p := &pair{"x", "y"}; out = p.b`:                            "y",
		`p := &pair{"x", "y"}; q := *p; q.a = "z"; out = p.a + q.a`:  "xz",
		`m := map[string]string{"a": "x", "b": "y"}; out = m["a"]`:   "x",
		`m := map[string]string{"a": "x", "b": "y"}; out = m[given]`: "x y",
		`m := map[string]string{given: "x"}; out = m["a"]`:           "x",
		`list := []string{"x", "y"}; out = list[1]`:                  "y",
		`for _, s := range append([]string{"x"}, "y") { out = s }`:   "x y",
		`c := make(chan string, 1); c <- "x"; out = <-c`:             "x",

		`same("y"); out = same("x")`:                                            "x",
		`var other string; set(&other, "y"); set(&out, "x")`:                    "x",
		`out = pick("a")`:                                                       "x",
		`out = pick(given)`:                                                     "x y",
		`out = last("x", 2)`:                                                    "x y",
		`s := "x"; f := func() string { return s }; out = f()`:                  "x",
		`_ = fmt.Sprint(func() { out = "x" })`:                                  "x",
		`var g getter = first{"x", "y"}; out = g.get()`:                         "x",
		`var g getter = &second{"x", "y"}; out = g.get()`:                       "y",
		`var v any = key("x"); if given != "" { v = "y" }; out, _ = v.(string)`: "y",

		`out = fmt.Sprintf("%s/%s", "x", given)`: "x/*",
		`out = path.Join("x", same("y"))`:        "x/y",
		`out = os.Getenv("x")`:                   "*",
		`var m sync.Map; m.Store("a", "x"); m.Store("b", "y"); v, _ := m.Load("a"); out = v.(string)`: "x",
		// A context may also come from code that is not in sight.
		`ctx := context.WithValue(context.WithValue(context.TODO(), key("a"), "x"), key("b"), "y")
		out = ctx.Value(key("a")).(string)`: "* x",
	} {
		stored := slices.DeleteFunc(pointsto.Spellings(setUp(t, statements)), func(s string) bool { return s == "initial" })
		if got := strings.ReplaceAll(strings.Join(stored, " "), sym.Hole, "*"); got != want {
			t.Errorf("%s\n got %q\nwant %q", statements, got, want)
		}
	}
}

// A store is certain unless its pointer may be to any of several fields.
func TestCertain(t *testing.T) {
	for statements, want := range map[string]bool{
		`var p pair; for _, dst := range []*string{&p.a} { *dst = "x" }; out = p.a`:       true,
		`var p pair; for _, dst := range []*string{&p.a, &p.b} { *dst = "x" }; out = p.a`: false,
	} {
		if got := certainlyGetsX(setUp(t, statements)); got != want {
			t.Errorf("%s\n got %t, want %t", statements, got, want)
		}
	}
}

func certainlyGetsX(c *pointsto.Cell) bool {
	return slices.ContainsFunc(c.Own, func(t *pointsto.Target) bool { return t.Text == "x" }) ||
		slices.ContainsFunc(c.In, func(e pointsto.Edge) bool { return e.Certain() && certainlyGetsX(e.From) })
}
