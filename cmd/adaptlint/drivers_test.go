package main

import (
	"encoding/json"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

// A finding is what every driver can say about a fault.
type finding struct {
	Position, Analyzer, Message string
}

// A driver runs the suite on the patterns, with the script's $TAGS.
type driver func(ts *testscript.TestScript, patterns []string) []finding

// cmdDrivers runs every driver twice, for a cold and a warm cache, and fails
// unless all agree. It prints the position and analyzer of each finding.
func cmdDrivers(ts *testscript.TestScript, _ bool, patterns []string) {
	const command = "the command"
	drivers := map[string]driver{command: runCommand, "go vet": runVet}
	if ts.Getenv("GOLANGCI") != "" {
		drivers["golangci-lint"] = runGolangci
	}
	want := sorted(runCommand(ts, patterns))
	for _, name := range slices.Sorted(maps.Keys(drivers)) {
		for round := range 2 {
			if name == command && round == 0 {
				continue // it gave want
			}
			if diff := cmp.Diff(want, sorted(drivers[name](ts, patterns))); diff != "" {
				ts.Fatalf("run %d of %s differs from the command (-command +it):\n%s", round+1, name, diff)
			}
		}
	}
	printFindings(ts, want)
}

// cmdShards runs go vet on each pattern in turn, and prints the union of the
// findings as cmdDrivers would.
func cmdShards(ts *testscript.TestScript, _ bool, patterns []string) {
	var all []finding
	for _, pattern := range patterns {
		all = append(all, runVet(ts, []string{pattern})...)
	}
	printFindings(ts, slices.Compact(sorted(all)))
}

func sorted(findings []finding) []finding {
	return slices.SortedFunc(slices.Values(findings), func(a, b finding) int {
		return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
}

func printFindings(ts *testscript.TestScript, findings []finding) {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintln(&text, f.Position, f.Analyzer)
	}
	_, err := fmt.Fprint(ts.Stdout(), &text)
	ts.Check(err)
}

// decodeOutput runs a linter and returns the JSON values that it prints.
func decodeOutput[T any](ts *testscript.TestScript, maxCode int, program string, args ...string) []T {
	if code := exitCode(ts, program, args...); code > maxCode {
		ts.Fatalf("%s exited with code %d", program, code)
	}
	var values []T
	for decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout"))); decoder.More(); {
		var value T
		ts.Check(decoder.Decode(&value))
		values = append(values, value)
	}
	return values
}

func relative(ts *testscript.TestScript, path string) string {
	rel, err := filepath.Rel(ts.MkAbs("."), path)
	ts.Check(err)
	return filepath.ToSlash(rel)
}

func runCommand(ts *testscript.TestScript, patterns []string) (findings []finding) {
	type output struct {
		Findings []struct {
			Analyzer, File, Message string
			Line, Column            int
		}
	}
	args := append([]string{"-format=json", "-tags=" + ts.Getenv("TAGS")}, patterns...)
	for _, f := range decodeOutput[output](ts, 1, "adaptlint", args...)[0].Findings {
		position := token.Position{Filename: f.File, Line: f.Line, Column: f.Column}
		findings = append(findings, finding{position.String(), f.Analyzer, strings.TrimSuffix(f.Message, " ("+f.Analyzer+")")})
	}
	return findings
}

func runVet(ts *testscript.TestScript, patterns []string) (findings []finding) {
	type output map[string]map[string][]struct{ Posn, Message string } // by package, then analyzer
	args := append([]string{"vet", "-json", "-vettool=" + ts.Getenv("TOOL"), "-tags=" + ts.Getenv("TAGS")}, patterns...)
	for _, tree := range decodeOutput[output](ts, 0, "go", args...) {
		for _, analyzers := range tree {
			for analyzer, diagnostics := range analyzers {
				for _, d := range diagnostics {
					message, named := strings.CutSuffix(d.Message, " ("+analyzer+")")
					if !named {
						ts.Fatalf("the message does not end in its analyzer's name: %s", d.Message)
					}
					findings = append(findings, finding{relative(ts, d.Posn), analyzer, message})
				}
			}
		}
	}
	return findings
}

func runGolangci(ts *testscript.TestScript, patterns []string) (findings []finding) {
	type output struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	args := append([]string{
		"run", "--enable-only=adaptlint", "--allow-parallel-runners", "--build-tags=" + ts.Getenv("TAGS"),
		"--output.json.path=stdout", "--show-stats=false", "--path-mode=abs",
	}, patterns...)
	for _, issue := range decodeOutput[output](ts, 1, ts.Getenv("GOLANGCI"), args...)[0].Issues {
		analyzer, message, _ := strings.Cut(issue.Text, ": ")
		findings = append(findings, finding{relative(ts, issue.Pos.String()), analyzer, message})
	}
	return findings
}
