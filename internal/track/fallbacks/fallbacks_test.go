package fallbacks_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const decls = `import ("encoding/json"; "errors"; "log")
var _, _, _ = json.Marshal, errors.New, log.Print
type From struct { Name, Description string; InputSchema any; OutputSchema []byte }
type To struct { Name, Description string; Parameters, OutputSchema map[string]any }
func F(f From) (t To, err error) {
`

func TestSilent(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`t.Parameters, _ = f.InputSchema.(map[string]any)`, []string{`f.InputSchema`}},
		{`t.Parameters = f.InputSchema.(map[string]any)`, nil},
		{`if m, ok := f.InputSchema.(map[string]any); ok { t.Parameters = m }`, []string{`f.InputSchema`}},
		{`if m, ok := f.InputSchema.(map[string]any); ok { t.Parameters = m } else { log.Print(f.Name) }`, nil},
		{`if m, ok := f.InputSchema.(map[string]any); ok { t.Parameters = m } else { log.Print("next") }`, nil},
		{`if m, ok := f.InputSchema.(map[string]any); ok { t.Parameters = m }; log.Print("next")`, []string{`f.InputSchema`}},
		{`if m, ok := f.InputSchema.(map[string]any); ok { t.Parameters = m } else if f.InputSchema != nil { err = errors.New("form") }`, nil},
		{`json.Unmarshal(f.OutputSchema, &t.OutputSchema)`, []string{`f.OutputSchema`}},
		{`err = json.Unmarshal(f.OutputSchema, &t.OutputSchema)`, nil},
		{`b, _ := json.Marshal(f.InputSchema); json.Unmarshal(b, &t.Parameters)`, nil},
		{`if len(f.OutputSchema) < 1000 { err = json.Unmarshal(f.OutputSchema, &t.OutputSchema) }`, []string{`f.OutputSchema`}},
		{`if len(f.OutputSchema) > 0 { err = json.Unmarshal(f.OutputSchema, &t.OutputSchema) }`, nil},
	} {
		var got []string
		for _, f := range tracetest.Trace(t, decls+test.source+"\nreturn }", "F").Fallbacks.All {
			if f.IsSilent() {
				got = append(got, f.Of.String())
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
