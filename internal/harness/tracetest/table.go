package tracetest

import (
	"maps"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/track"
)

// Cases maps the statements of an adapter to what a test wants to see of them.
type Cases map[string][]string

// Table traces each case with [Adapter], and compares what describe says of the
// trace with what the case wants.
func Table(t *testing.T, decls string, describe func(*track.Trace) []string, cases Cases) {
	t.Helper()
	for _, statements := range slices.Sorted(maps.Keys(cases)) {
		if got, want := describe(Adapter(t, decls, statements)), cases[statements]; !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", statements, got, want)
		}
	}
}

// Data describes a trace of [Adapter] by what t.Data is at each return, and by its gaps.
func Data(trace *track.Trace) (lines []string) {
	for _, ret := range trace.Returns {
		if data, ok := ret.Results[0].Part("Data"); ok {
			lines = append(lines, data.Value.String())
		}
	}
	for _, gap := range trace.Gaps {
		lines = append(lines, "gap: "+gap.Reason)
	}
	return slices.Compact(lines)
}
