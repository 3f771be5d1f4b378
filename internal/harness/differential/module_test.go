package differential

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const preamble = `
import ("maps"; "slices"; "sort"; "strings"; "example.com/gen/proto")
/*import "example.com/gen/watch"; var _ = watch.Write*/

var _, _, _, _, _ = maps.Clone[map[int]int], slices.Clip[[]int], sort.Strings, strings.ToLower, proto.NewNode

`

// writeModule writes the programs into a copy of testdata/module. If watching
// is set, their comments become code.
func writeModule(t *testing.T, programs []*program, watching bool) string {
	t.Helper()
	var local, lib, list strings.Builder
	for _, p := range programs {
		local.WriteString(p.local)
		lib.WriteString(p.lib)
		call := "adapt." + p.name()
		if p.byValue {
			call = "byValue(" + call + ")"
		}
		fmt.Fprintf(&list, "{%q, %d, %t, %t, %s},\n", p.name(), p.ifs, p.loops, p.inLoop, call)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/module")); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"adapt/adapt.go": "package adapt\nimport \"example.com/gen/lib\"" + preamble + "const _ = lib.Used\n" + local.String(),
		"lib/lib.go":     "package lib" + preamble + "const Used = true\n" + lib.String(),
		"run/list.go":    "package main\nimport \"example.com/gen/adapt\"\nvar adapters = []adapter{\n" + list.String() + "}\n",
	} {
		if watching {
			text = strings.NewReplacer("/*", "", "*/", "").Replace(text)
		}
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// execute runs the programs on every path. For each adapter and each rule that
// it breaks, it returns options that show it.
func execute(t *testing.T, programs []*program) map[string]map[string]json.RawMessage {
	t.Helper()
	var stderr bytes.Buffer
	// Optimising takes longer than running does.
	cmd := exec.CommandContext(t.Context(), "go", "run", "-gcflags=example.com/gen/...=-N -l", "./run")
	cmd.Dir, cmd.Stderr = writeModule(t, programs, true), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("running the adapters: %v\n%s", err, &stderr)
	}
	var broken map[string]map[string]json.RawMessage
	if err := json.Unmarshal(out, &broken); err != nil {
		t.Fatal(err)
	}
	return broken
}
