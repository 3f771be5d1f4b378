package writes_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
)

func TestWrites(t *testing.T) {
	const decls = `import ("maps"; "slices"); var _, _ = maps.Clone[map[int]int], slices.Sort[[]int]`
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, w := range trace.Writes.All {
			line := w.Target + ": " + string(w.Op)
			if w.Copy != nil {
				line += ", through a shallow copy"
			}
			lines = append(lines, line)
		}
		return lines
	}, tracetest.Cases{
		`h.Name = "x"`:                                         {`h.Name: assigns`},
		`h.Labels["k"] = "x"`:                                  {`h.Labels["k"]: assigns`},
		`delete(h.Labels, "k")`:                                {`h.Labels: deletes`},
		`slices.Sort(h.Tags)`:                                  {`h.Tags: slices.Sort`},
		`t.Data = append(h.Tags, "x")`:                         {`h.Tags: appends`},
		`c := *h; c.InputSchema.Type = "x"`:                    {`h.InputSchema.Type: assigns, through a shallow copy`},
		`maps.Clone(h.InputSchema.Properties)["k"].Type = "x"`: {`h.InputSchema.Properties["k"].Type: assigns, through a shallow copy`},

		`c := *h; c.Name = "x"; t.Data = c`:         nil,
		`maps.Clone(h.Labels)["k"] = "x"`:           nil,
		`t.Data = append(slices.Clip(h.Tags), "x")`: nil,
		`o.Name = "x"; t.Data = &o`:                 nil,
	})
}
