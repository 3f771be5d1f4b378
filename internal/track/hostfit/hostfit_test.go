package hostfit_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/hostfit"
)

func TestFaults(t *testing.T) {
	kinds := map[hostfit.Kind]string{hostfit.RequiredOrder: "order", hostfit.Null: "null", hostfit.Lacking: "lacking", hostfit.OtherForm: "other form"}
	const collect = `var names []string; for name := range h.InputSchema.Properties { names = append(names, name) }; `
	const publish = `t.Data = &Function{Name: h.Name, Parameters: map[string]any{"type": "object", "properties": map[string]any{}, "required": names}}`
	const guarded = `if len(names) > 0 { ` + publish + ` }`
	const decls = `import "slices"; var _ = slices.Sort[[]int]
type Function struct { Name, Description string; Parameters map[string]any }`
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, fault := range trace.HostFit.Faults {
			lines = append(lines, kinds[fault.Kind])
		}
		return lines
	}, tracetest.Cases{
		collect + guarded:                                           {"order"},
		collect + `slices.Sort(names);` + guarded:                   nil,
		collect + `slices.Sort(names);` + publish:                   {"null"},
		`t.Data = h.OutputSchema["properties"].(map[string]any)`:    {"lacking"},
		`t.Data, _ = h.OutputSchema["properties"].(map[string]any)`: nil,
	})
}
