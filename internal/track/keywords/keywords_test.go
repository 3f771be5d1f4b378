package keywords_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const decls = `import ("encoding/json"; "maps")
var _, _ = json.Marshal, maps.Clone[map[string]any]
var kept = map[string]bool{"type": true}
type Narrow struct{ Type string }`

func TestDrops(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`s := maps.Clone(h.OutputSchema); delete(s, "enum"); t.Data = s`, []string{`enum from h.OutputSchema`}},
		{`s := maps.Clone(h.OutputSchema); delete(s, "enum"); t.Data = h.OutputSchema`, nil},
		{`s := maps.Clone(h.OutputSchema); delete(s, "title"); t.Data = s`, nil},
		{`s := maps.Clone(h.OutputSchema); if s["enum"] == nil { delete(s, "enum") }; t.Data = s`, nil},
		{`s := maps.Clone(h.OutputSchema); if _, ok := s["pattern"].(string); !ok { delete(s, "pattern") }; t.Data = s`, nil},
		{`s := maps.Clone(h.OutputSchema); s["format"] = "text"; t.Data = s`, []string{`format from h.OutputSchema`}},
		{`s := *h.InputSchema; s.Format = ""; t.Data = s`, []string{`format from h.InputSchema`}},
		{`s := map[string]any{}; for k, v := range h.OutputSchema { if k != "enum" { s[k] = v } }; t.Data = s`, []string{`enum from h.OutputSchema`}},
		{`s := map[string]any{}; for k, v := range h.OutputSchema { if k == "enum" { t.Name = "choice" }; s[k] = v }; t.Data = s`, nil},
		{`s := map[string]any{}; for k, v := range h.OutputSchema { if kept[k] { s[k] = v } }; t.Data = s`, []string{`all but type from h.OutputSchema`}},
		{`b, _ := json.Marshal(h.OutputSchema); var n Narrow; json.Unmarshal(b, &n); t.Data = n`, []string{`h.OutputSchema into p.Narrow`}},
	} {
		var got []string
		for _, d := range tracetest.Adapter(t, decls, test.source).Keywords.Drops {
			if d.Kept {
				got = append(got, d.String())
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
