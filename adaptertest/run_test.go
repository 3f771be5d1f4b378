package adaptertest_test

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
)

// inChild runs the test again in a process of its own, where it is f and may
// fail, and checks that the verbose output there matches each pattern.
func inChild(t *testing.T, f func(), patterns ...string) {
	t.Helper()
	const marker = "ADAPTERTEST_CHILD"
	if os.Getenv(marker) != "" {
		f()
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1")
	out, err := cmd.CombinedOutput()
	if _, ok := errors.AsType[*exec.ExitError](err); err != nil && !ok {
		t.Fatal(err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(out) {
			t.Errorf("no match for %q", pattern)
		}
	}
	if t.Failed() {
		t.Logf("output:\n%s", out)
	}
}

func TestRun(t *testing.T) {
	adaptertest.Run(t, conforming())
}

func TestRunOutput(t *testing.T) {
	a := projecting(func(h *toolHandle, t *tool) (degradations []degradation, _ error) {
		if h.Input["not"] != nil {
			return nil, errors.New("no negation")
		}
		t.Input = without(h.Input, "pattern", 0, func(path string) { degradations = loudly(h.Slug, path) })
		t.Input = without(t.Input, "maximum", 1, func(string) {})
		return degradations, nil
	})
	a.Call, a.OutputSchema, a.Overridable = nil, nil, []adaptertest.Field{adaptertest.Name}

	inChild(t, func() { adaptertest.Run(t, a) },
		`PASS: TestRunOutput/Mutation `,
		`PASS: TestRunOutput/Credentials `,
		`PASS: TestRunOutput/Identity `,
		`FAIL: TestRunOutput/Fidelity `,
		`PASS: TestRunOutput/Precedence/Name `,
		`SKIP: TestRunOutput/Precedence/Description `,
		`SKIP: TestRunOutput/Mutation/Call `,
		`set Adapter.Call to check this`,
		`set Adapter.OutputSchema to check this`,
		`run_test.go:\d+: maximum is silently lost`,
		`\d+ kept, 4 degraded, 1 refused, 2 silently lost`,
		`constraint +root +property +item`,
		`pattern +degraded +degraded +degraded`,
		`maximum +kept +LOST +LOST`,
		`not +refused +kept +kept`,
	)
}

func TestRunWithoutPlaceForSlug(t *testing.T) {
	a := adaptertest.Adapter[string, func(), *degradation]{
		Handle:  func(d adaptertest.Definition) (string, error) { return d.Slug, nil },
		Project: func(string) (func(), []*degradation, error) { return func() {}, nil, nil },
	}
	inChild(t, func() { adaptertest.Run(t, a) },
		`SKIP: \w+/Identity/EveryPath `,
		`unproven: no projection gave an artifact with a place for a slug`,
		`SKIP: \w+/Fidelity/Effects `,
		`the handle declares none of these constraints`,
	)
}

func TestRunShowsUndoneWriteToRaceDetector(t *testing.T) {
	info, ok := debug.ReadBuildInfo()
	if !ok || !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("needs -race")
	}
	a := editing(func(h *toolHandle, t *tool) {
		h.uses++
		t.note = serial()
		h.uses--
	})
	inChild(t, func() { adaptertest.Run(t, a) },
		`PASS: \w+/Mutation/Project `,
		`DATA RACE`,
		`FAIL: \w+/Mutation/Concurrent `,
	)
}
