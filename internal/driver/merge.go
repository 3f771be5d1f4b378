package driver

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// merge gathers runs over different code into one that is sorted.
func merge(runs []*result.Run) *result.Run {
	all := new(result.Run)
	for _, run := range runs {
		all.Packages += run.Packages
		all.Analyzers = result.Union(all.Analyzers, run.Analyzers)
		all.Narrowing = result.Union(all.Narrowing, run.Narrowing)
		all.Findings = append(all.Findings, run.Findings...)
		all.Adapters = append(all.Adapters, run.Adapters...)
		all.Referrals = append(all.Referrals, run.Referrals...)
		all.NearMisses = append(all.NearMisses, run.NearMisses...)
		all.Excluded = append(all.Excluded, run.Excluded...)
		all.Functions = append(all.Functions, run.Functions...)
	}
	slices.SortFunc(all.Analyzers, func(a, b result.Doc) int {
		return cmp.Compare(slices.Index(config.Analyzers, a.Name), slices.Index(config.Analyzers, b.Name))
	})
	sortFindings(all.Findings)
	sortAdapters(all.Adapters)
	all.ApplyReferrals()
	slices.SortStableFunc(all.NearMisses, func(a, b result.NearMiss) int { return a.Compare(b.Position) })
	all.NearMisses = slices.Compact(all.NearMisses)
	all.Excluded, all.Functions, all.Unchecked = sorted(all.Excluded), sorted(all.Functions), unchecked(runs)
	return all
}

func sortFindings(findings []result.Finding) {
	slices.SortStableFunc(findings, func(a, b result.Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Analyzer, b.Analyzer), cmp.Compare(a.Message, b.Message))
	})
}

func sortAdapters(adapters []result.Adapter) {
	slices.SortStableFunc(adapters, func(a, b result.Adapter) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
}

// partOf returns a package's part of a run, which refers to none of its syntax.
func partOf(results load.Results) *result.Run {
	run := &result.Run{Packages: 1}
	var adapters []result.Adapter
	rules := make(map[string]*result.Rule)
	for a, r := range results {
		switch r := r.(type) {
		case *subject.Set:
			adapters, run.NearMisses = r.Adapters(), r.NearMisses
			run.Excluded = append(run.Excluded, r.Excluded()...)
			for _, fn := range r.Functions {
				run.Functions = append(run.Functions, fn.FullName)
			}
		case *result.Rule:
			rules[a.Name] = r
			run.Findings = append(run.Findings, r.Findings...)
			run.Referrals = append(run.Referrals, r.Referrals...)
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
