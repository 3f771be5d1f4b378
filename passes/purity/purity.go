package purity

import (
	_ "embed"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/capability"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("purity", doc, run)

func run(p *rule.Pass) {
	p.Judge(false, func(j *rule.Judge) {
		// The environment is nocreds' to report.
		allowed := append(directive.Allowed(j.Directives), known.Environment.Capability())
		for _, part := range j.Parts {
			allowed = append(allowed, directive.Allowed(part.Directives)...)
		}
		capability.Hold(j, allowed, " at construction", "", func(use capability.Use) string {
			remedy := "leave that to a resolver or to the artifact's own calls, or declare //adaptlint:allow " + use.Capability
			// One line on the helper serves every adapter that reaches it.
			if helper := use.Path.FirstParty().Last().Func.Name.Home(); helper != j.ID().Home() {
				_, member := helper.Split()
				remedy += " on " + member
			}
			return remedy
		})
	})
	for _, transform := range p.Set.Transforms {
		p.Check(transform, func(j *rule.Judge) {
			capability.Hold(j, directive.Allowed(j.Directives), "", ", although it is marked pure", func(capability.Use) string {
				return "have its caller pass in what it needs"
			})
		})
	}
}
