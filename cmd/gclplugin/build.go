package gclplugin

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/front/facts"
)

// golangci-lint keys its cache on its own version and on the names of analyzers.
// "golangci-lint custom" puts too little of a plugin into that version: for a clone,
// only the files in its top directory. An upgrade would then keep the old results,
// so the names of two analyzers, which report nothing, carry what is missing.

// stamp returns an analyzer that does nothing, and whose name stands for this build of
// the plugin and for other, which is whatever else the findings depend on.
func stamp(other string) (*analysis.Analyzer, error) {
	build, err := stampFacts()
	return &analysis.Analyzer{
		Name: fmt.Sprintf("adaptlint_%.8x", sha256.Sum256([]byte(build+other))),
		Doc:  "tell builds of the plugin apart in golangci-lint's cache",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}, err
}

// stampFacts adds the build to the name that the facts are cached under, and returns it.
// That is the checksum of adaptlint's module or, as a clone has none, of the program.
var stampFacts = sync.OnceValues(func() (build string, err error) {
	if m := toolchain.Module(); m.Replace == nil && m.Sum != "" {
		build = m.Sum
	} else {
		build, err = toolchain.ProgramID()
	}
	facts.Analyzer.Name += fmt.Sprintf("_%.8x", sha256.Sum256([]byte(build)))
	return build, err
})
