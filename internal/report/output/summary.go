package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// noAdapters is there so that silence does not look like approval.
const noAdapters = `No adapter or bridge was found, so no function was held to the rules.
A bridge puts a tool (a name, a description and a schema) into another type.
An adapter takes a handle (a type named ...Handle with a Slug or ID), returns
an artifact, and either takes a ...Resolvers type or has a name like ToMCPTool.
Mark any other function with //adaptlint:adapter.`

// ClosingLine sums up run. A further line counts what was left unchecked, and if
// run has neither an adapter nor a bridge, others say how they are recognised. There is no final newline.
func ClosingLine(run *result.Run) string {
	line := "adaptlint: " + totals(run)
	var left counts
	left.add(len(run.Unchecked.Failed), "package that does not load", "packages that do not load")
	left.add(len(run.NearMisses), "near miss", "near misses")
	left.add(len(run.Unchecked.NestedModules), "nested module", "nested modules")
	left.add(len(run.Unchecked.OtherBuilds), "file of another build", "files of other builds")
	left.add(len(run.Unchecked.Skipped), "imported package that ./... skips", "imported packages that ./... skips")
	if len(left) > 0 {
		line += "\nadaptlint: not checked: " + strings.Join(left, ", ") + "; adaptlint report lists them"
	}
	if len(run.Adapters) == 0 {
		line += "\n" + noAdapters
	}
	return line
}

// counts lists numbers with their nouns, and leaves out those that are 0.
type counts []string

func (c *counts) add(n int, one, many string) {
	if n > 0 {
		*c = append(*c, Count(n, one, many))
	}
}

func totals(run *result.Run) string {
	unproven := 0
	for _, a := range run.Adapters {
		for _, j := range a.Judgements {
			if j.Verdict == result.Unproven {
				unproven++
			}
		}
	}
	return fmt.Sprintf("%s, %s, %s: %s, %d unproven%s",
		plural(run.Packages, "package"),
		plural(run.Count(result.KindAdapter), "adapter"),
		plural(run.Count(result.KindBridge), "bridge"),
		plural(len(run.Findings), "finding"),
		unproven, waivedCount(run))
}

// waivedCount ends a line of totals. It is empty if nothing was waived.
func waivedCount(run *result.Run) string {
	waived := 0
	for _, a := range run.Adapters {
		for _, j := range a.Judgements {
			waived += len(j.Waivers)
		}
	}
	for _, waivers := range run.Waivers {
		waived += len(waivers)
	}
	if waived == 0 {
		return ""
	}
	return fmt.Sprintf(", %d waived", waived)
}

// Count returns n with the noun in the right number.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func plural(n int, noun string) string { return Count(n, noun, noun+"s") }

// verdictOrder is the order of the columns in a tally.
var verdictOrder = []result.Verdict{result.Pass, result.Fail, result.Unproven, result.Waived, result.NotApplicable}

// tally groups the adapters by what rule says of them.
func (v *view) tally(rule string) map[result.Verdict][]result.Adapter {
	groups := make(map[result.Verdict][]result.Adapter)
	for _, a := range v.Adapters {
		groups[verdict(a, rule)] = append(groups[verdict(a, rule)], a)
	}
	return groups
}

// checkedCredentials reports whether there is a [view.credentialSummary].
func (v *view) checkedCredentials() bool {
	return slices.Contains(v.rules, credentialRule) && v.Count(result.KindAdapter) > 0
}

// A verdictGroup names the adapters that share a verdict.
type verdictGroup struct {
	verdict result.Verdict
	names   []string
}

// credentialSummary answers the reviewer's first question: which adapters are
// not known to keep away from credentials.
func (v *view) credentialSummary() (sentence string, groups []verdictGroup) {
	tally := v.tally(credentialRule)
	for _, kind := range []result.Verdict{result.Fail, result.Unproven, result.Waived} {
		if names := each(tally[kind], func(a result.Adapter) string { return v.name(a.Name) }); len(names) > 0 {
			groups = append(groups, verdictGroup{kind, names})
		}
	}
	judged := plural(len(v.Adapters)-len(tally[result.NotApplicable]), "adapter")
	return fmt.Sprintf("%s passes %d of %s.", credentialRule, len(tally[result.Pass]), judged), groups
}
