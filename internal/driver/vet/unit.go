package vet

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/passes"
)

// A unit is the package that go vet asks about in one run of the tool.
type unit struct {
	unitchecker.Config
	file string // that describes it
}

func readUnit(file string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return nil, notUnderstood(file, err)
	}
	switch {
	case u.ImportPath == "command-line-arguments":
		return nil, errors.New("go vet does not say which module loose files belong to; name their package instead")
	case u.ImportPath == "" || u.Dir == "":
		return nil, notUnderstood(file, errors.New("it names no package"))
	case u.module().Path == "" && !u.standard():
		// To take it for a dependency would switch the settings off in silence.
		return nil, notUnderstood(file, fmt.Errorf("it names no module for %s", u.ImportPath))
	}
	return u, nil
}

func notUnderstood(file string, cause error) error {
	return fmt.Errorf("cannot understand go vet's %s: %w; this binary was built with %s, so rebuild the latest adaptlint with the Go that runs go vet",
		file, cause, runtime.Version())
}

// save writes the description back, for unitchecker to read.
func (u *unit) save() error {
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	return os.WriteFile(u.file, data, 0o666)
}

// module returns the unit's module, which Go 1.27 describes in one field and
// earlier releases in two. Its path is empty if there is none.
func (u *unit) module() *analysis.Module {
	if u.Module != nil {
		return u.Module
	}
	return &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion} //nolint:staticcheck // all that Go 1.26 sends
}

func (u *unit) standard() bool { return facts.IsStandard(u.ImportPath, u.module()) }

// prepare returns the analyzers for the unit, and amends its description where
// need be.
func (u *unit) prepare(flags map[string]bool, fixing bool) ([]*analysis.Analyzer, error) {
	if u.standard() {
		return []*analysis.Analyzer{facts.Analyzer}, u.useOutline()
	}
	if u.module().Version != "" {
		// Nothing is reported there, and its facts know no settings.
		return []*analysis.Analyzer{facts.Analyzer}, registerFacts()
	}
	module := project.ModuleAround(u.Dir)
	cfg, err := settings(module)
	if err != nil {
		return nil, err
	}
	rules, err := passes.New(cfg.Select(flags))
	if err != nil {
		return nil, err
	}
	// unitchecker would only say which prerequisite failed, and not why.
	prereq.OnSettingsError(rules, func(err error) error {
		fatal(err)
		return err
	})

	if u.Module == nil { // Go 1.26
		if u.VetxOnly && !fixing && !u.hasOwnTests(module) {
			return u.reportAnyway(rules)
		}
		rules = append(rules, testBuild)
	}
	if u.VetxOnly {
		return prereq.FactBearers(rules), nil
	}
	return rules, nil
}

// registerFacts lets a dependency that imports first-party code, as modules that
// require each other do, decode the facts of analyzers that it does not run.
func registerFacts() error {
	rules, err := passes.New(passes.Config{Enable: config.Analyzers})
	for _, a := range prereq.FactBearers(append(rules, testBuild)) {
		for _, fact := range a.FactTypes {
			gob.Register(fact)
		}
	}
	return err
}
