package handle_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

func TestParts(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`t.Data = h.Slug`, []string{`h.Slug is a member`, `h.Slug is the slug`}},
		{`t.Data = h.Labels["format"]`, []string{`h.Labels is a member`}},
		{`t.Data = h.OutputSchema["format"]`, []string{`h.OutputSchema is a member`, `h.OutputSchema["format"] is a keyword of h.OutputSchema`}},
		{`t.Data = h.InputSchema.Properties["format"]`, []string{`h.InputSchema is a member`, `h.InputSchema.Properties is a keyword of h.InputSchema`}},
	} {
		var got []string
		trace := tracetest.Adapter(t, "", test.source)
		for o := range trace.Roots[0].All() {
			if handle.IsMember(o) {
				got = append(got, o.String()+" is a member")
			} else if handle.IsKeywordEntry(o) {
				got = append(got, o.String()+" is a keyword of "+handle.Constraint(o).String())
			}
			if trace.Slugs.Is(o) {
				got = append(got, o.String()+" is the slug")
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
