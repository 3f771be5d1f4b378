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
	rules     []string           // the analyzers that gave verdicts
	byAdapter map[string][]homed // under "" are those of no listed adapter
	shortUses map[string]int     // how many adapters have each short name
	sources   sources
	// whole, if not nil, has all the findings, of which this view has a selection.
	whole *view
}

func newView(run *result.Run) *view {
	v := &view{Run: *run, byAdapter: make(map[string][]homed), shortUses: make(map[string]int), sources: make(sources)}
	v.Findings = sortedFindings(run.Findings)
	v.Adapters = slices.SortedFunc(slices.Values(run.Adapters), func(a, b result.Adapter) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
	v.NearMisses = sortedMisses(run.NearMisses)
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
		v.shortUses[shortName(a.Name)]++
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
			v.byAdapter[name] = append(v.byAdapter[name], homed{f, home})
		}
	}
	return v
}

// only returns a view of some of v's findings.
func (v *view) only(findings []result.Finding) *view {
	part := *v
	part.Findings, part.whole = sortedFindings(findings), v
	return &part
}

func sortedFindings(findings []result.Finding) []result.Finding {
	return slices.SortedFunc(slices.Values(findings), func(a, b result.Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Analyzer, b.Analyzer), cmp.Compare(a.Message, b.Message))
	})
}

// A homed is a finding with the adapter under which a report shows its path and
// its other adapters. To show those under each would take quadratic space.
type homed struct {
	result.Finding
	home string
}

// grounds is what one rule has to say of one adapter, beyond its verdict.
type grounds struct {
	rule       string
	findings   []homed
	gaps       []result.Gap
	waivers    []result.Waiver
	allowances []result.Allowance
}

// grounds returns those of each rule that has something to say of a.
func (v *view) grounds(a result.Adapter) []grounds {
	var all []grounds
	for _, doc := range v.Analyzers {
		j := a.Judgements[doc.Name]
		g := grounds{
			rule: doc.Name,
			findings: slices.DeleteFunc(slices.Clone(v.byAdapter[a.Name]), func(f homed) bool {
				return f.Analyzer != doc.Name
			}),
			gaps: slices.SortedFunc(slices.Values(j.Gaps), func(a, b result.Gap) int {
				return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Reason, b.Reason))
			}),
			waivers: slices.SortedFunc(slices.Values(j.Waivers), func(a, b result.Waiver) int {
				return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Message, b.Message))
			}),
			allowances: slices.SortedFunc(slices.Values(j.Allowances), func(a, b result.Allowance) int {
				return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Subject, b.Subject))
			}),
		}
		if len(g.findings)+len(g.gaps)+len(g.waivers)+len(g.allowances) > 0 {
			all = append(all, g)
		}
	}
	return all
}

// allowed labels an allowance, as a verdict labels the other grounds.
const allowed = "allowed"

func allowanceText(a result.Allowance) string { return a.Subject + ", by the setting " + a.Setting }

// otherGrounds returns the findings and waivers that belong to no adapter.
func (v *view) otherGrounds() []grounds {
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
		var places []string
		for _, pos := range input.SetAt {
			places = append(places, v.place(pos))
		}
		places, more := first(slices.Compact(places), maxSetters)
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
const partialNote = "* a trail also ended early, so there may be more to find"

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

// fingerprints identifies each of v.Findings in a way that survives the moving
// of code. Findings that are otherwise alike are numbered in source order.
func (v *view) fingerprints() []string {
	if v.whole != nil {
		return v.fingerprintsIn(v.whole)
	}
	prints := make([]string, len(v.Findings))
	seen := make(map[string]int)
	for i, f := range v.Findings {
		key := fmt.Sprintf("%q %q %q", f.Analyzer, cmp.Or(f.Adapters...), f.Subject)
		seen[key]++
		sum := sha256.Sum256([]byte(key))
		prints[i] = fmt.Sprintf("%x:%d", sum[:8], seen[key])
	}
	return prints
}

// fingerprintsIn returns those that v.Findings have among the findings of whole.
func (v *view) fingerprintsIn(whole *view) []string {
	byID := make(map[findingID]string)
	for i, fingerprint := range whole.fingerprints() {
		byID[idOf(whole.Findings[i])] = fingerprint
	}
	prints := make([]string, len(v.Findings))
	for i, f := range v.Findings {
		prints[i] = byID[idOf(f)]
	}
	return prints
}
