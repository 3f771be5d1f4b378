// Package bridgetest probes one converter of tools from within a test.
//
// It is for a converter that the command "adaptlint probe" must skip, such as one that
// fetches its tools from a server. The test makes the call, with whatever fakes that
// takes, and [Run] does the rest as the command would: it has the same samples, judges
// them by the same rules, and words its findings alike.
//
// The package does not depend on the analyzers.
package bridgetest

import (
	"io"
	"log"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/probe/trial"
)

// Options are those of the command's flags that bear on one converter.
type Options struct {
	// Host is the one to judge for if none is evident, as for -host.
	Host string
	// Tools names files of your own tools, as for -tools.
	Tools []string
	// Reply says that the source is always decoded JSON, as a server's reply is. It is
	// then given no Go literals, and the converter may change it.
	Reply bool
}

// Run calls convert on each sample, and fails the test with each finding. With go test
// -v it also lists the samples that did not come out whole.
//
// S is the source: a struct with a name, a description and a schema, or a pointer, slice,
// map or request that holds such structs. A is anything that holds the converted tools,
// directly, behind getters or as JSON. Warnings in A count as reports of a loss, and so
// does what convert prints or gives to the default logger. To see that, Run redirects
// those for as long as it runs, and so it cannot be used in parallel tests.
func Run[S, A any](t testing.TB, convert func(S) (A, error), opts Options) {
	t.Helper()
	report, err := try(newProgram(convert, opts), trialOptions(t, opts), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if report.Skipped != "" {
		t.Fatalf("the converter cannot be probed: %s", report.Skipped)
	}
	for _, result := range report.Results {
		if result.Outcome != fidelity.Kept && testing.Verbose() {
			t.Logf("%s: %s (%s)", result.Sample, result.Outcome, result.Why)
		}
	}
	for _, f := range report.Findings {
		t.Errorf("the converter %s (%s)\nin:  %s\nout: %s\n%s", f.Message, f.Analyzer, f.Witness.Input, f.Witness.Output, f.Witness.Effect)
	}
}

func trialOptions(t testing.TB, opts Options) trial.Options {
	t.Helper()
	host, err := hosts.Named(opts.Host)
	if err != nil && opts.Host != "" {
		t.Fatalf("in Options.Host: %v", err)
	}
	options := trial.Options{Host: host, Cache: new(fidelity.Cache)}
	for _, file := range opts.Tools {
		tools, invalid, err := options.Cache.ReadTools(file)
		if err != nil {
			t.Fatalf("in Options.Tools: %v", err)
		}
		options.Tools = append(options.Tools, tools...)
		for _, tool := range invalid {
			t.Logf("%s: the tool %s is set aside: %v", file, tool.Name, tool.Err)
		}
	}
	return options
}

// newProgram works out by reflection what the command has from its analysis.
func newProgram[S, A any](convert func(S) (A, error), opts Options) *invoke.Program {
	steps, _ := invoke.RouteTo(reflect.TypeFor[S]())
	converter := invoke.Converter{Func: convert, Routes: []invoke.Route{{Steps: steps}}, Reply: opts.Reply}
	if _, artifact := invoke.RouteTo(reflect.TypeFor[A]()); artifact.Name() != "" {
		converter.Artifacts = []string{artifact.PkgPath() + "." + artifact.Name()}
	}
	upperCase := map[string]string{}
	for name := range strings.FieldsSeq("string number integer boolean array object null") {
		upperCase[name] = strings.ToUpper(name)
	}
	name := runtime.FuncForPC(reflect.ValueOf(convert).Pointer()).Name()
	dir, base := path.Split(name)
	pkg, _, _ := strings.Cut(base, ".")
	return &invoke.Program{
		Package:    dir + strings.TrimSuffix(pkg, "_test"),
		Converters: []invoke.Converter{converter},
		Spellings:  map[string]map[string]string{"google.golang.org/genai.Type": upperCase},
	}
}

// try runs the trial in this process, with all that is printed going to a file in dir.
func try(program *invoke.Program, options trial.Options, dir string) (trial.Report, error) {
	name := filepath.Join(dir, "printed")
	writer, err := os.Create(name)
	if err != nil {
		return trial.Report{}, err
	}
	defer writer.Close()
	reader, err := os.Open(name)
	if err != nil {
		return trial.Report{}, err
	}
	defer reader.Close()
	defer redirect(writer)()

	converter := trial.Converter{Routes: 1, Package: program.Package, OwnsSource: program.Converters[0].Reply}
	if info, ok := debug.ReadBuildInfo(); ok {
		converter.Module = info.Main.Path
	}
	converter.Call = func(req invoke.Request) (invoke.Reply, string) {
		reply := program.Call(req)
		printed, _ := io.ReadAll(reader) // what is new since the last call
		return reply, string(printed)
	}
	return trial.Run(converter, options), nil
}

func redirect(to *os.File) (restore func()) {
	stdout, stderr, logs, level := os.Stdout, os.Stderr, log.Writer(), slog.SetLogLoggerLevel(slog.LevelDebug)
	os.Stdout, os.Stderr = to, to
	log.SetOutput(to)
	return func() {
		os.Stdout, os.Stderr = stdout, stderr
		log.SetOutput(logs)
		slog.SetLogLoggerLevel(level)
	}
}
