package library_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

func TestValues(t *testing.T) {
	const decls = `import ("cmp"; "encoding/json"; "fmt"; "maps"; "os"; "slices"; "strings"; "sync")
var _ = []any{cmp.Or[int], json.Marshal, fmt.Sprint, maps.Clone[map[int]int], os.Exit, slices.Clone[[]int], strings.ToLower, sync.OnceFunc}`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`t.Data = cmp.Or("", "a", "b")`:                                                                 {`"a"`},
		`t.Data = fmt.Sprintf("x_%s", h.Name)`:                                                          {`"x_…"<quotes h.Name>`},
		`t.Data = strings.TrimSpace(h.Name)`:                                                            {`h.Name`},
		`t.Data = slices.Clone([]string{h.Name})`:                                                       {`[h.Name]`},
		`m := map[string]string{"k": "a"}; maps.Clone(m)["k"] = "b"; t.Data = m`:                        {`map{"k": "a"}`},
		`t.Data = sync.OnceValue(func() string { return h.Name })()`:                                    {`h.Name`},
		`var b strings.Builder; b.WriteString("x_"); b.WriteString(h.Name); t.Data = b.String()`:        {`"x_…"<quotes h.Name>`},
		`b, _ := json.Marshal(h.OutputSchema); var m map[string]any; json.Unmarshal(b, &m); t.Data = m`: {`copy(h.OutputSchema)`},
		`t.Data = "a"; if o.On { t.Data = "b"; os.Exit(1) }`:                                            {`"a"`},
	})
}

func TestCallsBack(t *testing.T) {
	const decls = `import ("encoding/json"; "fmt"; "slices")
var _ = []any{json.Marshal, fmt.Sprint, slices.Clone[[]int]}
type spy struct{ t *Tool }
func (s spy) String() string { s.t.Data = "String"; return "" }
func (s spy) MarshalJSON() ([]byte, error) { s.t.Data = "MarshalJSON"; return nil, nil }`
	tracetest.Table(t, decls, tracetest.Data, tracetest.Cases{
		`_ = fmt.Sprint(spy{t})`: {`0 | "String"`},
		`json.Marshal(spy{t})`:   {`0 | "MarshalJSON"`},
		`slices.ContainsFunc(h.Tags, func(s string) bool { t.Data = s; return false })`: {`0 | h.Tags[*]`},
	})
}
