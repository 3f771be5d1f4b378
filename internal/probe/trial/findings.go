package trial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Finding is the faults that have one cause, with the first sample that showed one.
type Finding struct {
	Analyzer string
	// Cause names the finding, the same from run to run. Subjects lists what it covers,
	// such as each keyword that is lost.
	Cause    string
	Subjects []string
	// Message is what follows the converter's name.
	Message string
	Witness Witness

	// Fault is what the witness shows, and Script makes its call if that was asked for.
	Fault  fidelity.Fault
	Script *invoke.Script
	// Panic says how the call ended, if it did not return.
	Panic *invoke.Panic

	run    *run
	cause  string
	forms  string   // in which alone it shows, if not in all
	places []string // that could hold what is lost
	tools  []string // the user's that show it
}

// IsWithin reports whether the other finding has the same cause, and covers all that f does.
func (f *Finding) IsWithin(other *Finding) bool {
	return f.Cause == other.Cause && !slices.ContainsFunc(f.Subjects, func(s string) bool { return !slices.Contains(other.Subjects, s) })
}

// analyzers gives the analyzer that answers for each outcome that is a finding.
var analyzers = map[fidelity.Outcome]string{
	fidelity.Lost: "constraints", fidelity.Refused: "constraints",
	fidelity.Invalid: "hostfit", fidelity.PassedOn: "hostfit", fidelity.Panic: "hostfit", fidelity.Unstable: "hostfit",
	fidelity.Changed: "nomutate",
}

// isWrong reports whether the outcome makes a finding. To refuse a tool, or to pass on
// one that the host refuses, is wrong only if the user has such a tool.
func isWrong(outcome fidelity.Outcome, group fidelity.Group) bool {
	return analyzers[outcome] != "" && (group == fidelity.Own || outcome != fidelity.Refused && outcome != fidelity.PassedOn)
}

// IsWrong reports whether the result makes a finding.
func (r Result) IsWrong() bool { return isWrong(r.Outcome, r.Group) }

// Parts of causes.
const (
	losesKeywords  = "loses keywords "
	makesMalformed = "makes a malformed keyword"
	atRoot         = "at the root"
	inArgument     = "in an argument"
	inOutput       = "in the output schema"
)

// causeOf names what the faults of one finding have in common. Keywords that are lost at
// one level mostly have one cause, the code that copies that level.
func causeOf(r *run, f fidelity.Fault) string {
	level := atRoot
	if len(f.Path) > 0 {
		level = inArgument
	}
	switch {
	case f.Outcome == fidelity.Panic:
		return cmp.Or(r.Panic.Verb, "panics") + " " + cmp.Or(r.Panic.Where, r.Panic.Message)
	case f.Outcome == fidelity.Refused:
		return "refuses tools"
	case f.Outcome == fidelity.Unstable && len(r.samples) > 1:
		return "unstable list"
	case f.Outcome == fidelity.Unstable:
		return "unstable schema"
	case f.Outcome == fidelity.Changed:
		return "changes the source"
	case f.Outcome == fidelity.PassedOn:
		return "passes on " + f.What
	case f.Outcome == fidelity.Invalid && f.Host.IsStrict() && f.Source != "":
		return "makes " + strings.TrimSuffix(f.What, " "+level) + " " + level // some rules name the level themselves
	case f.Outcome == fidelity.Invalid && f.What == fidelity.Malformed+f.Keyword:
		return makesMalformed
	case f.Outcome == fidelity.Invalid:
		return "makes " + f.What
	case f.Member == fidelity.MemberOutput && f.Keyword != "":
		return losesKeywords + inOutput
	case f.Property != "":
		return "loses arguments"
	case f.Keyword == "", f.What == fidelity.TypeList && !f.Narrowed:
		return "loses " + f.What
	case f.Narrowed:
		return "narrows " + level
	}
	return losesKeywords + level
}

// A sighting is one fault of one run.
type sighting struct {
	*run
	fidelity.Fault
	cause string
}

func (s sighting) isLike(other sighting) bool { return s.cause == other.cause && s.What == other.What }

// findings groups the faults of all the runs by their causes.
func (t *trial) findings() (findings []*Finding) {
	var all []sighting
	for _, r := range t.runs {
		for _, f := range r.faults {
			if isWrong(f.Outcome, r.samples[0].Group) {
				all = append(all, sighting{r, f, causeOf(r, f)})
			}
		}
	}
	formsOf := map[[2]string]string{} // by cause and what is at fault
	for _, s := range all {
		key := [2]string{s.cause, s.What}
		if _, known := formsOf[key]; !known {
			formsOf[key] = t.onlyIn(s, all)
		}
		i := slices.IndexFunc(findings, func(f *Finding) bool { return f.cause == s.cause && f.forms == formsOf[key] })
		if i < 0 {
			i = len(findings)
			findings = append(findings, &Finding{Analyzer: analyzers[s.Outcome], Fault: s.Fault, run: s.run, cause: s.cause, forms: formsOf[key]})
		}
		findings[i].add(s)
	}
	findings = slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return slices.ContainsFunc(findings, f.isEchoOf) })
	for _, f := range findings {
		slices.SortStableFunc(f.Subjects, func(a, b string) int { return fidelity.Rank(a) - fidelity.Rank(b) })
		f.shrink()
		f.Cause, f.Message, f.Witness, f.Panic = f.cause, f.message(), f.witness(), f.run.Panic
		if f.forms != "" {
			f.Cause += " given " + f.forms
		}
		if t.Scripts {
			f.Script = f.script()
		}
	}
	return findings
}

// isEchoOf reports whether f only says of the root, or of the output schema, what the other
// says of arguments. One recursive function then loses both, and the arguments matter more.
func (f *Finding) isEchoOf(other *Finding) bool {
	standsApart := func(keyword string) bool { return keyword == "required" || !slices.Contains(other.Subjects, keyword) }
	return (f.cause == losesKeywords+atRoot || f.cause == losesKeywords+inOutput) && other.cause == losesKeywords+inArgument && f.forms == other.forms &&
		len(f.tools) == 0 && !slices.ContainsFunc(f.Subjects, standsApart)
}

// onlyIn names the Go forms in which a fault shows, if the same sample is free of it in
// another. That is a cause of its own, such as a type assertion.
func (t *trial) onlyIn(first sighting, all []sighting) string {
	var forms []string
	for _, s := range all {
		if s.isLike(first) {
			forms = appendNew(forms, s.bench.formName)
		}
	}
	isSpared := func(r *run) bool {
		return r.samples[0].Name == first.samples[0].Name && !slices.Contains(forms, r.bench.formName) && r.madeFrom(0) >= 0
	}
	if !slices.ContainsFunc(t.runs, isSpared) {
		return ""
	}
	return strings.Join(forms, " or ")
}

func (f *Finding) add(s sighting) {
	sample := s.samples[0]
	// The witness of a loss is the smallest sample for the keyword that tools use most.
	if s.Outcome == fidelity.Lost && sample.Group != fidelity.Own && s.Keyword != "" {
		if cmp.Or(fidelity.Rank(s.Keyword)-fidelity.Rank(f.Fault.Keyword), len(sample.InputSchema)-len(f.run.samples[0].InputSchema)) < 0 {
			f.Fault, f.run = s.Fault, s.run
		}
	}
	f.places = appendNew(f.places, s.Place)
	switch s.Outcome {
	case fidelity.Lost:
		f.Subjects = appendNew(f.Subjects, s.What)
	case fidelity.Invalid, fidelity.PassedOn:
		f.Subjects = appendNew(f.Subjects, cmp.Or(s.Keyword, s.Member, "the tool"))
	}
	if sample.Group == fidelity.Own {
		f.tools = append(f.tools, sample.Tool.Name)
	}
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// Hangs is the verb of the [invoke.Panic] for a call that ran out of time.
const Hangs = "hangs"

// shrink cuts a large sample down to what shows the fault.
func (f *Finding) shrink() {
	r, sample := f.run, f.run.samples[0]
	isLarge := sample.Group == fidelity.Own || len(tooljson.Properties(tooljson.At(tooljson.Decode(sample.InputSchema), nil))) > 3
	if !isLarge || r.Panic != nil && r.Panic.Verb == Hangs {
		return
	}
	r.bench.Cache.Shrink(sample, func(smaller fidelity.Sample) bool {
		again := r.bench.tryOnce([]fidelity.Sample{smaller})
		if again == nil {
			return false
		}
		i := slices.IndexFunc(again.faults, func(other fidelity.Fault) bool {
			return other.Outcome == f.Fault.Outcome && causeOf(again, other) == f.cause && (other.What == f.Fault.What || other.Outcome == fidelity.Refused)
		})
		if i >= 0 {
			f.run, f.Fault = again, again.faults[i]
		}
		return i >= 0
	})
}

// script asks for the witness's call as Go code. If the witness gives no tool, the
// plain sample shows where one should have been.
func (f *Finding) script() *invoke.Script {
	rehearsal := f.run
	if rehearsal.madeFrom(0) < 0 || rehearsal.Panic != nil {
		rehearsal = f.run.bench.plain
	}
	req := rehearsal.bench.request(rehearsal.samples)
	if !rehearsal.bench.works() {
		req.Form = f.run.bench.reference.form
		rehearsal = f.run.bench.reference.plain
	}
	req.Script = &invoke.ScriptRequest{Tools: toolsOf(f.run.samples), Form: f.run.bench.form, Made: max(0, rehearsal.madeFrom(len(rehearsal.samples)-1))}
	req.Script.List = len(f.run.samples) > 1 && f.Fault.Outcome == fidelity.Unstable
	req.Script.AboutSchema = f.Fault.Member == fidelity.MemberInput || f.Fault.Member == ""
	reply, _ := f.run.bench.Call(req)
	return reply.Script
}
