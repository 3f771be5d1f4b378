// Package capability holds a function to the capabilities that it declares.
package capability

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

var deeds = map[known.EffectClass]string{
	known.Environment: "reads the environment",
	known.Network:     "uses the network",
	known.Filesystem:  "uses the filesystem",
	known.Process:     "runs a process",
	known.Timers:      "sleeps or sets a timer",
	known.Clock:       "reads the clock",
	known.Goroutines:  "starts a goroutine that it does not wait for",
	known.Globals:     "writes a package variable",
}

// A Use is a use of a capability, as a fault that still lacks its remedy.
type Use struct {
	rule.Fault
	Capability string
}

// Beyond returns the uses, before the traced function returns, of capabilities
// that are not allowed.
func Beyond(t *track.Trace, allowed []string) []Use {
	var uses []Use
	for _, e := range t.Effects.All {
		if !forbidden(e, allowed) || uncertain(e) {
			continue
		}
		name, what := e.Class.Capability(), deeds[e.Class]
		if e.Class == known.Globals && e.Detail != "" {
			what = "writes the package variable " + e.Detail
		}
		about := strings.TrimSpace(name + " " + e.API.String())
		uses = append(uses, Use{rule.Fault{Path: e.Path, Beyond: append(slices.Clip(e.Via), e.API), About: about, What: what}, name})
	}
	return uses
}

// Hold reports what [Beyond] finds in the subject, and where it may have missed
// something. when and aside complete the message.
func Hold(j *rule.Judge, allowed []string, when, aside string, remedy func(Use) string) {
	for _, use := range Beyond(j.Trace, allowed) {
		if j.Set.Covers(use.Path, use.Capability) {
			continue
		}
		use.What, use.Aside, use.Remedy = use.What+when, aside, remedy(use)
		j.Fail(use.Fault)
	}
	for _, e := range j.Trace.Effects.All {
		if forbidden(e, allowed) && uncertain(e) && !j.Set.Covers(e.Path, e.Class.Capability()) {
			j.Doubt(e.Path, e.Via[0].Short()+" is known only by a summary, and may use "+e.Class.Capability())
		}
	}
	j.DoubtConstruction(gaps.OfEffects)
}

func forbidden(e *effects.Effect, allowed []string) bool {
	name := e.Class.Capability()
	isAllowed := slices.ContainsFunc(allowed, func(a string) bool { return strings.EqualFold(a, name) })
	return name != "" && !isAllowed && e.Phase == site.Construction && !e.Logging && !harmless(e)
}

// uncertain reports whether the effect may be harmless in a way that a summary does not show.
func uncertain(e *effects.Effect) bool {
	return e.Summarised && (e.Class == known.Clock || e.Class == known.Goroutines)
}

func harmless(e *effects.Effect) bool {
	switch e.Class {
	case known.Clock:
		return !e.Summarised && !e.Flows && !e.Decides
	case known.Goroutines:
		return e.Awaited
	case known.Globals:
		return e.Once || !e.FirstParty // a dependency's caches are its own affair
	case known.Environment:
		return !e.FirstParty && !known.Namer{}.IsCredentialVariable(e.Detail)
	}
	return false
}
