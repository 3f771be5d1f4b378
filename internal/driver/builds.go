package driver

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/passes"
)

// A build is a target under one GOOS, GOARCH and set of tags.
type build struct {
	name  string // as in the settings; empty if they list none
	graph *load.Graph
	roots []*load.Package // those to check
	run   *result.Run
}

// listBuilds lists the patterns in each of the builds that the settings name.
func listBuilds(usual load.Build, names, patterns []string) ([]*build, error) {
	var builds []*build
	for _, name := range names {
		words, options := strings.Split(name, ","), usual
		options.GOOS, options.GOARCH, _ = strings.Cut(words[0], "/")
		options.MoreTags = words[1:]
		b := &build{name: name}
		var err error
		if b.graph, err = load.List(options, patterns); err != nil {
			return nil, listError{b.explain(err)}
		}
		builds = append(builds, b)
	}
	return builds, nil
}

// explain says in which build an error arose.
func (b *build) explain(err error) error {
	if b.name == "" {
		return err
	}
	return fmt.Errorf("in the build %s: %w", b.name, err)
}

// analyze sets the build's run.
func (r *runner) analyze(t target, b *build, cfg config.Config) error {
	cfg = cfg.Select(r.Analyzers)
	cfg.Enable = listset.Sorted(cfg.Enable, r.Enable)
	cfg.Disable = slices.DeleteFunc(cfg.Disable, func(name string) bool { return slices.Contains(r.Enable, name) })
	analyzers, err := passes.New(cfg)
	if err != nil {
		return err
	}
	cfg.MinAdapters, cfg.Builds = 0, nil // no analyzer reads these
	key, err := json.Marshal(cfg)
	if err != nil {
		return err
	}
	job := load.Job{Analyzers: analyzers, Report: r.report, Progress: r.Progress, Cache: r.cache, Key: string(key)}
	if r.Survey != nil {
		job.Key += " with a survey"
	}
	outcomes, err := b.graph.Analyze(b.roots, job)
	if err != nil {
		return err
	}

	own := new(result.Run)
	for _, a := range analyzers {
		own.Analyzers = append(own.Analyzers, Doc(a))
	}
	runs := []*result.Run{own}
	var causes []error
	for i, outcome := range outcomes {
		p := b.roots[i]
		if outcome.Err == nil {
			if data := outcome.Run.Survey; data != nil {
				r.surveys = append(r.surveys, Survey{Site{p.Dir, p.Module, t.dir, t.noWorkspace}, data})
			}
			runs = append(runs, outcome.Run)
			continue
		}
		own.Unchecked.Failed = append(own.Unchecked.Failed, result.Failure{Package: p.Path, Reason: b.explain(outcome.Err).Error()})
		causes = listset.Add(causes, load.Cause(outcome.Err))
	}
	if len(causes) > 0 && !r.KeepGoing {
		return b.explain(errors.Join(causes...))
	}
	b.run = merge(runs)
	return nil
}

// mergeBuilds makes one run of those of the builds, in which each finding stands
// once, and each adapter has its worst verdicts.
func mergeBuilds(builds []*build) *result.Run {
	runs := make([]*result.Run, len(builds))
	checked := make(map[string]bool)
	for i, b := range builds {
		runs[i] = b.run
		for _, p := range b.roots {
			if !b.failed(p) {
				checked[p.Path] = true
			}
		}
	}
	run := merge(runs)
	if len(builds) > 1 {
		run.Findings = slices.DeleteFunc(mergeFindings(runs), func(f result.Finding) bool {
			return slices.ContainsFunc(builds, func(b *build) bool { return b.needsDirective(f) })
		})
		run.Adapters = mergeAdapters(runs)
		run.Packages = len(checked)
	}
	return run
}

func (b *build) failed(p *load.Package) bool {
	return slices.ContainsFunc(b.run.Unchecked.Failed, func(f result.Failure) bool { return f.Package == p.Path })
}

// needsDirective reports whether f is another build's complaint about a directive
// that this build checked and found no fault with. A waiver that is needed on macOS
// is not stale because Linux has no use for it.
func (b *build) needsDirective(f result.Finding) bool {
	return f.Analyzer == config.Directives &&
		slices.ContainsFunc(b.roots, func(p *load.Package) bool { return slices.Contains(p.Files, f.File) && !b.failed(p) }) &&
		!slices.ContainsFunc(b.run.Findings, func(other result.Finding) bool { return f.SameFault(other) && f.Message == other.Message })
}

// mergeFindings leaves one finding for a fault that several builds have, though each
// may come to it by another way, and word it so.
func mergeFindings(runs []*result.Run) (merged []result.Finding) {
	at := make(map[result.Position][]int) // indexes into merged
	for _, run := range runs {
		taken := make(map[int]bool) // one build's findings are distinct faults
		for _, f := range run.Findings {
			i := len(merged)
			if n := slices.IndexFunc(at[f.Position], func(i int) bool { return !taken[i] && merged[i].SameFault(f) }); n >= 0 {
				i = at[f.Position][n]
				merged[i].Adapters = listset.Sorted(merged[i].Adapters, f.Adapters)
			} else {
				at[f.Position], merged = append(at[f.Position], i), append(merged, f)
			}
			taken[i] = true
		}
	}
	slices.SortStableFunc(merged, result.CompareFindings)
	return merged
}

// mergeAdapters matches adapters by name, since each build may declare one in a
// file of its own.
func mergeAdapters(runs []*result.Run) (merged []result.Adapter) {
	type identity struct {
		name string
		nth  int // two literals in one function may share a name
	}
	index := make(map[identity]int)
	for _, run := range runs {
		seen := make(map[string]int)
		for _, a := range run.Adapters {
			id := identity{a.Name, seen[a.Name]}
			seen[a.Name]++
			i, ok := index[id]
			if !ok {
				index[id], merged = len(merged), append(merged, a)
				continue
			}
			into := &merged[i]
			into.Packages = listset.Sorted(into.Packages, a.Packages)
			into.Resolvers, _ = listset.Union(into.Resolvers, a.Resolvers)
			into.Inputs = result.MergeInputs(slices.Concat(into.Inputs, a.Inputs))
			into.Capabilities, _ = listset.Union(into.Capabilities, a.Capabilities)
			for name, j := range a.Judgements {
				into.Judgements[name] = into.Judgements[name].Worse(j)
			}
		}
	}
	slices.SortStableFunc(merged, result.CompareAdapters)
	return merged
}
