package nocreds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
	"github.com/adaptlint/adaptlint/internal/track/secrets"
)

// This file reports the secrets that an adapter receives through its outside inputs.

// checkNamed reports an input whose name gives it away.
func checkNamed(j *rule.Judge, n inputs.Named) {
	fault := rule.Fault{Path: n.Path, About: n.Name, What: "reads the credential " + n.Input, Remedy: leaveToHost}
	switch {
	case n.How == inputs.ResolverName:
		fault.What = "gets a secret from the resolver " + strings.TrimSuffix(n.Input, "()")
	case n.How == inputs.HolderName:
		fault.What = "reads the credential " + n.Name + ", which is the host's " + n.Input
	case n.Reader == inputs.ByArtifact:
		fault.What, fault.Remedy = "puts all of "+n.Whole+" into the artifact, and with it the credential "+n.Name, "copy only the fields that the host needs"
	case n.Reader != inputs.ByFunction:
		fault.What, fault.Remedy = "hands on all of "+n.Whole+", and with it the credential "+n.Name, "pass only the fields that are needed"
	}
	j.Fail(fault)
}

// checkSupplies reports what set-up code puts in the inputs. A finding stands at the read if
// that is in this package, and otherwise at the last store or call here.
func checkSupplies(j *rule.Judge) {
	for _, input := range j.Inputs {
		if input.IsNamed {
			continue
		}
		for _, leak := range input.Leaks {
			if leak.Certain {
				j.Fail(faultOf(j, input, leak))
			} else {
				j.Doubt(placeOf(j, input, leak), input.Name+" may hold "+leak.Secret+", from "+leak.Steps[0].Path.Last().String())
			}
		}
		if input.CutShort != "" {
			j.Doubt(placeOf(j, input, secrets.Leak{}), input.CutShort)
		}
	}
}

// placeOf returns the path that ends where a leak is reported, or nil if none in this package does.
func placeOf(j *rule.Judge, input subject.Input, leak secrets.Leak) site.Path {
	if j.Trace != nil {
		return input.Path
	}
	// A store or a call of this package's own says more than a call that merely leads to one.
	var leading site.Path
	for _, step := range slices.Backward(leak.Steps) {
		if j.IsLocal(step.Path.Last()) {
			return step.Path
		}
		for n := range step.Path {
			if j.IsLocal(step.Path[n]) && (leading == nil || n >= len(leading)) {
				leading = step.Path[:n+1]
			}
		}
	}
	return leading
}

func faultOf(j *rule.Judge, input subject.Input, leak secrets.Leak) rule.Fault {
	fault := rule.Fault{Path: input.Path, About: leak.Secret, Remedy: leaveToHost}
	for _, step := range leak.Steps {
		fault.Source = append(fault.Source, rule.Note{Path: step.Path, Text: step.Note})
	}
	verb, relation := "reads ", ", which holds "
	switch input.Use {
	case inputs.AsClient:
		verb, relation, fault.Remedy = "sends requests through ", ", which authenticates with ", "take the client from a resolver"
	case inputs.AsHeaders:
		verb, fault.Remedy = "forwards ", copyHeaders
	case inputs.AsCode:
		verb, relation, fault.Remedy = "calls ", ", which uses ", "make it a resolver that keeps the secret to itself"
	}
	if j.Trace != nil {
		fault.What = verb + input.Name + relation + leak.Secret + " (" + leak.Steps[0].Path.Last().String() + ")"
		return fault
	}
	fault.What = verb + input.Name + " (" + input.Path.Last().String() + ")" + relation + leak.Secret + " from here"
	fault.Pos = cmp.Or(j.Anchor(placeOf(j, input, leak)), j.Pos)
	return fault
}

// doubtBehaviour records the gaps, but for the calls of an input that set-up code accounts
// for. A client or a header's name that it does not account for is a gap too.
func doubtBehaviour(j *rule.Judge) {
	var explained []*site.Site
	for _, input := range j.Inputs {
		// Any importer may replace what a parameter or a package variable holds.
		isOwn := input.Root.Kind == inputs.Receiver || input.Root.Kind == inputs.Captured
		isHeaderVariable := input.Use == inputs.AsHeaderName && input.Root.Kind == inputs.Variable
		switch {
		case input.Evident && (isOwn || isHeaderVariable):
			explained = append(explained, input.Gaps...)
		case input.Gaps != nil:
		case input.Use == inputs.AsClient:
			j.DoubtWith(input.Path, "it sends requests through "+input.Name+", which may authenticate", "take the client from a resolver, or build it in the constructor")
		case input.Use == inputs.AsHeaderName:
			j.DoubtWith(input.Path, "it uses a header whose name, "+input.Name+", is not evident", nameHeaders)
		}
	}
	for _, gap := range j.Trace.Gaps {
		if gap.Aspects&gaps.OfEffects != 0 && (gap.Input == nil || !slices.Contains(explained, gap.At)) {
			j.DoubtGap(gap)
		}
	}
}
