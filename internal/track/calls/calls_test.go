package calls_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
)

func TestCalls(t *testing.T) {
	tracetest.Table(t, `func use(any) {}`, func(trace *track.Trace) (lines []string) {
		for name, hasHandle := range trace.Calls.Entered {
			if name.Last() != "ToHostTool" {
				lines = append(lines, fmt.Sprint(name.Last(), " has the handle: ", hasHandle))
			}
		}
		slices.Sort(lines)
		for _, resolver := range trace.Calls.Resolvers {
			lines = append(lines, resolver.String())
		}
		return lines
	}, tracetest.Cases{
		`_ = use`:                            nil,
		`use(h.Name)`:                        {"use has the handle: false"},
		`use(h); use(h.Name)`:                {"use has the handle: true"},
		`use([]*ToolHandle{h})`:              {"use has the handle: true"},
		`c := *h; c.Name = "x"; use(&c)`:     {"use has the handle: true"},
		`t.Name = r.Lookup("key")`:           {"r.Lookup"},
		`for range h.Tags { r.Warn("tag") }`: {"r.Warn"},
	})
}
