package interp_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

func TestControlFlow(t *testing.T) {
	tracetest.Table(t, "", tracetest.Data, tracetest.Cases{
		`t.Data = h.Name; t.Data = h.Slug`:                                          {`h.Slug`},
		`t.Data = "a"; if o.On { t.Data = "b" }`:                                    {`"a" | "b"`},
		`t.Data = "a"; on := false; if on { t.Data = "b" }`:                         {`"a"`},
		`t.Data = "a"; if o.On { t.Data = "b"; panic("no") }`:                       {`"a"`},
		`var v any = 1; t.Data = "a"; if _, ok := v.(string); ok { t.Data = "b" }`:  {`"a"`},
		`var l []string; for _, s := range h.Tags { l = append(l, s) }; t.Data = l`: {`0 | [h.Tags[*]..., h.Tags[*]]`},
		`for _, s := range []string{"a", "b"} { t.Data = s }`:                       {`"b"`},
	})
}

func TestCalls(t *testing.T) {
	const decls = `
func same[T any](v T) T { return v }
func last(s *Schema) string { if p := s.Properties["next"]; p != nil { return last(p) }; return "end" }
type namer interface{ name() string }
type fixed struct{ text string }
func (f fixed) name() string { return f.text }
type outer struct{ fixed }`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`same(h.Name); t.Data = same(h.Slug)`:                                            {`h.Slug`},
		`t.Data = last(h.InputSchema)`:                                                   {`"end"`},
		`var n namer = outer{fixed{h.Name}}; t.Data = n.name()`:                          {`h.Name`},
		`f := fixed{h.Name}.name; t.Data = f()`:                                          {`h.Name`},
		`s := "a"; f := func() { t.Data = s }; s = "b"; f()`:                             {`"b"`},
		`defer func() { t.Data = "a" }(); defer func() { t.Data = "b" }(); t.Data = "c"`: {`"a"`},
	})
}

func TestRecover(t *testing.T) {
	tracetest.Table(t, "", tracetest.Data, tracetest.Cases{
		`defer func() { recover() }(); t.Data = h.Name; panic("stop")`:                                 {`h.Name`},
		`defer func() { if recover() != nil { t.Data = "failed" } }(); t.Data = h.Name; panic("stop")`: {`"failed"`},
	})
}

func TestWorker(t *testing.T) {
	tracetest.Table(t, "", tracetest.Data, tracetest.Cases{
		`c := make(chan string); go func() { c <- h.Name }(); t.Data = <-c`:                                                             {`h.Name`},
		`in, out := make(chan string), make(chan string); go func() { for s := range in { out <- s } }(); in <- h.Name; t.Data = <-out`: {`h.Name`},
	})
}

func TestPackageVariables(t *testing.T) {
	const decls = `
var fixed = "a"
var table = map[string]func(*ToolHandle) string{}
func init() { table["name"] = func(h *ToolHandle) string { return h.Name } }`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`t.Data = fixed`:            {`"a"`},
		`t.Data = table["name"](h)`: {`h.Name`},
	})
}

func TestGaps(t *testing.T) {
	const decls = `import ("reflect"; "unsafe")
var _, _ = reflect.ValueOf, unsafe.Pointer(nil)
var Hook func(*ToolHandle)
func bodiless(*ToolHandle)`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`Hook(h)`: {"gap: it calls the function value p.Hook"},
		`bodiless(h)`: {
			"gap: p.bodiless is known only by a summary, and p.bodiless is not written in Go",
			"gap: p.bodiless is known only by a summary, and may write what it is given",
		},
		`reflect.ValueOf(h).Elem().Field(0).SetString("x")`: {
			"gap: it uses reflection",
			"gap: it writes to the result of reflect.Value.Field(), which may be the handle's own memory",
		},
		`*(*string)(unsafe.Pointer(h)) = "x"`: {
			"gap: it uses unsafe",
			"gap: it writes to the result of unsafe, which may be the handle's own memory",
		},
		`r.Warn(h.Name)`: nil,
	})
}

func TestRoundsStartWithFreshMemory(t *testing.T) {
	const decls = `import "encoding/json"
func clone(m map[string]any) (c map[string]any) { b, _ := json.Marshal(m); json.Unmarshal(b, &c); return }
func boxes(tags []string) (all []*string) { for range tags { all = append(all, new(string)) }; return }`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`for _, s := range h.Tags { m := clone(h.OutputSchema); t.Data = m["k"]; m["k"] = s }`:                                  {`0 | copy(h.OutputSchema["k"])`},
		`var last map[string]any; for _, s := range h.Tags { t.Data = last["k"]; last = clone(h.OutputSchema); last["k"] = s }`: {`0 | h.Tags[*] | copy(h.OutputSchema["k"])`},
		`var kept []*string; for _, s := range h.Tags { p := boxes(h.Tags)[0]; t.Data = *p; *p = s; kept = append(kept, p) }`:   {`0 | 0`},
		`p := new(string); for _, s := range h.Tags { t.Data = *p; p = boxes(h.Tags)[0]; *p = s }`:                              {`0 | 0 | h.Tags[*]`},
	})
}
