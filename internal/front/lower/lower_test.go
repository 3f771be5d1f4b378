package lower_test

import (
	"testing"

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
