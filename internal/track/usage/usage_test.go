package usage_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

func TestUses(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`t.Data = h.Name`, []string{`mentioned`, `passed`}},
		{`if h.Name == "x" { t.Data = 1 }`, []string{`tested`}},
		{`println(h.Name)`, []string{`mentioned`}},
		{`t.Data = len(h.Name)`, []string{`mentioned`}},
		{`name := h.Name + "x"; _ = name`, nil},
	} {
		var got []string
		trace := tracetest.Adapter(t, "", test.source)
		for o := range trace.Roots[0].All() {
			for use, name := range map[usage.Use]string{usage.Tested: "tested", usage.Mentioned: "mentioned", usage.Passed: "passed"} {
				if o.Name == "Name" && trace.Usage.Is(o, use) {
					got = append(got, name)
				}
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
