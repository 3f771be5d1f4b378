package bridges_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const decls = `import "encoding/json"
var _ = json.Marshal
type From struct { Name, Description string; Schema map[string]any }
type Tagged struct { Name, Description string; Schema map[string]any "json:\"schema\"" }
type Alias From
type To struct { Name, Description string; Parameters map[string]any }
type proxy struct{ schema map[string]any }
func (p *proxy) Info() To { return To{Parameters: p.schema} }
type wrapper struct{ from From }
func (w *wrapper) Name() string { return w.from.Name }
func (w *wrapper) Description() string { return w.from.Description }
func (w *wrapper) Parameters() map[string]any { return w.from.Schema }
func walk(v any) any {
	switch v := v.(type) {
	case map[string]any:
		out := map[string]any{}
		for k, x := range v { out[k] = walk(x) }
		return out
	case []any:
		return append([]any{}, v...)
	}
	return v
}
func inner(f From) To { return To{Parameters: f.Schema} }
`

func TestBuilt(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`func F(f From) To { return To{Parameters: f.Schema} }`, []string{`f to p.To`}},
		{`func F(f From) From { return From{Schema: f.Schema} }`, nil},
		{`func F(f From) To { return inner(f) }`, nil},
		{`func F(f From) To { return To{Name: f.Name, Description: f.Description} }`, []string{`f to p.To, as a placeholder`}},
		{`func F(f From) To { return To{Name: f.Name} }`, nil},
		{`func F(f From) To { return To{f.Name, f.Description, map[string]any{}} }`, []string{`f to p.To, as a placeholder`}},
		{`func F(f From) Tagged { return Tagged(f) }`, []string{`f to p.Tagged`}},
		{`func F(f From) Alias { return Alias(f) }`, []string{`f to p.Alias`}},
		{`func F(f From) *wrapper { return &wrapper{f} }`, []string{`f to p.wrapper`}},
		{`func F(f From) (t Tagged) { b, _ := json.Marshal(f); json.Unmarshal(b, &t); return }`, []string{`f to p.Tagged`}},
		{`func F(f From) *proxy { return &proxy{f.Schema} }`, []string{`f to p.To`}},
		{`func F(f From) any { return map[string]any{"name": f.Name, "description": "", "parameters": f.Schema} }`, []string{`f to map[string]any`}},
		{`func F(f From) any { return map[string]any{"name": f.Name, "parameters": f.Schema} }`, nil},
		{`func F(f From) any { return map[string]any{"name": f.Name, "description": "", "parameters": walk(f.Schema)} }`, []string{`f to map[string]any`}},
		{`func F(f struct{ Name, Desc string; ArgumentSchema map[string]any }) To { return To{Parameters: f.ArgumentSchema} }`, []string{`f to p.To`}},
		{`func F(m map[string]any) To { return To{m["name"].(string), m["description"].(string), m["inputSchema"].(map[string]any)} }`, []string{`m to p.To`}},
	} {
		var got []string
		for _, b := range tracetest.Trace(t, decls+test.source, "F").Bridges.Built {
			built := b.Source.String() + " to " + b.Type.Name.Short()
			if b.Placeholder {
				built += ", as a placeholder"
			}
			got = append(got, built)
		}
		got = slices.Compact(got)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
