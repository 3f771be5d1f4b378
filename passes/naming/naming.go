package naming

import (
	_ "embed"
	"go/token"

	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("naming", doc, func(p *rule.Pass) { p.Judge(false, check) })

func check(j *rule.Judge) {
	switch {
	case !token.IsExported(j.Name):
		j.NotApplicable()
	case !subject.HasAdapterName(j.Name):
		j.Fail(rule.Fault{
			About: j.Name, What: "is not named like ToMCPTool",
			Remedy: "call it To, Build or Make, then the host, then Tool, Agent or Processor",
		})
	}
}
