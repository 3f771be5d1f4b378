package nocreds

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/calls"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("nocreds", doc, func(p *rule.Pass) {
	p.Judge(p.IsStrict(), check)
	p.Refer(checkSupplies)
})

const (
	useResolver = "let the host pass a resolver instead"
	leaveToHost = "let a resolver do the authenticated work, so that the adapter never sees the secret"
	copyHeaders = "copy only the headers that are needed, or leave out Authorization, X-Api-Key and Cookie"
	nameHeaders = "name each header by a constant, or leave the request to a resolver"
)

func check(j *rule.Judge) {
	names := known.NewNamer(j.Set.Config.SecretNames)
	for _, effect := range j.Trace.Effects.All {
		checkEffect(j, names, effect)
	}
	checkHeaders(j)
	for _, named := range j.Trace.Inputs.Named {
		checkNamed(j, named)
	}
	checkSupplies(j)
	for _, call := range j.Trace.Calls.Summarised {
		checkSummarised(j, call)
	}
	doubtBehaviour(j)
}

func checkEffect(j *rule.Judge, names known.Namer, e *effects.Effect) {
	fault := rule.Fault{Path: e.Path, Beyond: append(slices.Clip(e.Via), e.API), About: e.API.String(), Remedy: leaveToHost}
	detail := rule.Pattern(e.Detail)
	switch e.Class {
	case known.Environment:
		named := strings.Trim(e.Detail, sym.Hole) != ""
		switch {
		case named && !strings.Contains(e.Detail, sym.Hole) && j.Set.Config.AllowsEnv(e.Detail):
			if e.FirstParty || names.IsCredentialVariable(e.Detail) {
				j.Allow(e.Path, "allow-env", "$"+e.Detail)
			}
			return
		case !e.FirstParty && (!named || strings.HasSuffix(e.Detail, sym.Hole)):
			j.DoubtGap(gaps.Gap{Path: e.Path, Callee: e.Callee(), Reason: "a dependency reads environment variables whose names are not evident"})
			return
		case !e.FirstParty && !names.IsCredentialVariable(e.Detail):
			return
		}
		fault.What, fault.Remedy = "reads the environment", useResolver
		if named {
			fault.About, fault.What = "$"+detail, "reads $"+detail
		}
		if named && !strings.Contains(e.Detail, sym.Hole) && !names.IsCredentialVariable(e.Detail) {
			fault.Remedy += ", or list it under allow-env if it holds no secret"
		}
	case known.SecretStore:
		if fault.What = "uses a secret store"; names.IsCredentialKey(e.Detail) {
			fault.About, fault.What = detail, "reads the setting "+detail
		}
	case known.CredentialFile:
		fault.About, fault.What = detail, "opens the credential file "+detail
	case known.Authentication:
		if j.Trace.Credentials.Redacts(e.Detail) && !e.Flows && !e.Summarised {
			return // it only looks whether there is a header to redact
		}
		fault.What = "authenticates"
		if names.IsSpeltAsCredentialHeader(detail) || strings.EqualFold(detail, "cookie") {
			fault.About, fault.What = detail, "handles the "+detail+" header"
		} else if detail != "" {
			fault.About, fault.What = detail, "authenticates with "+detail
		}
	default:
		return
	}
	j.Fail(fault)
}

func checkHeaders(j *rule.Judge) {
	for _, path := range j.Trace.Credentials.Unnamed {
		j.DoubtWith(path, "it uses a header whose name is not evident", nameHeaders)
	}
	for _, f := range j.Trace.Credentials.Forwards {
		if f.Filtered {
			j.Doubt(f.Path, "it is not evident that the "+f.Header+" header is left out of those that it forwards")
		} else {
			j.Fail(rule.Fault{
				Path: f.Path, About: "headers", What: "forwards the headers of an inbound request, " + f.Header + " among them",
				Remedy: copyHeaders,
			})
		}
	}
}

// checkSummarised looks for the team's own sources, which a summary knows only by package.
func checkSummarised(j *rule.Judge, call calls.Summarised) {
	for _, source := range j.Set.Config.SecretSources {
		for _, path := range call.Reaches {
			if source == path {
				j.Fail(rule.Fault{Path: call.Path, Beyond: []sym.Name{call.Callee}, About: path, What: "uses the secret source " + path, Remedy: leaveToHost})
			} else if path == "..." || strings.HasPrefix(source, path+".") {
				j.Doubt(call.Path, call.Callee.Short()+" is known only by a summary, and may call "+source)
			}
		}
	}
}
