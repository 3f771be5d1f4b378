package driver

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// merge gathers runs over different code into one that is sorted. It lists no nested
// modules, since a run over several modules enters them all.
func merge(runs []*result.Run) *result.Run {
	all := new(result.Run)
	left := &all.Unchecked
	for _, run := range runs {
		all.Packages += run.Packages
		all.Analyzers, _ = listset.Union(all.Analyzers, run.Analyzers)
		all.Narrowing, _ = listset.Union(all.Narrowing, run.Narrowing)
		all.Findings = append(all.Findings, run.Findings...)
		all.Adapters = append(all.Adapters, run.Adapters...)
		all.Referrals = append(all.Referrals, run.Referrals...)
		all.NearMisses = append(all.NearMisses, run.NearMisses...)
		all.Excluded = append(all.Excluded, run.Excluded...)
		all.Functions = append(all.Functions, run.Functions...)
		left.OtherBuilds = append(left.OtherBuilds, run.Unchecked.OtherBuilds...)
		left.Skipped = append(left.Skipped, run.Unchecked.Skipped...)
		left.Failed = append(left.Failed, run.Unchecked.Failed...)
	}
	slices.SortFunc(all.Analyzers, func(a, b result.Doc) int {
		return cmp.Compare(slices.Index(config.Analyzers, a.Name), slices.Index(config.Analyzers, b.Name))
	})
	slices.SortStableFunc(all.Findings, result.CompareFindings)
	slices.SortStableFunc(all.Adapters, result.CompareAdapters)
	all.ApplyReferrals()
	slices.SortStableFunc(all.NearMisses, func(a, b result.NearMiss) int { return a.Compare(b.Position) })
	all.NearMisses = slices.Compact(all.NearMisses)
	all.Excluded, all.Functions = listset.Sorted(all.Excluded), listset.Sorted(all.Functions)
	left.OtherBuilds, left.Skipped = listset.Sorted(left.OtherBuilds), listset.Sorted(left.Skipped)
	slices.SortStableFunc(left.Failed, func(a, b result.Failure) int { return strings.Compare(a.Package, b.Package) })
	left.Failed = slices.CompactFunc(left.Failed, func(a, b result.Failure) bool { return a.Package == b.Package })
	return all
}

// report returns a package's part of a run, which refers to none of its syntax.
func (r *runner) report(results load.Results) *result.Run {
	run := &result.Run{Packages: 1}
	var set *subject.Set
	rules := make(map[string]*result.Rule)
	for a, res := range results {
		switch res := res.(type) {
		case *subject.Set:
			set = res
		case *result.Rule:
			rules[a.Name] = res
			run.Findings = append(run.Findings, res.Findings...)
			run.Referrals = append(run.Referrals, res.Referrals...)
		}
	}
	run.NearMisses, run.Excluded = set.NearMisses, set.Excluded
	for _, fn := range set.Functions {
		run.Functions = append(run.Functions, fn.FullName)
	}
	for _, adapter := range set.Adapters {
		adapter.Judgements = make(map[string]result.Judgement)
		for name, rule := range rules {
			if judgement, ok := rule.Judgements[adapter.Name]; ok {
				adapter.Judgements[name] = judgement
			}
		}
		run.Adapters = append(run.Adapters, adapter)
	}
	if r.Inspect != nil {
		r.Inspect(set)
	}
	if r.Survey != nil {
		run.Survey = r.Survey(set)
	}
	return run
}

// Doc returns the name and text of a rule.
func Doc(a *analysis.Analyzer) result.Doc {
	summary, text, _ := strings.Cut(strings.TrimSpace(a.Doc), "\n\n")
	return result.Doc{Name: a.Name, Summary: summary, Text: text}
}
