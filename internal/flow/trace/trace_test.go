package trace_test

import (
	"fmt"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
)

func TestJournal(t *testing.T) {
	tracetest.Golden(t, func(t *testing.T, source string) []string {
		var journal *trace.Journal
		if err := tracetest.Observe(source, func(o *interp.Observer) { journal = trace.KeepJournal(o) }); err != nil {
			t.Fatal(err)
		}
		return journal.Lines()
	})
}

func TestProvenance(t *testing.T) {
	tracetest.Table(t, `import "strings"; var _ = strings.ToLower`, func(trace *track.Trace) (lines []string) {
		name, _ := trace.Returns[0].Results[0].Part("Name")
		for _, input := range name.Value.Inputs() {
			lines = append(lines, fmt.Sprint("is ", input.Origin, ", altered ", input.Altered))
		}
		for _, text := range name.Value.Texts() {
			lines = append(lines, "reads "+text)
		}
		for _, o := range name.Value.Quotes() {
			lines = append(lines, "quotes "+o.String())
		}
		for _, o := range name.Value.Derives() {
			lines = append(lines, "derives from "+o.String())
		}
		return lines
	}, tracetest.Cases{
		`t.Name = h.Name`:                        {"is h.Name, altered false"},
		`t.Name = strings.ToLower(h.Name)`:       {"is h.Name, altered true"},
		`t.Name = "x_" + h.Name`:                 {"quotes h.Name"},
		`t.Name = h.Name[1:]`:                    {"derives from h.Name"},
		`t.Name = "a"; if o.On { t.Name = "b" }`: {"reads a", "reads b"},
	})
}
