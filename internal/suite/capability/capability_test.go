package capability_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/suite/capability"
	"github.com/adaptlint/adaptlint/internal/track"
)

func TestBeyond(t *testing.T) {
	const decls = `import ("log"; "net/http"; "os"; "sync"; "time")
var _, _, _, _ = log.Print, http.Get, os.Remove, time.Now
var count int
var once sync.Once`
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, use := range capability.Beyond(trace, []string{"Network"}) {
			lines = append(lines, use.Capability+": "+use.What)
		}
		return lines
	}, tracetest.Cases{
		`os.Remove("f")`:   {"filesystem: uses the filesystem"},
		`http.Get(h.Name)`: nil,
		`t.Run = func() string { os.Remove("f"); return "" }`: nil,
		`count++`:                      {"globals: writes the package variable p.count"},
		`once.Do(func() { count++ })`:  nil,
		`t.Name = time.Now().String()`: {"timers: reads the clock"},
		`log.Print(time.Now())`:        nil,
		`go func() {}()`:               {"goroutines: starts a goroutine that it does not wait for"},
		`var wg sync.WaitGroup; wg.Go(func() {}); wg.Wait()`: nil,
	})
}
