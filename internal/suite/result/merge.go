package result

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
)

// MergeInputs returns the inputs sorted, with those of one name made one.
func MergeInputs(inputs []Input) (merged []Input) {
	for _, input := range slices.SortedStableFunc(slices.Values(inputs), func(a, b Input) int { return cmp.Compare(a.Name, b.Name) }) {
		if n := len(merged); n == 0 || merged[n-1].Name != input.Name {
			merged = append(merged, Input{Position: input.Position, Name: input.Name})
		}
		last := &merged[len(merged)-1]
		last.SetAt = append(last.SetAt, input.SetAt...)
		slices.SortFunc(last.SetAt, Position.Compare)
		last.SetAt = slices.Compact(last.SetAt)
	}
	return merged
}

// ApplyReferrals adds to each adapter what other packages show of it. Those about an adapter
// that the run lacks are kept, in case it is merged with another.
func (r *Run) ApplyReferrals() {
	index := map[string]*Adapter{}
	for i := range r.Adapters {
		index[r.Adapters[i].Name] = &r.Adapters[i]
	}
	r.Referrals = slices.DeleteFunc(r.Referrals, func(referral Referral) bool {
		adapter := index[referral.Adapter]
		if adapter != nil {
			adapter.Inputs = MergeInputs(slices.Concat(adapter.Inputs, referral.Inputs))
			adapter.Judgements[referral.Analyzer] = adapter.Judgements[referral.Analyzer].Worse(referral.Judgement)
		}
		return adapter != nil
	})
}

// severity orders the verdicts as a rule does that has grounds for several.
var severity = []Verdict{NotApplicable, Pass, Unproven, Waived, Fail}

// Worse returns the worse of two verdicts, with the grounds of both.
func (j Judgement) Worse(other Judgement) Judgement {
	if slices.Index(severity, other.Verdict) > slices.Index(severity, j.Verdict) {
		j.Verdict = other.Verdict
	}
	j.Gaps, _ = listset.Union(j.Gaps, other.Gaps)
	j.Waivers, _ = listset.Union(j.Waivers, other.Waivers)
	j.Allowances, _ = listset.Union(j.Allowances, other.Allowances)
	return j
}
