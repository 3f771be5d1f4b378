package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/adaptlint/adaptlint/internal/harness/slow"
)

var update = flag.Bool("update", false, "rewrite the files that the scripts compare with")

// TestScripts runs the end-to-end scripts on a built binary. See
// testdata/script/README.md.
func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	tool := adaptlint(t).Path
	// The scripts share these with the developer, lest each compile the standard library.
	var goEnv map[string]string
	if err := json.Unmarshal(goCommand(t, "env", "-json", "GOCACHE", "GOMODCACHE", "GOROOT", "CGO_ENABLED"), &goEnv); err != nil {
		t.Fatal(err)
	}
	golangci := os.Getenv("ADAPTLINT_GOLANGCI_LINT")
	if golangci == "" {
		t.Log("ADAPTLINT_GOLANGCI_LINT is not set, so the plugin is left out; .ci/run sets it")
	}

	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(checkout, "testdata", "script"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("PATH", strings.Join([]string{filepath.Dir(tool), filepath.Join(goEnv["GOROOT"], "bin"), env.Getenv("PATH")}, string(filepath.ListSeparator)))
			env.Setenv("GOFLAGS", "-buildvcs=false")
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("CHECKOUT", checkout)
			env.Setenv("TOOL", tool)
			env.Setenv("ADAPTLINT_CACHE", filepath.Join(env.WorkDir, ".adaptlint-cache"))
			env.Setenv("GOLANGCI", golangci)
			env.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(env.WorkDir, ".golangci-cache"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "golangci":
				return golangci != "", nil
			case "slow":
				return slow.Enabled(), nil
			case "cgo":
				return goEnv["CGO_ENABLED"] == "1", nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"base":    cmdBase,
			"crlf":    cmdCRLF,
			"drivers": cmdDrivers,
			"exits":   cmdExits,
			"publish": cmdPublish,
			"replace": cmdReplace,
			"shards":  cmdShards,
		},
	})
}

// cmdBase copies testdata/base, or the folder of testdata that is named, to the
// working directory, under the script's own files.
func cmdBase(ts *testscript.TestScript, _ bool, args []string) {
	base := os.DirFS(filepath.Join(ts.Getenv("CHECKOUT"), "testdata", append(args, "base")[0]))
	ts.Check(fs.WalkDir(base, ".", func(name string, entry fs.DirEntry, err error) error {
		if _, missing := os.Stat(ts.MkAbs(name)); err != nil || missing == nil {
			return err
		}
		if entry.IsDir() {
			return os.Mkdir(ts.MkAbs(name), 0o777)
		}
		data, err := fs.ReadFile(base, name)
		if err != nil {
			return err
		}
		return os.WriteFile(ts.MkAbs(name), data, 0o666)
	}))
}

// cmdCRLF gives the named files the line endings of Windows.
func cmdCRLF(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		text := strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o666))
	}
}

// cmdReplace edits a file: replace file old new. In new, \n ends a line.
func cmdReplace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not have %q", args[0], args[1])
	}
	text = strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// cmdExits is exec with an exact exit code: exits code program [args...].
func cmdExits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCode(ts, args[1], args[2:]...); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

func exitCode(ts *testscript.TestScript, program string, args ...string) int {
	err := ts.Exec(program, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	ts.Check(err)
	return 0
}
