package output

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// credentialRule is the analyzer whose findings get a diagram.
const credentialRule = "nocreds"

// A view is a sorted copy of a run, with what the formats derive from it.
type view struct {
	result.Run
	rules     []string            // the analyzers that gave verdicts
	byAdapter map[string][]ground // the findings; under "" are those of no listed adapter
	shortUses map[string]int      // how many adapters have each short name
	sources   sources
	// fingerprints has one for each of the findings.
	fingerprints []string
}

func newView(run *result.Run) *view {
	v := &view{Run: *run, byAdapter: make(map[string][]ground), shortUses: make(map[string]int), sources: make(sources)}
	v.Findings = sortedFindings(run.Findings)
	v.fingerprints = fingerprints(v.Findings)
	v.Adapters = slices.SortedFunc(slices.Values(run.Adapters), result.CompareAdapters)
	v.NearMisses = slices.SortedFunc(slices.Values(run.NearMisses), func(a, b result.NearMiss) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
	v.Narrowing = slices.Clone(run.Narrowing)
	for i, s := range v.Narrowing {
		if s.Key == "baseline" { // whose value is a file
			v.Narrowing[i].Value = v.relative(s.Value)
		}
	}
	v.Excluded = v.paths(run.Excluded)

	listed := make(map[string]bool)
	judging := make(map[string]bool)
	for _, a := range v.Adapters {
		listed[a.Name] = true
		v.shortUses[result.ShortName(a.Name)]++
		for rule := range a.Judgements {
			judging[rule] = true
		}
	}
	for _, doc := range run.Analyzers {
		if judging[doc.Name] {
			v.rules = append(v.rules, doc.Name)
		}
	}
	for _, f := range v.Findings {
		owners := slices.DeleteFunc(slices.Clone(f.Adapters), func(name string) bool { return !listed[name] })
		if len(owners) == 0 {
			owners = []string{""}
		}
		home := owners[max(slices.Index(owners, teller(f)), 0)]
		for _, name := range owners {
			g := ground{Position: f.Position, rule: f.Analyzer, kind: result.Fail, text: f.Message}
			if name == home {
				g.finding = f
			}
			v.byAdapter[name] = append(v.byAdapter[name], g)
		}
	}
	return v
}

// only returns a view of some of v's findings, which keep their fingerprints.
func (v *view) only(findings []result.Finding) *view {
	byID := make(map[findingID]string)
	for i, f := range v.Findings {
		byID[idOf(f)] = v.fingerprints[i]
	}
	part := *v
	part.Findings = sortedFindings(findings)
	part.fingerprints = each(part.Findings, func(f result.Finding) string { return byID[idOf(f)] })
	return &part
}

// each returns what f makes of each item. That is never nil, which spares readers
// of the JSON a null where they expect an array.
func each[T, U any](items []T, f func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = f(item)
	}
	return all
}

func sortedFindings(findings []result.Finding) []result.Finding {
	return slices.SortedFunc(slices.Values(findings), result.CompareFindings)
}

// A ground is one thing that a rule has to say of an adapter, beyond its verdict:
// a finding, a gap, a waiver or an allowance.
type ground struct {
	result.Position
	rule string
	kind result.Verdict // one of groundKinds
	text string
	why  string // the reason for a waiver, or the setting behind an allowance
	// finding is set only under the one adapter where a report shows its path and
	// its other adapters. To show those under each would take quadratic space.
	finding result.Finding
}

// allowed labels an allowance, as a verdict labels the other grounds.
const allowed result.Verdict = "allowed"

var groundKinds = []result.Verdict{result.Fail, result.Unproven, result.Waived, allowed}

func (g ground) sentence() string {
	if g.kind == allowed {
		return g.text + ", by the setting " + g.why
	}
	return g.text
}

// grounds returns those of a, by rule and then by kind.
func (v *view) grounds(a result.Adapter) (all []ground) {
	for _, doc := range v.Analyzers {
		own := slices.DeleteFunc(slices.Clone(v.byAdapter[a.Name]), func(g ground) bool { return g.rule != doc.Name })
		j := a.Judgements[doc.Name]
		for _, gap := range j.Gaps {
			own = append(own, ground{Position: gap.Position, rule: doc.Name, kind: result.Unproven, text: gap.Reason})
		}
		for _, w := range j.Waivers {
			own = append(own, ground{Position: w.Position, rule: doc.Name, kind: result.Waived, text: w.Message, why: w.Reason})
		}
		for _, let := range j.Allowances {
			own = append(own, ground{Position: let.Position, rule: doc.Name, kind: allowed, text: let.Subject, why: let.Setting})
		}
		slices.SortStableFunc(own, func(a, b ground) int {
			return cmp.Or(slices.Index(groundKinds, a.kind)-slices.Index(groundKinds, b.kind), a.Compare(b.Position), cmp.Compare(a.text, b.text))
		})
		all = append(all, own...)
	}
	return all
}

// otherGrounds returns the findings and waivers that belong to no adapter.
func (v *view) otherGrounds() []ground {
	nobody := result.Adapter{Judgements: make(map[string]result.Judgement)}
	for rule, waivers := range v.Waivers {
		nobody.Judgements[rule] = result.Judgement{Waivers: waivers}
	}
	return v.grounds(nobody)
}

// A trait is something that the report tells of an adapter besides its verdicts.
type trait struct {
	label  string
	values []string
}

// traits returns those that a has.
func (v *view) traits(a result.Adapter) []trait {
	all := []trait{
		{"handle", a.Handles},
		{"artifact", []string{a.Artifact}},
		{"resolvers", a.Resolvers},
		{"outside inputs", v.inputs(a)},
		{"capabilities", a.Capabilities},
	}
	return slices.DeleteFunc(all, func(t trait) bool { return cmp.Or(t.values...) == "" })
}

// maxSetters is how many of the places that set an input a report shows. The JSON has all.
const maxSetters = 3

// inputs spells the outside inputs of a, each with the places that set it.
func (v *view) inputs(a result.Adapter) (all []string) {
	for _, input := range a.Inputs {
		places, more := first(slices.Compact(each(input.SetAt, v.place)), maxSetters)
		if more > 0 {
			places = append(places, fmt.Sprintf("%d more", more))
		}
		if len(places) > 0 {
			input.Name += " (set at " + strings.Join(places, ", ") + ")"
		}
		all = append(all, input.Name)
	}
	return all
}

// verdict returns what rule says of a.
func verdict(a result.Adapter, rule string) result.Verdict {
	return cmp.Or(a.Judgements[rule].Verdict, result.NotApplicable)
}

// partialNote explains the mark that [cell] adds.
const partialNote = "* some code was not followed, so there may be more to find"

// partial reports whether the verdict alone would hide that a trail ended.
func partial(j result.Judgement) bool {
	return j.Verdict != result.Unproven && len(j.Gaps) > 0
}

// cell returns the verdict as a table shows it.
func cell(a result.Adapter, rule string) string {
	if partial(a.Judgements[rule]) {
		return string(verdict(a, rule)) + "*"
	}
	return string(verdict(a, rule))
}

// anyPartial reports whether a table needs the [partialNote].
func (v *view) anyPartial() bool {
	return slices.ContainsFunc(v.Adapters, func(a result.Adapter) bool {
		return slices.ContainsFunc(v.rules, func(rule string) bool { return partial(a.Judgements[rule]) })
	})
}

// A findingID tells the findings of one run apart.
type findingID struct {
	result.Position
	analyzer, message string
}

func idOf(f result.Finding) findingID { return findingID{f.Position, f.Analyzer, f.Message} }

// fingerprints identifies each of the sorted findings in a way that survives the
// moving of code. Findings that are otherwise alike are numbered in source order.
func fingerprints(findings []result.Finding) []string {
	seen := make(map[string]int)
	return each(findings, func(f result.Finding) string {
		key := fmt.Sprintf("%q %q %q", f.Analyzer, cmp.Or(f.Adapters...), f.Subject)
		seen[key]++
		sum := sha256.Sum256([]byte(key))
		return fmt.Sprintf("%x:%d", sum[:8], seen[key])
	})
}
