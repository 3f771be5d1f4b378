// Package invoke calls a converter by reflection: it builds arguments that hold a
// sample tool, makes the call, and finds the tool that came out. It judges nothing.
//
// The probe compiles these files into the test binary of the user's package, beside a
// generated file that lists the converters. So the package imports only the standard
// library, and nothing of adaptlint. The test kit calls it directly.
//
// One call goes through these files in turn:
//
//	arguments.go  follows a [Route] from a parameter to where the source belongs
//	standin.go    stands in for the interfaces and functions on the way
//	source.go     puts the sample there, in one of the Go forms that the type can hold
//	find.go       searches the results, and all that the converter was given, for tools
//	read.go       turns those into JSON, as their host would see them
//	script.go     prints the same call as Go code, for a regression test
package invoke

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

// A Program is the converters of one package, with what only static analysis can tell.
type Program struct {
	Package    string // its import path
	Converters []Converter
	// StandIns makes, for each interface, a value whose methods all call [StandIn.Answer].
	StandIns map[reflect.Type]func(*StandIn) any
	// Constructors make values whose fields another package keeps to itself.
	Constructors []any
	// Spellings gives the constants of named string types, by type and then by meaning,
	// as in {"google.golang.org/genai.Type": {"string": "STRING"}}.
	Spellings map[string]map[string]string
	// Unsafe lists the getters that must not be called, as in "example.com/x.remoteTool.Info".
	Unsafe []string
	// Declared lists the package's own names that an import in a test could clash with.
	Declared []string
}

// A Converter is a function to call.
type Converter struct {
	Func   any    // for a method, its method expression
	Name   string // as Go code in its package calls it, without the receiver
	Method bool
	Routes []Route
	// Artifacts lists the types of tool that it is known to make.
	Artifacts []string
	// Uses lists the fields that it reads, which may need a value.
	Uses []string
	// Typed lists the types of schema that it looks for in an interface.
	Typed []reflect.Type
	// Fetch, if not nil, is the type of the function from which it gets its tools. That
	// counts as its last parameter, and is passed in the variable StandInFetch.
	Fetch        reflect.Type
	StandInFetch *any
	// Reply is set if its source can only be decoded JSON.
	Reply bool
	// A schema helper returns a bare schema, and may take one in place of a tool.
	TakesSchema, ReturnsSchema bool
}

// Call makes one call. It survives a panic, but nothing worse.
func (p *Program) Call(req Request) (reply Reply) {
	returned := false
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic:
			reply.Panic, cause.Later = cause, returned
		default:
			reply.Trouble = fmt.Sprint(cause)
		}
	}()
	b := p.build(req)
	reply.Forms, reply.Many, reply.Source = b.formNames, b.many, b.sourceType
	for _, source := range b.sources {
		reply.Given = append(reply.Given, source.read())
	}
	if req.DryRun {
		return reply
	}

	results := b.call()
	returned = true
	if last := len(results) - 1; last >= 0 && results[last].Type() == errorType && !results[last].IsNil() {
		userCode(func() { reply.Error = results[last].Interface().(error).Error() })
		reply.Failed, results = true, nil
	}
	found := b.find(results)
	reply.Notes, reply.Guessed = found.notes, b.unfilled || slices.ContainsFunc(b.standIns, (*StandIn).usedGuess)
	for _, a := range found.best() {
		if req.Known == nil || *req.Known != a.Type {
			a.Rooms, a.OutputRooms = roomsOf(a.typed, roleInput), roomsOf(a.typed, roleOutput)
		}
		reply.Made = append(reply.Made, a.Artifact)
	}
	reply.Changed = b.changes(reply.Given)
	if req.Script != nil {
		reply.Script = b.script(found)
	}
	return reply
}

// changes returns the sources as they are now, if any differs from before.
func (b *builder) changes(before []Tool) (after []Tool) {
	changed := false
	for i, source := range b.sources {
		after = append(after, source.read())
		// A getter may list names in another order each time, and so the memory must differ too.
		changed = changed || !reflect.DeepEqual(after[i], before[i]) && !source.equal(b.program.build(b.request).sources[i])
	}
	if !changed {
		return nil
	}
	return after
}

// userCode runs code of the user's, or of an SDK's. It marks a panic as theirs, so
// that a bug in this package is never blamed on a converter.
func userCode(run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			panic(&Panic{Message: fmt.Sprint(cause), Where: panicSite()})
		}
	}()
	run()
}

// panicSite returns the innermost place on a panicking stack that is not in the runtime.
func panicSite() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)]) // from the panic itself
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// fail gives up on a call for a reason that is no fault of the converter's.
func fail(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// Serve answers the requests on standard input until that is closed. Each reply is
// a line on standard output that starts with [Marker], so whatever the converter has
// printed before it belongs to the same call.
func (p *Program) Serve() {
	requests := json.NewDecoder(os.Stdin)
	os.Stdin, _ = os.Open(os.DevNull) // a converter that reads must not take a request
	slog.SetLogLoggerLevel(slog.LevelDebug)
	debug.SetMaxStack(64 << 20)
	// Calls come one at a time and are short, so more threads and collections would only cost time.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(MemoryLimit * 3 / 4)
	go watchMemory()

	// Reading ahead lets a converter that hangs end with the probe, however that is stopped.
	queue := make(chan Request)
	go func() {
		for {
			var req Request
			if requests.Decode(&req) != nil {
				os.Exit(1)
			}
			queue <- req
		}
	}()
	out := os.Stdout
	send := func(reply Reply) {
		text, err := json.Marshal(reply)
		if err != nil {
			text, _ = json.Marshal(Reply{Trouble: err.Error()}) // which cannot fail
		}
		_, _ = fmt.Fprintf(out, "\n%s%s\n", Marker, text) // if the probe is gone, so is standard input
	}
	send(Reply{}) // the package is initialised
	for req := range queue {
		send(p.Call(req))
	}
}

// watchMemory ends the process once it has taken more than [MemoryLimit].
func watchMemory() {
	total := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(total); total[0].Value.Uint64() > MemoryLimit {
			fmt.Fprintf(os.Stderr, "\nfatal error: it takes more than %d MiB of memory\n", MemoryLimit>>20)
			os.Exit(2)
		}
	}
}
