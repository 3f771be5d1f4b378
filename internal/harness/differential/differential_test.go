package differential

import (
	"cmp"
	"flag"
	"fmt"
	"go/format"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

var (
	count = flag.Int("adapters", 400, "how many adapters to generate")
	first = flag.Int("seed", 1, "the seed of the first adapter; the others follow on")
	shown = flag.Int("show", 5, "how many disagreements of each kind to print, shortest first")
	gaps  = flag.Bool("unproven", false, "also print the adapters that are unproven, though they call no hook")
)

// batchSize bounds the packages that the compiler is given.
const batchSize = 1000

var rules = []string{"nocreds", "nomutate", "slugmeta", "precedence", "purity"}

// An outcome is what a verdict is worth, given the behaviour.
type outcome int

const (
	rightlyPass outcome = iota
	rightlyFail
	wronglyPass
	wronglyFail
	unproven
	// An adapter that calls a hook is rightly unproven. A finding on a call that may
	// break the rule, but did not on these arguments, is neither right nor wrong.
	undecided
)

func outcomeOf(p *program, b behaviour, rule string, verdict result.Verdict) outcome {
	_, broken := b.Broken[rule]
	switch {
	case verdict == result.Unproven && !p.open:
		return unproven
	case verdict == result.Unproven:
		return undecided
	case verdict != result.Fail && broken:
		return wronglyPass
	case verdict != result.Fail:
		return rightlyPass
	case broken:
		return rightlyFail
	case b.Panicked || slices.Contains(p.mayBreak, rule):
		return undecided
	}
	return wronglyFail
}

func TestVerdictsMatchBehaviour(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs a generated program")
	}
	t.Setenv("GOWORK", "off")
	var programs []*program
	for i := range *count {
		programs = append(programs, generate(*first+i))
	}
	cases := map[string]map[outcome][]string{}
	for _, rule := range rules {
		cases[rule] = map[outcome][]string{}
	}
	for batch := range slices.Chunk(programs, batchSize) {
		behaviours, judged := execute(t, batch), lint(t, batch)
		for _, p := range batch {
			for _, rule := range rules {
				j, b := judged[p.name()][rule], behaviours[p.name()]
				if j.verdict == "" {
					t.Fatalf("%s has no verdict on:\n%s", rule, p)
				}
				o := outcomeOf(p, b, rule, j.verdict)
				cases[rule][o] = append(cases[rule][o], fmt.Sprintf("-seed=%d -adapters=1: %s%s\n%s", p.seed, b.Broken[rule], j.grounds, p))
			}
		}
	}
	for _, rule := range rules {
		c := cases[rule]
		t.Logf("%s: %d rightly pass, %d rightly fail, %d wrongly pass, %d wrongly fail, %d unproven (%.1f%%), %d undecided", rule,
			len(c[rightlyPass]), len(c[rightlyFail]), len(c[wronglyPass]), len(c[wronglyFail]),
			len(c[unproven]), 100*float64(len(c[unproven]))/float64(*count), len(c[undecided]))
		report(t, rule+" passes adapters that break it", c[wronglyPass])
		report(t, rule+" fails adapters that are clean on every path", c[wronglyFail])
		if *gaps {
			report(t, rule+" leaves adapters unproven", c[unproven])
		}
		// An engine that gave up, or a generator of one kind of adapter, would agree too.
		if *count >= 400 && (len(c[rightlyPass]) < *count/2 || len(c[rightlyFail]) < *count/50) {
			t.Errorf("%s: under half of the adapters rightly pass, or under a fiftieth rightly fail", rule)
		}
	}
}

func report(t *testing.T, what string, cases []string) {
	t.Helper()
	if len(cases) > 0 {
		slices.SortStableFunc(cases, func(a, b string) int { return strings.Count(a, "\n") - strings.Count(b, "\n") })
		t.Errorf("%s (%d):\n\n%s", what, len(cases), strings.Join(cases[:min(len(cases), *shown)], "\n"))
	}
}

type judgement struct {
	verdict result.Verdict
	grounds string
}

// lint returns the judgements by adapter and rule.
func lint(t *testing.T, programs []*program) map[string]map[string]judgement {
	t.Helper()
	run, err := driver.Check(driver.Options{Dir: writeModule(t, programs, false), Patterns: []string{"./adapt"}})
	if err != nil {
		t.Fatal(err)
	}
	judged := map[string]map[string]judgement{}
	for _, a := range run.Adapters {
		byRule := map[string]judgement{}
		for _, rule := range rules {
			byRule[rule] = judgementOf(t, run, a, rule)
		}
		judged[strings.TrimPrefix(path.Ext(a.Name), ".")] = byRule
	}
	return judged
}

func judgementOf(t *testing.T, run *result.Run, a result.Adapter, rule string) judgement {
	t.Helper()
	j := judgement{verdict: a.Judgements[rule].Verdict}
	for _, f := range run.Findings {
		if f.Analyzer == rule && slices.Contains(f.Adapters, a.Name) {
			j.grounds = f.Message
		}
	}
	for _, gap := range a.Judgements[rule].Gaps {
		j.grounds = cmp.Or(j.grounds, gap.Reason)
		if strings.Contains(gap.Reason, "adaptlint failed") {
			t.Errorf("%s: %s", a.Name, gap.Reason)
		}
	}
	return j
}

var scaffolding = regexp.MustCompile(`/\*.*?\*/ |(?m)^_ = \w+\n`)

// String returns the source without what only the test and the compiler need.
func (p *program) String() string {
	text := scaffolding.ReplaceAllString(p.lib+p.local, "")
	if formatted, err := format.Source([]byte(text)); err == nil {
		text = string(formatted)
	}
	if main := strings.TrimSpace(p.main); main != "" {
		text += "\n// In main: " + strings.Join(strings.Fields(main), " ")
	}
	return strings.TrimSpace(text) + "\n"
}
