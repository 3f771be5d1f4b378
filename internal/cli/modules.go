package cli

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/report/review"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A module is a directory with the settings and the baseline that govern it.
type module struct {
	dir string
	review.Settings
	// home is the way from dir to the directory of the settings, where relative patterns start.
	home         string
	baselineFile string // or ""
}

// modules returns those that were checked, after the one that governs the run.
func (c *command) modules(outcome *driver.Outcome) (all []module, err error) {
	dirs := outcome.Modules
	if c.AllModules || len(dirs) == 0 {
		dirs = slices.Compact(append([]string{outcome.Run.Dir}, dirs...))
	}
	for _, dir := range dirs {
		m, err := readModule(dir, c.Settings)
		if err == nil {
			err = m.readBaseline(cmp.Or(c.baseline, m.Config.Baseline))
		}
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

// readModule reads the settings in file or, if that is empty, those for dir.
func readModule(dir, file string) (module, error) {
	cfg, source, err := config.Load(dir, file)
	home, _ := filepath.Rel(dir, filepath.Dir(source.File)) // without a file there are no patterns
	return module{dir: dir, Settings: review.Settings{File: source.File, Config: cfg}, home: home}, err
}

func (m *module) readBaseline(file string) error {
	if file == "" {
		return nil
	}
	known, err := baseline.Read(file)
	if err == nil {
		m.baselineFile, m.Baseline = file, *known
	}
	return err
}

// owners returns a function that gives the index of the module that a file is in.
// A //line directive can name a file that is in none, which goes to the first.
func owners(modules []module) func(file string) int {
	byDir := make(map[string]int)
	for i, m := range modules {
		byDir[m.dir] = i
	}
	return func(file string) int {
		for dir := range project.Ancestors(filepath.Dir(file)) {
			if i, ok := byDir[dir]; ok {
				return i
			}
		}
		return 0
	}
}

// part returns a copy of run with only the findings and adapters whose files
// keep accepts. The adapters' judgements are still those of run.
func part(run *result.Run, keep func(file string) bool) *result.Run {
	p := *run
	p.Findings = slices.DeleteFunc(slices.Clone(run.Findings), func(f result.Finding) bool { return !keep(f.File) })
	p.Adapters = slices.DeleteFunc(slices.Clone(run.Adapters), func(a result.Adapter) bool { return !keep(a.File) })
	return &p
}

// applyBaselines lets each baseline waive findings in the modules that name it,
// and in no others.
func applyBaselines(run *result.Run, modules []module, locked []string) (stale []baseline.Entry) {
	owner, done := owners(modules), map[string]bool{"": true}
	for _, m := range modules {
		if done[m.baselineFile] {
			continue
		}
		done[m.baselineFile] = true
		governed := func(file string) bool { return modules[owner(file)].baselineFile == m.baselineFile }
		own := part(run, governed)
		stale = append(stale, m.Baseline.Apply(own, locked)...)
		others := slices.DeleteFunc(slices.Clone(run.Findings), func(f result.Finding) bool { return governed(f.File) })
		run.Findings, run.Waivers = append(others, own.Findings...), own.Waivers
	}
	return stale
}

// withBaselines is like applyBaselines, but returns a copy.
func withBaselines(run *result.Run, modules []module, locked []string) *result.Run {
	p := *run
	p.Adapters = slices.Clone(run.Adapters)
	for i, a := range p.Adapters {
		p.Adapters[i].Judgements = maps.Clone(a.Judgements)
	}
	applyBaselines(&p, modules, locked)
	return &p
}
