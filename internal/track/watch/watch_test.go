package watch_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

// probe runs the function that an adapter has put in t.Data.
func probe(trace *track.Trace) *track.Trace {
	data, _ := trace.Returns[0].Results[0].Part("Data")
	return trace.Probe(data.Value.Function(), func(name sym.Name) bool { return name.Last() == "open" || name.Last() == "send" })
}

func TestCalls(t *testing.T) {
	tracetest.Table(t, "func open(string) {}; func send(string) {}; func other(string) {}", func(trace *track.Trace) (lines []string) {
		for _, call := range probe(trace).Watched.All {
			lines = append(lines, fmt.Sprint(call, call.Args, " after ", call.After))
		}
		return lines
	}, tracetest.Cases{
		`t.Data = func() { other("a") }`:                                    nil,
		`t.Data = func() { open("a"); send(h.Name) }`:                       {`p.open ["a"] after []`, `p.send [h.Name] after [p.open]`},
		`t.Data = func(on bool) { if on { open("a") } else { send("b") } }`: {`p.open ["a"] after []`, `p.send ["b"] after []`},
		`t.Data = func(n int) { for range n { send("a") } }`:                {`p.send ["a"] after []`},
	})
}

func TestCases(t *testing.T) {
	tracetest.Table(t, `import "strings"; var _ = strings.HasPrefix`, func(trace *track.Trace) (lines []string) {
		p := probe(trace)
		for _, c := range p.Cases.Of(p.Roots[0]) {
			lines = append(lines, c.Text)
		}
		slices.Sort(lines)
		if p.Cases.OpenEnded(p.Roots[0]) {
			lines = append(lines, "...")
		}
		return lines
	}, tracetest.Cases{
		`t.Data = func(s string) bool { switch s { case "a", "b": return true }; return s == "" }`: {"a", "b"},
		`t.Data = func(s string) int { return map[string]int{"a": 1, "b": 2}[s] }`:                 {"a", "b"},
		`t.Data = func(s string) bool { return s == "a" || strings.HasPrefix(s, "x") }`:            {"a", "..."},
	})
}

func TestReads(t *testing.T) {
	const decls = `import "encoding/json"; var _ = json.Unmarshal`
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, read := range probe(trace).Reads.All {
			lines = append(lines, fmt.Sprint(read.Member.Name, " is a field: ", read.Field != nil))
		}
		return lines
	}, tracetest.Cases{
		`t.Data = func(m map[string]any) any { return m["path"] }`:                             {"path is a field: false"},
		`t.Data = func(m map[string]any) any { m["path"] = 1; return m["path"] }`:              nil,
		`t.Data = func(b []byte) any { var s Schema; json.Unmarshal(b, &s); return s.Format }`: {"Format is a field: true"},
	})
}
