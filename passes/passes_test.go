package passes_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/passes"
)

func everyRule(t *testing.T) []*analysis.Analyzer {
	t.Helper()
	rules, err := passes.New(passes.Config{Enable: config.Analyzers})
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestSuiteHasEveryAnalyzer(t *testing.T) {
	rules := everyRule(t)
	if err := analysis.Validate(rules); err != nil {
		t.Error(err)
	}
	if !slices.EqualFunc(rules, config.Analyzers, func(a *analysis.Analyzer, name string) bool { return a.Name == name }) {
		t.Errorf("the suite is %v, but the settings know %v", rules, config.Analyzers)
	}
}

func TestNewRefuses(t *testing.T) {
	for want, cfg := range map[string]passes.Config{
		`did you mean "purity"?`:     {Locked: []string{"pure"}},
		"every analyzer is disabled": {Disable: config.Analyzers},
	} {
		if _, err := passes.New(cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}
