package inputs_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
)

func TestReads(t *testing.T) {
	const decls = `var Footer string`
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, read := range trace.Inputs.Reads {
			lines = append(lines, read.Name)
		}
		for _, named := range trace.Inputs.Named {
			lines = append(lines, named.Input+" is named "+named.Name)
		}
		return lines
	}, tracetest.Cases{
		`t.Name = h.Name`:             nil,
		`t.Data = o.On`:               nil,
		`t.Name = o.Name`:             {"o.Name"},
		`t.Name = Footer`:             {"p.Footer"},
		`t.Name = r.Lookup("region")`: {"r.Lookup()"},
		`t.Name = o.APIKey`:           {"o.APIKey", "o.APIKey is named APIKey"},
		`t.Data = o`:                  {"o.Name", "o.APIKey", "o.APIKey is named APIKey"},
		`t.Data = map[string]string{"secret": o.Name}`: {"o.Name", "o.Name is named secret"},
	})
}
