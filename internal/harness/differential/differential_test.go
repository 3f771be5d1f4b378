package differential

import (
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
)

// batchSize bounds the packages that the compiler is given.
const batchSize = 1000

var rules = []string{"nomutate", "slugmeta"}

// An outcome is a cell of the table of behaviour against verdict.
type outcome struct {
	rule    string
	broken  bool
	verdict result.Verdict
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
	cases := map[outcome][]string{}
	for batch := range slices.Chunk(programs, batchSize) {
		broken, judged := execute(t, batch), lint(t, batch)
		for _, p := range batch {
			for _, rule := range rules {
				j, ok := judged[p.name()][rule]
				if !ok {
					t.Fatalf("%s has no verdict on:\n%s", rule, p)
				}
				options, isBroken := broken[p.name()][rule]
				o := outcome{rule, isBroken, j.verdict}
				cases[o] = append(cases[o], fmt.Sprintf("-seed=%d -adapters=1: %s%s\n%s", p.seed, options, j.grounds, p))
			}
		}
	}
	for _, rule := range rules {
		n := func(broken bool, v result.Verdict) int { return len(cases[outcome{rule, broken, v}]) }
		unproven := n(false, result.Unproven) + n(true, result.Unproven)
		t.Logf("%s: %d rightly pass, %d rightly fail, %d wrongly pass, %d wrongly fail, %d unproven (%.1f%%)", rule,
			n(false, result.Pass), n(true, result.Fail), n(true, result.Pass), n(false, result.Fail), unproven, 100*float64(unproven)/float64(*count))
		report(t, rule+" passes adapters that break it", cases[outcome{rule, true, result.Pass}])
		report(t, rule+" fails adapters that are clean on every path", cases[outcome{rule, false, result.Fail}])
		// An engine that gave up, or a generator of one kind of adapter, would agree too.
		if *count >= 100 && min(n(false, result.Pass), n(true, result.Fail)) < *count/10 {
			t.Errorf("%s: under a tenth of the adapters rightly pass, or rightly fail", rule)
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
			j := judgement{verdict: a.Judgements[rule].Verdict}
			for _, f := range run.Findings {
				if f.Analyzer == rule && slices.Contains(f.Adapters, a.Name) {
					j.grounds = f.Message
				}
			}
			for _, gap := range a.Judgements[rule].Gaps {
				if strings.Contains(gap.Reason, "adaptlint failed") {
					t.Errorf("%s: %s", a.Name, gap.Reason)
				}
			}
			byRule[rule] = j
		}
		judged[strings.TrimPrefix(path.Ext(a.Name), ".")] = byRule
	}
	return judged
}

var scaffolding = regexp.MustCompile(`/\*.*?\*/ |(?m)^_ = \w+\n`)

// String returns the source without what only the test and the compiler need.
func (p *program) String() string {
	text := scaffolding.ReplaceAllString(p.lib+p.local, "")
	if formatted, err := format.Source([]byte(text)); err == nil {
		text = string(formatted)
	}
	return strings.TrimSpace(text) + "\n"
}
