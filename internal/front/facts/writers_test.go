package facts

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// Each source has a variable v, a map unless it is declared otherwise.
var mutations = []struct {
	name, source    string
	own, dependency bool // whether v is mutable there
}{
	{"only read", `func F() int { return v["a"] }`, false, false},
	{"replaced", `func F() { v = nil }`, true, true},
	{"an entry is set", `func F() { v["a"]++ }`, true, true},
	{"cleared", `func F() { clear(v) }`, true, true},
	{"through a local", `func F() { m := v; m["a"] = 1 }`, true, true},
	{"through a local that a closure has", "func F() { var m M; set := func() { m[\"a\"] = 1 }; m = v; set() }", true, true},
	{"through a type switch", `func F() { switch m := any(v).(type) { case M: delete(m, "a") } }`, true, true},
	{"by a callee", "func F() { set(v) }\nfunc set(m M) { m[\"a\"] = 1 }", true, true},
	{"by a method", "func F() { v.set() }\nfunc (m M) set() { m[\"a\"] = 1 }", true, true},
	{"by a method of an interface", "func F(s interface{ set(M) }) { s.set(v) }\nfunc (M) set(m M) { clear(m) }", true, true},
	{"by a getter's caller", "func get() M { return v }\nfunc F() { get()[\"a\"] = 1 }", true, true},
	{"by the caller of a getter's caller", "func get() (m M) { m = v; return }\nfunc again() M { return get() }\nfunc F() { clear(again()) }", true, true},
	{"by the library", `func F() { maps.Copy(v, M{}) }`, true, true},
	{"in a list that the library makes", `func F() { clear(slices.Concat(nil, []M{v})[0]) }`, true, true},
	{"a copy is changed", `func F() { maps.Clone(v)["a"] = 1 }`, false, false},
	{"a callee's copy is changed", "func F() { clear(twin(v)) }\nfunc twin(m M) M { return M{\"a\": m[\"a\"]} }", false, false},
	{"filled at load", "func init() { fill() }\nfunc fill() { v[\"a\"] = 1 }", false, false},
	{"filled at load and later", "func init() { fill() }\nfunc fill() { v[\"a\"] = 1 }\nfunc refill() { fill() }", true, true},
	{"its filler is kept", "var hook = fill\nfunc fill() { v[\"a\"] = 1 }", true, true},
	{"by a literal that is made at load", "var hook = func() { v[\"a\"] = 1 }", true, true},
	{"handed out", `func F() M { return v }`, true, false},
	{"stored", `func F(all []M) { all[0] = v }`, true, false},
	{"given to a function value", `func F(f func(M)) { f(v) }`, true, false},
}

func TestMutable(t *testing.T) {
	const prelude = "import (\"maps\"; \"slices\")\nvar _, _ = maps.Clone[M], slices.Clone[[]M]\ntype M map[string]int\nvar v = M{}\n"
	for _, test := range mutations {
		p := newProgram(t)
		deferred, _ := p.deferred("p", prelude+test.source)
		for _, c := range []struct {
			how  string
			code *Package
			want bool
		}{
			{"first-party", p.add("p", own, prelude+test.source), test.own},
			{"a dependency", p.add("p", dependency, prelude+test.source), test.dependency},
			{"a dependency without its bodies", deferred, test.dependency},
		} {
			if got := c.code.Func(sym.Name("example.com/p:v").Initialiser()).Mutable; got != c.want {
				t.Errorf("%s, in %s: mutable is %t", test.name, c.how, got)
			}
		}
	}
}

func TestExportedVariablesOfFirstPartyCodeAreMutable(t *testing.T) {
	code := newProgram(t).add("p", own, "import \"errors\"\nvar Debug = false\nvar ErrGone = errors.New(\"gone\")")
	for name, want := range map[sym.Name]bool{"example.com/p:Debug": true, "example.com/p:ErrGone": false} {
		if got := code.Func(name.Initialiser()).Mutable; got != want {
			t.Errorf("%s: mutable is %t", name, got)
		}
	}
}

func TestInitialiserHasOnlyTheStatementsThatMatter(t *testing.T) {
	code := newProgram(t).add("p", own, `import "os"
var direct, aliased, other = map[string]string{}, map[string]string{}, ""
func init() {
	home := os.Getenv("HOME")
	other = os.Getenv("OTHER")
	direct["home"] = home
	m := aliased
	m["user"] = os.Getenv("USER")
}`)
	for name, want := range map[sym.Name]string{"direct": "HOME", "aliased": "USER", "other": "OTHER"} {
		effects := code.Summary(("example.com/p:" + name).Initialiser()).Effects
		if len(effects) != 1 || effects[0].Detail != want {
			t.Errorf("%s: got the effects %v, want a read of %s", name, effects, want)
		}
	}
}

func TestFillersInOtherPackages(t *testing.T) {
	p := newProgram(t)
	p.add("store", own, "var Early, Late, Never = map[string]int{}, map[string]int{}, map[string]int{}")
	code := p.add("main", own, `import "example.com/store"
func init() { store.Early["a"] = 1 }
func Handle() { store.Late["a"] = store.Never["a"] }`)
	for _, test := range []struct {
		variable sym.Name
		fillers  []sym.Name
		mutable  bool
	}{
		{"Early", []sym.Name{fillerName("example.com/main", 0)}, false},
		{"Late", nil, true},
		{"Never", nil, false},
	} {
		if fillers, mutable := code.Fillers("example.com/store:"+test.variable, true); !slices.Equal(fillers, test.fillers) || mutable != test.mutable {
			t.Errorf("%s: got the fillers %v, and mutable is %t", test.variable, fillers, mutable)
		}
	}
}
