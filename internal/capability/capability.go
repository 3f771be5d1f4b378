// Package capability holds a function to the capabilities that it declares.
package capability

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/flow"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/rule"
)

var deeds = map[code.EffectClass]string{
	code.Environment: "reads the environment",
	code.Network:     "uses the network",
	code.Filesystem:  "uses the filesystem",
	code.Process:     "runs a process",
	code.Timers:      "sleeps or sets a timer",
	code.Clock:       "reads the clock",
	code.Goroutines:  "starts a goroutine that it does not wait for",
	code.Globals:     "writes a package variable",
}

// Hold reports each capability that the subject uses, before it returns,
// without being allowed to. when completes the message.
func Hold(j *rule.Judge, allowed []string, when string, remedy func(capability string) string) {
	for _, e := range j.Trace.Effects {
		name := e.Class.Capability()
		isAllowed := slices.ContainsFunc(allowed, func(a string) bool { return strings.EqualFold(a, name) })
		if name == "" || isAllowed || e.Phase != flow.Construction || e.Logging || harmless(e) {
			continue
		}
		if e.Summarised && (e.Class == code.Clock || e.Class == code.Goroutines) {
			j.Doubt(e.Path, e.Via[0].Short()+" is known only by a summary, and may use "+name)
			continue
		}
		what := deeds[e.Class]
		if e.Class == code.Globals && e.Detail != "" {
			what = "writes the package variable " + e.Detail
		}
		j.Fail(rule.Fault{
			Path: e.Path, Beyond: append(slices.Clip(e.Via), e.API),
			About: strings.TrimSpace(name + " " + e.API.String()), What: what + when, Remedy: remedy(name),
		})
	}
	for _, gap := range j.Trace.Gaps {
		if gap.Aspects&flow.OfEffects != 0 && gap.Phase == flow.Construction {
			j.Doubt(gap.Path, gap.Reason)
		}
	}
}

func harmless(e *flow.Effect) bool {
	switch e.Class {
	case code.Clock:
		return !e.Summarised && !e.Flows && !e.Decides
	case code.Goroutines:
		return e.Awaited
	case code.Globals:
		return e.Once || !e.FirstParty // a dependency's caches are its own affair
	case code.Environment:
		return !e.FirstParty && !known.Namer{}.IsCredentialVariable(e.Detail)
	}
	return false
}
