package registry

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

func startsProcess(fn sym.Name) bool {
	api, _ := known.Lookup(fn)
	return api.Detail == known.CommandName || fn == "os:StartProcess" || fn == "syscall:Exec"
}

// shellsIn returns where the method runs a shell on a command made from its
// input, or makes a launch plan that does and returns it.
func shellsIn(t *track.Trace) []site.Path {
	var paths []site.Path
	for _, call := range t.Watched.All {
		if runsInput(t, words(call.Args, trace.Visited{})) {
			paths = append(paths, call.Path)
		}
	}
	for _, ret := range t.Returns {
		for _, result := range ret.Results {
			if path, ok := planIn(t, result, trace.Visited{}); ok && path != nil {
				paths = append(paths, path)
			} else if ok {
				paths = append(paths, ret.Path)
			}
		}
	}
	return paths
}

// planIn looks for the innermost part of v that spells such a command line.
func planIn(t *track.Trace, v trace.Value, visited trace.Visited) (site.Path, bool) {
	if !visited.Add(v) {
		return nil, false
	}
	parts, _ := v.Items()
	for _, part := range v.Parts() {
		parts = append(parts, part.Value)
	}
	for _, part := range parts {
		if path, ok := planIn(t, part, visited); ok {
			if path == nil {
				path = v.Made()
			}
			return path, true
		}
	}
	return v.Made(), runsInput(t, words(parts, trace.Visited{}))
}

// words flattens the lists among the values.
func words(values []trace.Value, visited trace.Visited) []trace.Value {
	var all []trace.Value
	for _, v := range values {
		if items, _ := v.Items(); items != nil && visited.Add(v) {
			all = append(all, words(items, visited)...)
		} else {
			all = append(all, v)
		}
	}
	return all
}

// runsInput reports whether the words name a shell, and its flag for a command
// is followed by something made from the method's input.
func runsInput(t *track.Trace, words []trace.Value) bool {
	if !slices.ContainsFunc(words, func(v trace.Value) bool { return slices.ContainsFunc(v.Texts(), known.IsShell) }) {
		return false
	}
	flag := slices.IndexFunc(words, func(v trace.Value) bool { return slices.ContainsFunc(v.Texts(), known.IsShellCommandFlag) })
	if flag < 0 || flag == len(words)-1 {
		return false
	}
	command := words[flag+1]
	sources := append(command.Quotes(), command.Derives()...)
	for _, in := range command.Inputs() {
		sources = append(sources, in.Origin)
	}
	return slices.ContainsFunc(sources, func(o *origin.Origin) bool { return o.Kind > sym.Number && slices.Contains(t.Roots, o.Root()) })
}
