package effects_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
)

const decls = `import ("os"; "sync"; "time")
var _ = []any{os.Getenv, sync.OnceFunc, time.Now}
var count int
var home = os.Getenv("HOME")`

func describe(trace *track.Trace) (lines []string) {
	for _, e := range trace.Effects.All {
		line := e.String() + ", " + e.Phase.String()
		if e.Flows {
			line += ", flows"
		}
		if e.Decides {
			line += ", decides"
		}
		if e.Awaited {
			line += ", awaited"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestEffects(t *testing.T) {
	tracetest.Table(t, decls, describe, tracetest.Cases{
		`t.Name = h.Name`:                                     nil,
		`t.Name = os.Getenv("A")`:                             {"environment os.Getenv A, at construction, flows"},
		`r.Warn(os.Getenv("A_" + h.Name))`:                    {"environment os.Getenv A_*, at construction"},
		`if os.Getenv("A") != "" { t.Name = "a" }`:            {"environment os.Getenv A, at construction, decides"},
		`t.Run = func() string { os.Remove("f"); return "" }`: {"filesystem os.Remove, later"},
		`t.Name = home`:                                       {"environment os.Getenv HOME, at load, flows"},
		`count++`:                                             {"globals p.count, at construction"},
	})
}

func TestGoroutines(t *testing.T) {
	tracetest.Table(t, decls, describe, tracetest.Cases{
		`go func() {}()`: {"goroutines, at construction"},
		`done := make(chan int); go func() { close(done) }(); <-done`:                                  {"goroutines, at construction, awaited"},
		`var g sync.WaitGroup; g.Add(1); go func() { defer g.Done() }(); g.Wait()`:                     {"goroutines, at construction, awaited"},
		`ready, stop := make(chan int), make(chan int); go func() { close(ready); <-stop }(); <-ready`: {"goroutines, at construction"},
	})
}
