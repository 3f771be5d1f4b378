// Package probe runs a project's converters on sample tools, and reports what goes wrong.
//
//	plan     reads each package's static analysis, and writes a test file that lists its converters
//	build.go compiles that file and package invoke into a test binary, through an overlay
//	process  runs the binary, without the user's environment and under limits
//	trial    asks it for one call after another, and has package fidelity judge each
//	regress  turns a finding into a plain Go test
//
// Nothing is written to the project's tree, but for those tests on request.
package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/probe/plan"
	"github.com/adaptlint/adaptlint/internal/probe/regress"
	"github.com/adaptlint/adaptlint/internal/probe/trial"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// Options says what to probe.
type Options struct {
	driver.Options
	// Match, if not nil, picks the converters by their full names.
	Match *regexp.Regexp
	// ToolFiles name lists of the user's own tools.
	ToolFiles []string
	// Host, if not nil, is the one to judge for where none is evident.
	Host *hosts.Host
	// Tests asks for a regression test for each finding.
	Tests bool
	// Status, if not nil, is told what the probe is busy with, from several goroutines.
	Status func(string)
}

// An Outcome is that of a check whose findings are the probe's, and whose run has a [result.Probe].
type Outcome struct {
	*driver.Outcome
	// Checked is what the rules said of the same code.
	Checked result.Run
	// Tests holds the regression test of each finding, if those were asked for.
	Tests map[*result.Witness]regress.Test
}

// Run finds the converters, and calls them. If ctx ends first, it cleans up and fails.
func Run(ctx context.Context, opts Options) (*Outcome, error) {
	r := &runner{Options: opts, report: new(result.Probe)}
	if r.Status == nil {
		r.Status = func(string) {}
	}
	r.trial = trial.Options{Host: opts.Host, Scripts: opts.Tests, Cache: new(fidelity.Cache)}
	for _, file := range opts.ToolFiles {
		tools, invalid, err := r.trial.Cache.ReadTools(file)
		if err != nil {
			return nil, fmt.Errorf("-tools %w", err)
		}
		r.trial.Tools = append(r.trial.Tools, tools...)
		for _, tool := range invalid {
			r.report.SetAside = append(r.report.SetAside, result.InvalidTool{File: file, Name: tool.Name, Reason: tool.Err.Error()})
		}
	}
	targets, err := r.survey(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.probe(ctx, targets); err != nil {
		return nil, err
	}
	return r.outcome, nil
}

type runner struct {
	Options
	trial trial.Options
	// unmade lists those of [invoke.GoForms] that no package of the run makes.
	unmade []string

	mu      sync.Mutex // guards what follows
	outcome *Outcome
	report  *result.Probe
}

// A target is a package that has converters to probe.
type target struct {
	plan.Package
	site driver.Site
	// binary is the compiled test, unless failure says why there is none.
	binary, failure string
}

func (t *target) hasCalls() bool {
	return slices.ContainsFunc(t.Converters, func(c plan.Converter) bool { return c.Skipped == "" })
}

// survey runs the static analysis, and keeps of its result only what the probe needs.
func (r *runner) survey(ctx context.Context) (targets []*target, err error) {
	opts := r.Options.Options
	opts.Survey = func(set *subject.Set) []byte {
		data, _ := json.Marshal(plan.For(set)) // a plan is plain data
		return data
	}
	// The analysis takes no context, and leaves nothing behind if it is abandoned.
	var checked *driver.Outcome
	done := make(chan error, 1)
	go func() {
		outcome, err := driver.Run(opts)
		checked = outcome
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, errInterrupted
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}

	r.outcome = &Outcome{Outcome: checked, Checked: *checked.Run, Tests: map[*result.Witness]regress.Test{}}
	run := checked.Run
	run.Findings, run.Waivers, run.Probe = nil, map[string][]result.Waiver{}, r.report
	run.Adapters = slices.Clone(run.Adapters)
	for i := range run.Adapters {
		run.Adapters[i].Judgements = nil
	}
	for _, group := range fidelity.Groups {
		r.report.Groups = append(r.report.Groups, string(group))
	}
	r.unmade = slices.Clone(invoke.GoForms)
	for _, survey := range checked.Surveys {
		t := &target{site: survey.Site}
		if err := json.Unmarshal(survey.Data, &t.Package); err != nil {
			return nil, err
		}
		r.unmade = slices.DeleteFunc(r.unmade, func(form string) bool { return slices.Contains(t.Forms, form) })
		t.Converters = slices.DeleteFunc(t.Converters, func(c plan.Converter) bool {
			return r.Match != nil && !r.Match.MatchString(c.Name) && !slices.ContainsFunc(c.HelperOf, r.Match.MatchString)
		})
		if len(t.Converters) > 0 {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

var errInterrupted = errors.New("interrupted")

func (r *runner) probe(ctx context.Context, targets []*target) error {
	scratch, err := os.MkdirTemp("", "adaptlint-probe-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	var done atomic.Int32
	var trials errgroup.Group
	trials.SetLimit(runtime.GOMAXPROCS(0))
	for i, batch := range batches(targets) {
		r.Status(fmt.Sprintf("building the probe for %d of %d packages", int(done.Load())+len(batch), len(targets)))
		dir := filepath.Join(scratch, fmt.Sprint(i))
		if err = r.build(ctx, dir, batch); err != nil {
			break
		}
		for _, t := range batch {
			trials.Go(func() error {
				r.Status(fmt.Sprintf("probing package %d of %d", done.Add(1), len(targets)))
				return r.probePackage(ctx, t, dir)
			})
		}
	}
	if err = cmp.Or(trials.Wait(), err); ctx.Err() != nil {
		return errInterrupted
	}
	slices.SortFunc(r.report.Converters, func(a, b result.Converter) int { return a.Compare(b.Position) })
	slices.SortStableFunc(r.outcome.Run.Findings, func(a, b result.Finding) int { return a.Compare(b.Position) })
	return err
}

func (r *runner) probePackage(ctx context.Context, t *target, scratch string) error {
	home, err := os.MkdirTemp(scratch, "home")
	if err != nil {
		return err
	}
	p := &process{ctx: ctx, binary: t.binary, home: home}
	defer p.stop()
	try := func(c plan.Converter) trial.Report {
		if skipped := cmp.Or(c.Skipped, t.failure); skipped != "" {
			return trial.Report{Skipped: skipped}
		}
		defer p.stop() // so that no converter sees what another has left in package variables
		var omit []string
		if c.Confined {
			omit = r.unmade
		}
		return trial.Run(trial.Converter{
			Call: p.caller(c.Index, omit), Routes: c.Routes, Package: t.Path, Module: t.site.Module.Path,
			OwesAll: c.OwesAll, OwnsSource: c.OwnsSource, SendsSchema: c.SendsSchema,
		}, r.trial)
	}

	reports := map[string]trial.Report{}
	tried := slices.DeleteFunc(slices.Clone(t.Converters), func(c plan.Converter) bool { return c.HelperOf != nil })
	hasOnlyHelpers := len(tried) == 0
	for _, c := range tried {
		reports[c.Name] = try(c)
	}
	for _, helper := range t.Converters {
		isAskedFor := helper.HelperOf != nil && r.Match != nil && r.Match.MatchString(helper.Name) && hasOnlyHelpers
		helper.HelperOf = slices.DeleteFunc(helper.HelperOf, func(name string) bool { return reports[name].Skipped == "" })
		if len(helper.HelperOf) == 0 && !isAskedFor {
			continue
		}
		if report := try(helper); report.Skipped == "" {
			reports[helper.Name], tried = report, append(tried, helper)
		}
	}
	for _, c := range tried {
		// A fault of a converter that it calls is reported there.
		report := reports[c.Name]
		report.Findings = slices.DeleteFunc(slices.Clone(report.Findings), func(f *trial.Finding) bool {
			return slices.ContainsFunc(c.Delegates, func(name string) bool { return slices.ContainsFunc(reports[name].Findings, f.IsWithin) })
		})
		r.add(t, c, report)
	}
	return nil
}

// add puts a converter's report in the outcome.
func (r *runner) add(t *target, c plan.Converter, report trial.Report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c.File = filepath.Join(t.site.Dir, c.File)
	converter := result.Converter{Position: c.Position, Name: c.Name, Host: report.Host, Skipped: report.Skipped, HelperOf: c.HelperOf}
	for _, res := range report.Results {
		sample := result.SampleResult{Sample: res.Sample, Outcome: string(res.Outcome), Severity: res.Outcome.Severity(), Wrong: res.IsWrong(), Why: res.Why, Inherited: res.Inherited}
		if res.Group != fidelity.Own {
			sample.Group = string(res.Group)
		}
		converter.Results = append(converter.Results, sample)
	}
	r.report.Converters = append(r.report.Converters, converter)

	run := r.outcome.Run
	for _, f := range report.Findings {
		if !slices.ContainsFunc(run.Analyzers, func(d result.Doc) bool { return d.Name == f.Analyzer }) {
			continue
		}
		finding := findingOf(c, f)
		if waiver, ok := c.Waivers[f.Analyzer]; ok && !slices.Contains(r.outcome.Config.Locked, f.Analyzer) {
			waiver.File, waiver.Message = filepath.Join(t.site.Dir, waiver.File), finding.Message
			run.Waivers[f.Analyzer] = append(run.Waivers[f.Analyzer], waiver)
			continue
		}
		run.Findings = append(run.Findings, finding)
		if r.Tests {
			r.outcome.Tests[finding.Witness] = regress.For(regress.Converter{Package: t.Name, Label: c.Label, File: c.File}, f)
		}
	}
}

func findingOf(c plan.Converter, f *trial.Finding) result.Finding {
	w := f.Witness
	// A cause may give the line of a panic, which a baseline must not depend on.
	cause, _, _ := strings.Cut(f.Cause, ":")
	finding := result.Finding{
		Position: c.Position, Analyzer: f.Analyzer, Adapters: []string{c.Name},
		Subject: result.ProbePrefix + cause, Message: c.Label + " " + f.Message,
		Witness: &result.Witness{Sample: w.Sample, Input: string(w.Input), Output: string(w.Output), Effect: w.Effect},
	}
	if len(f.Subjects) > 1 {
		finding.Witness.All = f.Subjects
	}
	for _, subject := range f.Subjects {
		finding.Parts = append(finding.Parts, finding.Subject+": "+subject)
	}
	return finding
}
