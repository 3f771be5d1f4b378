package track

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// policy returns what steers the trace, apart from the search for a bridge's tools.
func (t *Trace) policy(followsWatched bool) interp.Policy {
	policy := interp.Policy{
		Tracked: func(o *origin.Origin) bool { return o.IsHandle() || handle.Constraint(o) != nil },
		Guarded: func(o *origin.Origin) bool {
			return handle.Constraint(o) != nil || handle.IsMember(o) && standard.MemberOf(o.Name) == standard.OtherMember
		},
		// Without handles, or without a slug, there is nothing to identify.
		Vacuous: func(c memory.Condition) bool { return c.IsEmptiness() && (c.Origin.Collection || t.Slugs.Is(c.Origin)) },
		IsGetter: func(o *origin.Origin, method string, args int) bool {
			isMember := standard.IsDefinitionGetter(method) || standard.MemberOf(method) != standard.OtherMember
			return o.Source == origin.Handle && (args == 0 || isMember)
		},
		GetterResult: t.slugGetter,
		// ns+".agentprotoSlug" is one key, even if its namespace is not known.
		IsOneKey: func(text string) bool { return strings.HasSuffix(text, standard.SlugKey) },
		KeysOf: func(o *origin.Origin) []string {
			if handle.Constraint(o) == nil {
				return nil
			}
			return standard.Keywords
		},
		Hooks: known.Hooks,
	}
	if picks := t.watches; picks != nil {
		policy.StandIns = append(policy.StandIns, interp.StandIn{For: picks, Call: func(c interp.Call, name sym.Name) []interp.Outcome {
			if followsWatched {
				return nil
			}
			return c.ResultsFrom(name.Short()+"()", origin.Opaque)
		}})
	}
	if picks := t.Request.IsSecretSource; picks != nil && !t.Request.SkipsCredentials {
		policy.StandIns = append(policy.StandIns, interp.StandIn{For: picks, Call: func(c interp.Call, name sym.Name) []interp.Outcome {
			return c.ResultsFrom(name.Short()+"()", origin.Library, c.Args...)
		}})
	}
	return policy
}

// slugGetter makes the result of a concrete handle's Slug method its slug, however the
// method comes by it.
func (t *Trace) slugGetter(c interp.Completion) *memory.Value {
	if len(c.Args) != 1 || len(c.Results) == 0 || c.Results[0] != sym.String {
		return nil
	}
	var slug *memory.Value
	for _, target := range c.Mem.Targets(c.Args[0]) {
		o := target.Object.Origin
		if o == nil || o.Handle == nil || t.Slugs[o.Root()] != c.Name.Last() {
			continue
		}
		if o == o.Handle || o.Embedded && handle.IsMember(o) {
			slug = c.Mem.Input(c.Mem.Origins.Child(o.Handle, origin.Selector{Step: origin.Getter, Name: c.Name.Last(), Kind: sym.String}))
		}
	}
	return slug
}
