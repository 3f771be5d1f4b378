package lower_test

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

// Each golden file shows every function of its source, literals too.
func TestGolden(t *testing.T) {
	tracetest.Golden(t, func(t *testing.T, source string) (lines []string) {
		for _, fn := range tracetest.Load(t, source).Functions {
			body := fn.Code().Body
			if body == nil {
				t.Fatalf("%s was not lowered", fn.Label)
			}
			lines = append(append(lines, "", "# "+fn.ID().Short()), body.Lines()...)
		}
		return lines
	})
}

func TestPanicIsKept(t *testing.T) {
	got := lower.Lower(lower.Package{}, lower.Unit{Name: "p:f"}) // which has no declaration
	if len(got.Bodies) > 0 || got.Panic == "" || !strings.Contains(got.Stack, "lower.build") {
		t.Errorf("got %d bodies, the panic %q and the stack\n%s", len(got.Bodies), got.Panic, got.Stack)
	}
}
