package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// released holds files that were written for the first release. See its README. hostfit was
// off by default then.
const released = "../../testdata/released"

func TestReleasedBaseline(t *testing.T) {
	out, err := adaptlint(t, "-C", released+"/project", "-hostfit=false", "-baseline", "../baseline.json").CombinedOutput()
	if err != nil || strings.Contains(string(out), "stale") {
		t.Errorf("the baseline should waive every finding, and list no other: %v\n%s", err, out)
	}
}

// flatten lists the values in a JSON document, each with the path to it.
func flatten(path string, value any, leaves map[string]any) {
	switch value := value.(type) {
	case map[string]any:
		for key, v := range value {
			flatten(path+"."+key, v, leaves)
		}
	case []any:
		leaves[path] = len(value)
		for i, v := range value {
			flatten(fmt.Sprintf("%s[%d]", path, i), v, leaves)
		}
	default:
		leaves[path] = value
	}
}

// Keys may be added and prose reworded. Positions, fingerprints and verdicts stay.
func TestReleasedJSON(t *testing.T) {
	out, _ := adaptlint(t, "-C", released+"/project", "-hostfit=false", "-format", "json").Output() // it has findings
	read := func(text string) map[string]any {
		var document any
		if err := json.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		leaves := make(map[string]any)
		flatten("", document, leaves)
		return leaves
	}
	then, now := read(readText(t, released+"/results.json")), read(string(out))
	for path, want := range then {
		got, ok := now[path]
		free := slices.Contains([]string{".message", ".note", ".reason"}, filepath.Ext(path)) || strings.Contains(path, ".path")
		if !ok || !free && got != want {
			t.Errorf("%s is %v, and was %v", path, got, want)
		}
	}
}

func TestReleasedProgram(t *testing.T) {
	var results struct {
		Findings []struct {
			Analyzer, File string
			Line, Column   int
		}
	}
	if err := json.Unmarshal([]byte(readText(t, released+"/results.json")), &results); err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	goCommand(t, "build", "-o", bin, released+"/program")
	cmd := exec.Command(filepath.Join(bin, "program"), "./...")
	cmd.Dir = released + "/project"
	out, _ := cmd.CombinedOutput() // it has findings
	for _, f := range results.Findings {
		place := fmt.Sprintf("%s:%d:%d: ", filepath.FromSlash(f.File), f.Line, f.Column)
		if !slices.ContainsFunc(strings.Split(string(out), "\n"), func(line string) bool {
			return strings.Contains(line, place) && strings.HasSuffix(line, "("+f.Analyzer+")")
		}) {
			t.Fatalf("%s reports nothing at %s\n%s", f.Analyzer, place, out)
		}
	}
}
