package degradation

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("degradation", doc, func(p *rule.Pass) { p.Judge(true, check) })

func check(j *rule.Judge) {
	j.DoubtGaps(gaps.OfData)
	if j.Trace.Incomplete {
		return
	}
	for _, sw := range j.Trace.Defaults.Switches {
		checkSwitch(j, sw)
	}
	for _, loss := range j.Trace.Defaults.Losses {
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

func checkSwitch(j *rule.Judge, sw *defaults.Switch) {
	if !sw.Decides || sw.Carried || !sw.Path.Last().Func.FirstParty {
		return
	}
	isOwed := sw.Phase == site.Construction
	if j.IsBridge() {
		isOwed = concernsBridge(j, sw)
	}
	if !isOwed || takesEveryForm(j, sw) {
		return
	}
	subject := j.Spell(sw.Tags[0])
	if j.IsBridge() && sw.Untested && len(sw.Unanswered) == 0 {
		j.Doubt(sw.Path, "it is not evident that the table has each value of "+subject)
	}
	for _, excuse := range sw.Unanswered {
		switch {
		case excuse&defaults.NoSink != 0 && isToldElsewhere(j, sw):
		case j.IsBridge() && excuse&(defaults.Logged|defaults.Handled) != 0:
		case excuse&defaults.Unfollowed != 0, excuse&defaults.Handled != 0 && sw.Recorded:
			j.Doubt(sw.Path, "the default of the switch on "+subject+" leads to code that was not followed")
		default:
			j.Fail(j.Fit(nil, func(listed int) rule.Fault {
				return rule.Fault{Path: sw.Path, About: sw.Tags[0].String(), What: describe(j, sw, subject, listed), Remedy: remedy(j, sw)}
			}))
		}
	}
}

// isToldElsewhere reports whether some other path through the default reports the loss. The
// path on which if r.Warn != nil fails is then no fault.
func isToldElsewhere(j *rule.Judge, sw *defaults.Switch) bool {
	logs := func(e defaults.Excuse) bool { return e&defaults.Logged != 0 }
	return sw.Recorded || j.IsBridge() && slices.ContainsFunc(sw.Unanswered, logs)
}

// takesEveryForm reports whether the switch only tests the Go form of a keyword's value, or of a
// reply's schema, and takes all that decoded JSON can have there. A bridge owes no form of a value
// that is not known to be a keyword's.
func takesEveryForm(j *rule.Judge, sw *defaults.Switch) bool {
	return sw.TestsForm && !slices.ContainsFunc(sw.Tags, func(o *origin.Origin) bool {
		if handle.IsWhole(o) && j.Trace.Forms.IsReply(o) {
			return !j.Trace.Forms.Takes(o, standard.JSONObject)
		}
		isOwed := !j.IsBridge() || handle.IsWhole(o) || forms.Of(o) != nil
		return isOwed && !j.Trace.Forms.Takes(o, forms.Of(o)...)
	})
}

// concernsBridge reports whether a bridge owes a default for the switch. It does not if the switch
// is on another tool, or lists every constant or every type of argument.
func concernsBridge(j *rule.Judge, sw *defaults.Switch) bool {
	isConverted := func(o *origin.Origin) bool { return j.Trace.Bridges.Converts(o.Handle) }
	return !sw.CoversEveryConstant() && !standard.NamesEveryType(sw.Labels) && slices.ContainsFunc(sw.Tags, isConverted)
}

func describe(j *rule.Judge, sw *defaults.Switch, subject string, listed int) string {
	switch {
	case sw.Preset != "" && sw.OnType:
		return "silently makes the type " + sw.Preset + " when " + subject + " is missing or has another Go type"
	case sw.Preset != "":
		return "silently makes the type " + sw.Preset + " for any other value of " + subject
	case len(sw.Missing) > 0 && len(sw.Missing) <= min(listed, 4):
		return "silently loses " + subject + " when it is " + strings.Replace(rule.List(sw.Missing, 4), " and ", " or ", 1)
	case sw.Table:
		return "silently loses " + subject + " when its value is not in the table"
	case sw.OnType:
		return "silently loses " + subject + " when its Go type has no case"
	case sw.Tags[0].Step == origin.AnyKey:
		return "silently loses the keywords of " + j.Spell(sw.Tags[0].Parent) + " that have no case"
	}
	return "silently loses " + subject + " when its value has no case"
}

func remedy(j *rule.Judge, sw *defaults.Switch) string {
	where := "in the default, "
	if sw.Table || sw.Preset != "" {
		where = ""
	}
	if j.IsBridge() {
		return where + "pass the value on, return an error or log it"
	}
	return where + "record a Degradation that gets out, or return an error"
}
