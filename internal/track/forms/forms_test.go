package forms_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track/forms"
)

func TestTakesEveryForm(t *testing.T) {
	for _, test := range []struct {
		statements string
		want       bool
	}{
		{`t.Data, _ = h.OutputSchema["required"].([]any)`, true},
		{`t.Data, _ = h.OutputSchema["required"].([]string)`, false},
		{`t.Data, _ = h.OutputSchema["type"].(string)`, false},
		{`switch v := h.OutputSchema["type"].(type) { case string, []any: t.Data = v }`, true},
		{`t.Data, _ = h.OutputSchema["minLength"].(int)`, false},
		{`t.Data, _ = h.OutputSchema["minLength"].(float64)`, true},
		{`t.Data, _ = h.OutputSchema["title"].(string)`, false}, // it is no keyword
	} {
		trace := tracetest.Adapter(t, "", test.statements)
		got := false
		for o := range trace.Roots[0].All() {
			got = got || o.Step == origin.Key && trace.Forms.Takes(o, forms.Of(o)...)
		}
		if got != test.want {
			t.Errorf("%s: got %t", test.statements, got)
		}
	}
}

func TestIsReply(t *testing.T) {
	const types = `
type From struct { Name, Description string; InputSchema any }
type To struct { Name, Description string; Parameters any }
`
	for source, want := range map[string]bool{
		`func F(f From) To { return To{Parameters: f.InputSchema} }`:                                                              false,
		`func F(list func() From) To { return To{Parameters: list().InputSchema} }`:                                               true,
		`import "encoding/json"; func F(b []byte) To { var f From; json.Unmarshal(b, &f); return To{Parameters: f.InputSchema} }`: true,
	} {
		trace := tracetest.Trace(t, source+types, "F")
		if sources := trace.Bridges.Sources; len(sources) != 1 || trace.Forms.IsReply(sources[0]) != want {
			t.Errorf("%s: want one source, for which IsReply is %t; the sources are %v", source, want, sources)
		}
	}
}
