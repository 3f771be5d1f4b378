package converters

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

var (
	count = flag.Int("programs", perPackage, "how many bridges to generate")
	first = flag.Int("seed", 1, "the seed of the first bridge; the others follow on")
	shown = flag.Int("show", 1, "how many bridges to print for each kind of disagreement, shortest first")
	gaps  = flag.Bool("unproven", false, "also print the kinds of bridge that are unproven")
)

var rules = []string{"constraints", "degradation", "nomutate", "hostfit"}

// leftByLosses lists the invalid schemas that are what remains when a keyword or an argument is lost.
var leftByLosses = []string{"a $ref that points to nothing", "a required name with no property", "an array without items", "on what is no", `the type ""`}

// concerned returns the rules of which one must not pass, given the probe's finding.
func concerned(f result.Finding) []string {
	switch {
	case f.Analyzer == "constraints":
		return []string{"constraints", "degradation"}
	case slices.ContainsFunc(leftByLosses, func(what string) bool { return strings.Contains(f.Subject, what) }):
		return []string{"constraints", "hostfit"}
	}
	return []string{f.Analyzer}
}

// disagreements says what is wrong with the answers, in words that are the same for all
// the bridges that have the same thing wrong.
func (a *answers) disagreements() (all []string) {
	switch {
	case len(a.verdicts) == 0:
		return []string{"not recognised as a bridge"}
	case a.skipped != "":
		return []string{"the probe skips it"}
	case len(a.faults) > 0 && !a.suspect:
		all = append(all, "the probe faults a bridge that was written to be right")
	}
	for _, f := range a.faults {
		if rules := concerned(f); !slices.ContainsFunc(rules, func(rule string) bool { return a.verdicts[rule] == result.Fail || a.verdicts[rule] == result.Unproven }) {
			cause, _, _ := strings.Cut(strings.TrimPrefix(f.Subject, result.ProbePrefix), " given ")
			if strings.HasPrefix(cause, "panics") {
				cause = "panics"
			}
			all = append(all, fmt.Sprintf("false pass of %s: the probe says it %s", rules[0], cause))
		}
	}
	if len(a.faults) == 0 {
		for _, f := range a.findings {
			// No run shows a write of the value that is there already, as in schema["type"] = "object".
			if f.Analyzer != "nomutate" || !slices.Contains(a.features, "copy: none") {
				all = append(all, "false alarm of "+f.Analyzer)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (a *answers) isUnproven() bool {
	return slices.Contains(slices.Collect(maps.Values(a.verdicts)), result.Unproven)
}

func TestVerdictsMatchProbe(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs generated bridges")
	}
	t.Setenv("GOWORK", "off")
	// Optimising takes longer than running does.
	t.Setenv("GOFLAGS", "'-gcflags=example.com/gen/bridges/...=-N -l'")
	var programs []*program
	for i := range *count {
		programs = append(programs, generate(*first+i))
	}
	all := examine(t, programs)

	wrong := map[string][]*answers{}
	var unproven []*answers
	faulted, disagreeing := 0, 0
	for _, a := range all {
		for i, what := range a.disagreements() {
			if wrong[what] = append(wrong[what], a); i == 0 {
				disagreeing++
			}
		}
		if a.isUnproven() {
			unproven = append(unproven, a)
		}
		if len(a.faults) > 0 {
			faulted++
		}
	}
	t.Logf("%d bridges: the probe faults %d; %d disagree; %d (%.1f%%) have an unproven verdict\n%s",
		len(all), faulted, disagreeing, len(unproven), 100*float64(len(unproven))/float64(len(all)), table(all))
	for _, what := range slices.Sorted(maps.Keys(wrong)) {
		var seeds []int
		for _, a := range wrong[what] {
			seeds = append(seeds, a.seed)
		}
		t.Errorf("%s, for the seeds %d\n%s", what, seeds, kinds(wrong[what], all))
	}
	if *gaps {
		t.Logf("unproven (%d)\n%s", len(unproven), kinds(unproven, all))
	}
	const enoughForShares = 40
	if len(all) >= enoughForShares && len(unproven) > len(all)/4 {
		t.Error("over a quarter of the bridges are unproven; -unproven shows them")
	}
	// A probe that saw nothing, or a generator of one kind of bridge, would agree too.
	if len(all) >= enoughForShares && (faulted < len(all)/5 || faulted > len(all)*4/5) {
		t.Error("the probe faults under a fifth of the bridges, or over four fifths")
	}
}

// table counts each rule's verdicts, by whether the probe found a fault that concerns it.
func table(all []*answers) string {
	text := fmt.Sprintf("%-12s %28s %28s\n", "", "faulted: fail/unproven/pass", "others: fail/unproven/pass")
	for _, rule := range rules {
		counts := map[bool]map[result.Verdict]int{true: {}, false: {}}
		for _, a := range all {
			counts[slices.ContainsFunc(a.faults, func(f result.Finding) bool { return slices.Contains(concerned(f), rule) })][a.verdicts[rule]]++
		}
		cell := func(n map[result.Verdict]int) string {
			return fmt.Sprintf("%d/%d/%d", n[result.Fail], n[result.Unproven], n[result.Pass])
		}
		text += fmt.Sprintf("%-12s %28s %28s\n", rule, cell(counts[true]), cell(counts[false]))
	}
	return text
}

// kinds groups some of the bridges by the features that best tell them from the rest,
// and shows the shortest of each group.
func kinds(some, all []*answers) (text string) {
	tally := func(list []*answers) map[string]int {
		n := map[string]int{}
		for _, a := range list {
			for _, feature := range a.features {
				n[feature]++
			}
		}
		return n
	}
	overall := tally(all)
	some = slices.SortedStableFunc(slices.Values(some), func(a, b *answers) int { return len(a.text) - len(b.text) })
	for len(some) > 0 {
		here := tally(some)
		// This is the F-measure: the feature should cover many of these, and few others.
		score := func(feature string) float64 { return float64(here[feature]) / float64(overall[feature]+len(some)/4) }
		best := slices.MaxFunc(slices.Sorted(maps.Keys(here)), func(a, b string) int { return cmp.Compare(score(a), score(b)) })
		text += fmt.Sprintf("== %d of the %d with %q\n", here[best], overall[best], best)
		printed := 0
		some = slices.DeleteFunc(some, func(a *answers) bool {
			has := slices.Contains(a.features, best)
			if has && printed < *shown {
				text, printed = text+a.String()+"\n", printed+1
			}
			return has
		})
	}
	return text
}
