package defaults_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const decls = `var kinds = map[string]string{"string": "text"}`

func TestUnanswered(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`switch h.InputSchema.Type { case "string": t.Data = 1 }`, []string{`h.InputSchema.Type`}},
		{`switch h.Name { case "string": t.Data = 1 }`, nil},
		{`switch h.InputSchema.Type { case "string": t.Data = 1; default: t.Data = h.InputSchema.Type }`, nil},
		{`switch h.InputSchema.Type { case "string": t.Data = 1; default: panic("type") }`, nil},
		{`switch h.InputSchema.Type { case "string": t.Data = 1; default: t.Data = Degradation{"type", "unknown", h.Slug} }`, nil},
		{`if f := h.InputSchema.Format; f == "uri" { t.Data = 1 } else if f == "date" { t.Data = 2 }`, []string{`h.InputSchema.Format`}},
		{`if h.InputSchema.Format == "uri" { t.Data = 1 }`, nil},
		{`kind, ok := kinds[h.InputSchema.Type]; if !ok { kind = "any" }; t.Data = kind`, []string{`h.InputSchema.Type`}},
		{`kind, ok := kinds[h.InputSchema.Type]; if !ok { kind = h.InputSchema.Type }; t.Data = kind`, nil},
	} {
		var got []string
		for _, sw := range tracetest.Adapter(t, decls, test.source).Defaults.Switches {
			if sw.Decides && !sw.Carried && len(sw.Unanswered) > 0 {
				got = append(got, sw.Tags[0].String())
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
