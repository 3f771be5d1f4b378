package degradation

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("degradation", doc, func(p *rule.Pass) { p.Judge(true, check) })

func check(j *rule.Judge) {
	j.DoubtGaps(flow.OfSchema)
	if j.Trace.Incomplete {
		return
	}
	for _, sw := range j.Trace.Switches {
		checkSwitch(j, sw)
	}
	for _, loss := range j.Trace.Losses {
		if j.IsBridge() || !loss.Path.Last().Func.FirstParty {
			continue
		}
		var unset []string
		for _, field := range loss.Fields {
			if !loss.Set[field] && slices.Contains([]string{"Field", "Reason", "Handle"}, field) {
				unset = append(unset, field)
			}
		}
		switch {
		case loss.Dropped != nil:
			j.Fail(rule.Fault{Path: loss.Dropped, About: "dropped", What: "throws a Degradation away", Remedy: "return it, or hand it to a resolver or a log"})
		case len(unset) > 0 && loss.Out && !loss.Rebuilt:
			j.Fail(rule.Fault{
				Path: loss.Path, About: "no " + strings.Join(unset, ", "), What: "records a Degradation without " + rule.List(unset, 3),
				Remedy: "set Field, Reason and Handle, so that the host can tell what was lost, why and from which handle",
			})
		}
	}
}

func checkSwitch(j *rule.Judge, sw *flow.Switch) {
	if !sw.Decides || sw.Carried || !sw.Path.Last().Func.FirstParty {
		return
	}
	if j.IsBridge() && !concernsBridge(j, sw) || !j.IsBridge() && sw.Phase != flow.Construction {
		return
	}
	subject := sw.Subjects[0].String()
	for _, excuse := range sw.Unanswered {
		switch {
		case excuse&flow.NoSink != 0 && (sw.Recorded || j.IsBridge() && logs(sw)):
		case j.IsBridge() && excuse&(flow.Logged|flow.Handled) != 0:
		case excuse&flow.Unfollowed != 0, excuse&flow.Handled != 0 && sw.Recorded:
			j.Doubt(sw.Path, "the default of the switch on "+subject+" leads to code that was not followed")
		default:
			j.Fail(rule.Fault{Path: sw.Path, About: subject, What: describe(sw, subject), Remedy: remedy(j)})
		}
	}
}

func logs(sw *flow.Switch) bool {
	return slices.ContainsFunc(sw.Unanswered, func(e flow.Excuse) bool { return e&flow.Logged != 0 })
}

// concernsBridge leaves out the switches that a bridge does not answer for:
// those on other tools, those that list every constant, and those that only
// sort out the Go type of one keyword's value, such as a number.
func concernsBridge(j *rule.Judge, sw *flow.Switch) bool {
	if sw.Enumerated && len(sw.Missing) == 0 {
		return false
	}
	return slices.ContainsFunc(sw.Subjects, func(o *flow.Origin) bool {
		if !slices.ContainsFunc(j.Trace.Built, func(b flow.Built) bool { return b.Source == o.Handle() }) {
			return false
		}
		return !sw.OnType || o == o.Constraint() || standard.Keyword(o.Name) == "type" ||
			o.Step == flow.Element && standard.Keyword(o.Parent.Name) == "properties"
	})
}

func describe(sw *flow.Switch, subject string) string {
	switch {
	case len(sw.Missing) > 0 && len(sw.Missing) <= 4:
		return "silently loses " + subject + " when it is " + strings.Replace(rule.List(sw.Missing, 4), " and ", " or ", 1)
	case sw.OnType:
		return "silently loses " + subject + " when its Go type has no case"
	case sw.Subjects[0].Step == flow.AnyKey:
		return "silently loses the keywords of " + sw.Subjects[0].Parent.String() + " that have no case"
	}
	return "silently loses " + subject + " when its value has no case"
}

func remedy(j *rule.Judge) string {
	if j.IsBridge() {
		return "in a default, pass the value on, return an error or log what is dropped"
	}
	return "in the default, record a Degradation that gets out, or return an error"
}
