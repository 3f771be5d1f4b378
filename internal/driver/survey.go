package driver

import (
	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// A Survey is what [Options.Survey] returned for one package.
type Survey struct {
	Site
	Data []byte
}

// A Site says where a package is, and how to run the go command on it.
type Site struct {
	Dir         string
	Module      *analysis.Module
	CommandDir  string
	NoWorkspace bool // go.work is to be ignored
}

// withSurvey returns the job with each package's survey added to its result.
func (r *runner) withSurvey(job load.Job) load.Job {
	report := job.Report
	job.Key += " with a survey"
	job.Report = func(results load.Results) *result.Run {
		run := report(results)
		for _, res := range results {
			if set, ok := res.(*subject.Set); ok {
				run.Survey = r.Survey(set)
			}
		}
		return run
	}
	return job
}

// noteSurveys gathers those of the packages that were checked.
func (r *runner) noteSurveys(b *build, outcomes []load.Outcome) {
	for i, outcome := range outcomes {
		if p := b.roots[i]; outcome.Err == nil && outcome.Run.Survey != nil {
			r.surveys = append(r.surveys, Survey{Site{p.Dir, p.Module, b.target.dir, b.target.noWorkspace}, outcome.Run.Survey})
		}
	}
}
