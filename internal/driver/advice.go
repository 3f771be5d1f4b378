package driver

import (
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/passes/hostfit"
)

// advises reports whether hostfit is off merely by default: neither the settings
// nor the flags name it, and the flags do not pick other analyzers alone.
func (r *runner) advises(cfg config.Config) bool {
	_, flagged := r.Analyzers[config.HostFit]
	named := flagged || slices.Contains(slices.Concat(cfg.Enable, cfg.Disable, r.Enable), config.HostFit)
	return !named && !slices.Contains(slices.Collect(maps.Values(r.Analyzers)), true)
}

// withAdvice returns the job with hostfit added, of whose result the run keeps
// only [result.Run.Advised].
func withAdvice(job load.Job) load.Job {
	adviser, report := rule.Bind(hostfit.Analyzer, prereq.Finder(job.Analyzers)), job.Report
	job.Analyzers = append(slices.Clip(job.Analyzers), adviser)
	job.Key += " with advice"
	job.Report = func(results load.Results) *result.Run {
		advice := results[adviser].(*result.Rule)
		delete(results, adviser)
		run := report(results)
		for _, f := range advice.Findings {
			run.Advised = append(run.Advised, f.Position)
		}
		return run
	}
	return job
}
