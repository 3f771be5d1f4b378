package nocreds

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/calls"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("nocreds", doc, func(p *rule.Pass) { p.Judge(p.IsStrict(), check) })

const (
	useResolver = "let the host pass a resolver instead"
	leaveToHost = "let a resolver do the authenticated work, so that the adapter never sees the secret"
)

func check(j *rule.Judge) {
	names := standard.NewNamer(j.Set.Config.SecretNames)
	// A position gets one finding, so the most telling comes first.
	ranked := slices.Clone(j.Trace.Effects.All)
	slices.SortStableFunc(ranked, func(a, b *effects.Effect) int { return cmp.Compare(rank(names, a), rank(names, b)) })
	for _, effect := range ranked {
		checkEffect(j, names, effect)
	}
	checkReads(j, names)
	checkForwards(j)
	checkPublished(j, names)
	for _, call := range j.Trace.Calls.Resolvers {
		checkResolver(j, names, call)
	}
	for _, call := range j.Trace.Calls.Summarised {
		checkSummarised(j, call)
	}
	j.DoubtGaps(interp.OfEffects)
}

func rank(names standard.Namer, e *effects.Effect) int {
	switch {
	case e.Class != known.Environment || !names.IsCredentialVariable(e.Detail):
		return 2
	case strings.Contains(e.Detail, "API_KEY"):
		return 0
	}
	return 1
}

func checkEffect(j *rule.Judge, names standard.Namer, e *effects.Effect) {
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
			j.DoubtGap(interp.Gap{Path: e.Path, Callee: e.Callee(), Reason: "a dependency reads environment variables whose names are not evident"})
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
		fault.What = "uses a secret store"
	case known.CredentialFile:
		fault.About, fault.What = detail, "opens the credential file "+detail
	case known.Authentication:
		if j.Trace.Credentials.Redacts(e.Detail) && !e.Flows && !e.Summarised {
			return // it only looks whether there is a header to redact
		}
		fault.What = "authenticates"
		if detail != "" {
			fault.About, fault.What = detail, "handles the "+detail+" header"
		}
	default:
		return
	}
	j.Fail(fault)
}

func checkReads(j *rule.Judge, names standard.Namer) {
	reported := map[*memory.Origin]bool{}
	for _, read := range j.Trace.Credentials.Reads {
		o, fault := read.Origin, rule.Fault{Path: read.Path, Remedy: leaveToHost}
		switch {
		case read.Holder == "" && holdsCredential(names, o):
			reported[o], fault.About, fault.What = true, o.Name, "reads the credential "+o.String()
		case reported[o] || !names.IsCredential(read.Holder):
			continue
		case o.Source == memory.Global:
			fault.About, fault.What = read.Holder, "reads the credential "+read.Holder
		default:
			fault.About, fault.What = read.Holder, "reads the credential "+read.Holder+", which is the host's "+o.String()
		}
		j.Fail(fault)
	}
}

func checkForwards(j *rule.Judge) {
	for _, f := range j.Trace.Credentials.Forwards {
		switch {
		case j.Trace.Credentials.Redacts(f.Header):
		case f.Filtered:
			j.Doubt(f.Path, "it is not evident that the "+f.Header+" header is left out of those that it forwards")
		default:
			j.Fail(rule.Fault{
				Path: f.Path, About: "headers", What: "forwards the headers of an inbound request, " + f.Header + " among them",
				Remedy: "copy only the headers that are needed, or leave out Authorization, X-Api-Key and Cookie",
			})
		}
	}
}

func checkPublished(j *rule.Judge, names standard.Namer) {
	for _, p := range j.Trace.Credentials.Published {
		if p.Origin.Source == memory.Answer && names.HandsBackCredential(lastName(strings.TrimSuffix(p.Origin.Name, "()"))) {
			continue // asking for it is the finding
		}
		if i := slices.IndexFunc(p.Fields, func(f string) bool { return names.IsCredential(lastName(f)) }); i >= 0 {
			j.Fail(rule.Fault{
				Path: j.Trace.Returns[len(j.Trace.Returns)-1].Path, About: p.Fields[i],
				What: "puts all of " + p.Origin.String() + " into the artifact, and with it the credential " + p.Fields[i], Remedy: "copy only the fields that the host needs",
			})
		}
	}
}

func lastName(selectors string) string { return selectors[strings.LastIndexByte(selectors, '.')+1:] }

// holdsCredential reports whether the name of o, or of the wrapper that it is
// the content of, is that of a credential.
func holdsCredential(names standard.Namer, o *memory.Origin) bool {
	if o.Source == memory.Library && o.Step == memory.Key {
		return false
	}
	isContent := slices.Contains([]string{"value", "val", "v", "key", "data", "raw", "text", "string", "bytes"}, strings.ToLower(o.Name))
	return names.IsCredential(o.Name) || isContent && o.Parent != nil && o.Parent.Step != memory.Root && names.IsCredential(o.Parent.Name)
}

func checkResolver(j *rule.Judge, names standard.Namer, call calls.Resolver) {
	r := call.Origin
	isObject := call.Result >= sym.Flat && call.Result != sym.Error && call.Result != sym.Function
	named := (call.Textual || isObject) && names.HandsBackCredential(r.Name)
	askedFor := slices.ContainsFunc(call.Texts, func(text string) bool {
		return !strings.Contains(text, " ") && names.IsCredential(text)
	})
	viaStore := r.Parent != nil && r.Parent.Step == memory.Field && names.IsCredential(r.Parent.Name)
	if named || call.Textual && (askedFor || viaStore) {
		j.Fail(rule.Fault{Path: call.Path, About: r.Name, What: "gets a secret from the resolver " + r.String(), Remedy: leaveToHost})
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
