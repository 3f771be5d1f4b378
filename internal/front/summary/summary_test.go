package summary_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

func TestSummaries(t *testing.T) {
	set := tracetest.Load(t, `import "os"
type T struct{ next *T; name string }
var count int
func pure(a *T) string { return a.name }
func local(a T) { a.name = "" }
func writes(a, b *T) { b.name = a.name }
func swapped(a, b *T) { writes(b, a) }
func aliased(a *T) { c := a.next; c.name = "" }
func returns(a, b *T) *T { return b.next }
func calls(f func()) { f() }
func sets() { count++ }
func ping(n int) { if n > 0 { pong(n - 1) } }
func pong(n int) { os.Getenv("HOME"); ping(n) }
func recovers() { recover() }`)
	for name, want := range map[string][]string{
		"pure":     nil,
		"local":    nil,
		"writes":   {"writes 1"},
		"swapped":  {"writes 0"},
		"aliased":  {"writes 0"},
		"returns":  {"returns 1"},
		"calls":    {"calls 0"},
		"sets":     {"sets p.count"},
		"ping":     {"environment HOME"},
		"recovers": {"recovers"},
	} {
		s := tracetest.Function(t, set, name).Code().Summary
		var got []string
		for _, e := range s.Effects {
			got = append(got, e.Class.String()+" "+e.Detail)
		}
		for _, variable := range s.Sets {
			got = append(got, "sets "+variable.Short())
		}
		for i := range 2 {
			for verb, has := range map[string]bool{"writes": s.Writes.Has(i), "returns": s.Returns.Has(i), "calls": s.Calls.Has(i)} {
				if has {
					got = append(got, fmt.Sprint(verb, " ", i))
				}
			}
		}
		if s.Recovers {
			got = append(got, "recovers")
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
