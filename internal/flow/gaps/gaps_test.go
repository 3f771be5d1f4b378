package gaps_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
)

func TestList(t *testing.T) {
	var l gaps.List
	l.Add(gaps.Gap{Reason: "nothing is unknown"})
	l.Add(gaps.Gap{Reason: "a call", Aspects: gaps.OfEffects | gaps.OfData})
	l.Add(gaps.Gap{Reason: "a call", Aspects: gaps.OfEffects | gaps.OfData})
	if l.Incomplete {
		t.Error("a call that is not followed has cut the trace short")
	}
	l.CutShort(gaps.Gap{Reason: "the budget"})

	var got []string
	for _, gap := range l.Close(func(gaps.Gap) gaps.Aspect { return gaps.OfData }) {
		got = append(got, gap.Reason+": "+gap.Aspects.String())
	}
	if want := []string{"a call: effects", "the budget: effects, memory, data, result"}; !slices.Equal(got, want) || !l.Incomplete {
		t.Errorf("got %q, want %q; incomplete: %t", got, want, l.Incomplete)
	}
}
