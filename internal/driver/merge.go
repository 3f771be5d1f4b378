package driver

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// merge gathers the packages' parts into one sorted run.
func merge(analyzers []*analysis.Analyzer, parts map[string]result.Run) *result.Run {
	run := &result.Run{Packages: len(parts)}
	for _, a := range analyzers {
		run.Analyzers = append(run.Analyzers, Doc(a))
	}
	for _, path := range slices.Sorted(maps.Keys(parts)) {
		run.Findings = append(run.Findings, parts[path].Findings...)
		run.Adapters = append(run.Adapters, parts[path].Adapters...)
		run.NearMisses = append(run.NearMisses, parts[path].NearMisses...)
		run.Excluded = append(run.Excluded, parts[path].Excluded...)
	}
	slices.SortStableFunc(run.Findings, func(a, b result.Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Analyzer, b.Analyzer), cmp.Compare(a.Message, b.Message))
	})
	slices.SortStableFunc(run.Adapters, func(a, b result.Adapter) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
	slices.Sort(run.Excluded)
	run.Excluded = slices.Compact(run.Excluded)
	return run
}

// partOf returns a package's part of a run, which refers to none of its syntax.
func partOf(results load.Results) (run result.Run) {
	var adapters []result.Adapter
	rules := make(map[string]*result.Rule)
	for a, r := range results {
		switch r := r.(type) {
		case *subject.Set:
			adapters, run.NearMisses = r.Adapters(), r.NearMisses
			run.Excluded = append(run.Excluded, r.Excluded()...)
		case *result.Rule:
			rules[a.Name] = r
			run.Findings = append(run.Findings, r.Findings...)
		}
	}
	for _, adapter := range adapters {
		adapter.Judgements = make(map[string]result.Judgement)
		for name, rule := range rules {
			if judgement, ok := rule.Judgements[adapter.Name]; ok {
				adapter.Judgements[name] = judgement
			}
		}
		run.Adapters = append(run.Adapters, adapter)
	}
	return run
}

// Doc returns the name and text of a rule.
func Doc(a *analysis.Analyzer) result.Doc {
	summary, text, _ := strings.Cut(strings.TrimSpace(a.Doc), "\n\n")
	return result.Doc{Name: a.Name, Summary: summary, Text: text}
}
