package track_test

import (
	"fmt"
	"log"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

// A Leak is a log line with a part of the handle in it.
type Leak struct {
	Path site.Path
	Part *origin.Origin
}

// Logged is what the tracker saw.
type Logged struct{ Leaks []Leak }

// TrackLogged returns the result, which the run fills in.
func TrackLogged(t *interp.Observer) *Logged {
	type key struct {
		at   *site.Site
		part *origin.Origin
	}
	result, seen := new(Logged), map[key]bool{}
	t.Escape.Listen(func(e *interp.Escape) {
		if e.Sink != interp.ToLog {
			return
		}
		for _, v := range e.Reached {
			// Derived leaves out what only tells something about an input, as len(h.Tags) does.
			for part := range t.Mem.Tainting(t.Mem.Taint(v.Value, memory.Verbatim), memory.Derived) {
				if part.Source == origin.Handle && !seen[key{e.At, part}] {
					seen[key{e.At, part}] = true
					result.Leaks = append(result.Leaks, Leak{e.At.Path(), part})
				}
			}
		}
	})
	return result
}

// This tracker finds the parts of a handle that an adapter logs.
func Example() {
	const source = `import ("log"; "strings")
func ToHostTool(h *ToolHandle) *Tool {
	for _, tag := range h.Tags {
		audit("tag " + strings.ToLower(tag))
	}
	log.Print(len(h.Labels))
	return &Tool{Name: h.Name}
}
func audit(line string) { log.Print(line) }`

	var logged *Logged
	if err := tracetest.Observe(source, func(t *interp.Observer) { logged = TrackLogged(t) }); err != nil {
		log.Fatal(err)
	}
	for _, leak := range logged.Leaks {
		fmt.Println(leak.Part, "is logged at", leak.Path.Last(), "by way of", leak.Path[0])
	}
	// Output: h.Tags[*] is logged at p.go:9 by way of p.go:4
}
