package overrides_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/overrides"
)

func TestHostValues(t *testing.T) {
	tracetest.Table(t, `import "cmp"; var _ = cmp.Or[int]`, func(trace *track.Trace) (lines []string) {
		name, _ := trace.Returns[0].Results[0].Part("Name")
		for _, input := range append(name.Value.Inputs(), name.Value.MadeFrom()...) {
			switch {
			case input.Source == origin.Handle:
			case input.Premises&overrides.Unset(standard.Name) != 0:
				lines = append(lines, input.String()+" fills in")
			case trace.Overrides.Adorns(name.Value, input.Origin):
				lines = append(lines, input.String()+" adorns")
			case len(trace.Overrides.Asked(input.Origin)) > 0:
				lines = append(lines, "an answer about "+trace.Overrides.Asked(input.Origin)[0].String())
			default:
				lines = append(lines, input.String()+" replaces")
			}
		}
		return lines
	}, tracetest.Cases{
		`t.Name = h.Name`: nil,
		`t.Name = h.Name; if o.Name != "" { t.Name = o.Name }`:     {"o.Name replaces"},
		`t.Name = h.Name; if h.Tags == nil { t.Name = o.Name }`:    {"o.Name replaces"},
		`t.Name = cmp.Or(o.Name, h.Name)`:                          {"o.Name replaces"},
		`t.Name = cmp.Or(h.Name, o.Name)`:                          {"o.Name fills in"},
		`t.Name = h.Name; if h.Name == "" { t.Name = o.Name }`:     {"o.Name fills in"},
		`t.Name = h.Name; if h.Name == o.Name { t.Name = o.Name }`: {"o.Name fills in"},
		`t.Name = o.Name + "__" + h.Name`:                          {"o.Name adorns"},
		`t.Name = r.Lookup(h.Name)`:                                {"an answer about h.Name"},
	})
}
