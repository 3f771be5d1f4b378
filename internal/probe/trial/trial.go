// Package trial puts one converter through the samples, and says what is wrong with it.
//
// It decides what to ask and what the answers mean. Package invoke makes the calls, in
// another process for the probe and in the same one for the test kit, and package
// fidelity compares the JSON. So the probe and the kit give the same results.
package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Converter is what a trial needs to know of one.
type Converter struct {
	// Call makes one call, and returns what the converter printed during it.
	Call   func(invoke.Request) (reply invoke.Reply, printed string)
	Routes int // how many it has

	Package, Module string // import paths
	// OwesAll is set if it must report even the keywords that its target has no place for.
	OwesAll bool
	// OwnsSource is set if it may change its source, which it has fetched or decoded itself.
	OwnsSource bool
	// SendsSchema is set if its code has a way for the schema to get into the tool.
	SendsSchema bool
}

// Options are the same for all the converters of a run.
type Options struct {
	// Host is the one to judge for where none is evident. It may be nil.
	Host *hosts.Host
	// Tools are the user's own.
	Tools []fidelity.Sample
	// Scripts asks for each finding's call as Go code.
	Scripts bool
	Cache   *fidelity.Cache
}

// A Report is what a trial showed.
type Report struct {
	// Skipped says why the converter could not be tried. All else is then empty.
	Skipped  string
	Host     string // empty if it is unknown
	Results  []Result
	Findings []*Finding
}

// A Result is what became of one sample in one form.
type Result struct {
	Sample  string
	Group   fidelity.Group
	Outcome fidelity.Outcome
	Why     string // what was lost or refused
	// Inherited is set if all that is wrong with it is wrong with the plain sample too.
	Inherited bool
}

// Run tries the converter.
func Run(c Converter, opts Options) Report {
	t := &trial{Converter: c, Options: opts}
	reference, reason := t.calibrate()
	if reason != "" {
		return Report{Skipped: reason}
	}

	t.reference = reference
	var first *bench // that works, whose form is the most like what a user's tools come in
	for form := range reference.plain.Forms {
		b := reference
		if form != reference.form {
			b = t.newBench(reference.setup, form)
		}
		t.record(b, b.judgePlain())
		if !b.works() {
			continue
		}
		first = cmp.Or(first, b)
		if b.plainLoss() == lostSchema {
			continue // every sample would only show that again
		}
		for _, sample := range fidelity.Samples() {
			t.record(b, b.try(sample))
		}
		t.record(b, b.tryRepeatedly(fidelity.Orderly()))
		if b.plain.Many {
			t.record(b, b.tryRepeatedly(fidelity.Several()...))
		}
	}
	for _, sample := range opts.Tools {
		t.record(first, first.try(sample))
	}
	return Report{Host: first.host().Name, Results: t.results, Findings: t.findings()}
}

type trial struct {
	Converter
	Options

	// reference is the bench that calibration found.
	reference *bench
	// serial, unless it is 0, is the number for the next call to add to its tools' names.
	serial  int
	results []Result
	runs    []*run
}

// calibrate finds a way to call the converter, by trying the plain sample. It returns the
// first bench on which that comes out whole or, failing that, the one that loses least.
func (t *trial) calibrate() (best *bench, reason string) {
	least := noTool
	for fill := invoke.FillSinks; fill <= invoke.FillValues; fill++ {
		for route := range t.Routes {
			b := t.bestForm(invoke.Setup{Route: route, Fill: fill})
			if b.trustedLoss() >= lostSchema {
				if flipped := t.bestForm(invoke.Setup{Route: route, Fill: fill, Flip: true}); flipped.trustedLoss() < lostSchema {
					b = flipped
				}
			}
			if b.trustedLoss() < least {
				best, least = b, b.trustedLoss()
			}
			if least == lostNothing {
				return best, ""
			}
			reason = cmp.Or(reason, b.obstacle())
		}
	}
	if best != nil {
		return best, ""
	}
	return nil, reason
}

// bestForm returns the bench for the form in which the plain sample loses least.
func (t *trial) bestForm(setup invoke.Setup) *bench {
	best := t.newBench(setup, 0)
	for form, count := 1, len(best.plain.Forms); form < count && best.trustedLoss() > lostNothing; form++ {
		if b := t.newBench(setup, form); b.trustedLoss() < best.trustedLoss() {
			best = b
		}
	}
	return best
}

// A loss is how much of the plain sample is lost.
type loss int

const (
	lostNothing loss = iota
	lostKeywords
	lostSchema
	noTool
)

func (b *bench) plainLoss() loss {
	switch {
	case !b.works():
		return noTool
	case tooljson.Properties(b.plainSchema)[fidelity.PlainArgument] == nil && !b.holdsOnlyProperties() && len(b.plain.faults) > 0:
		return lostSchema
	case slices.ContainsFunc(b.plain.faults, func(f fidelity.Fault) bool { return f.Argument != "" }):
		return lostKeywords
	}
	return lostNothing
}

// trustedLoss is plainLoss, but takes a loss for no result if it may be the probe's own
// doing: that of an answer which it made up, of an option that it left off, or of looking in
// the wrong place.
func (b *bench) trustedLoss() loss {
	if b.plainLoss() == lostSchema && b.SendsSchema && len(b.made.InputSchema) == 0 {
		return noTool
	}
	if b.plainLoss() > lostNothing && b.works() && (b.plain.Guessed || b.isMisread()) {
		return noTool
	}
	return b.plainLoss()
}

// isMisread reports whether the plain sample's argument is in the artifact, but in some
// other member or under a key that JSON Schema does not have, as in {"document":{...}}.
func (b *bench) isMisread() bool {
	return b.made.Elsewhere || slices.ContainsFunc(tooljson.Keys(b.plainSchema), func(key string) bool {
		return fidelity.Rank(key) < 0 && strings.Contains(tooljson.Format(b.plainSchema[key]), `"`+fidelity.PlainArgument+`"`)
	})
}

// obstacle says why the plain sample shows nothing.
func (b *bench) obstacle() string {
	switch plain := b.plain; {
	case plain.Panic != nil:
		return "on a plain tool it " + describePanic(plain.Panic)
	case plain.Trouble != "":
		return plain.Trouble
	case b.works() && b.isMisread():
		return "its tool has the schema in a place that the probe does not know"
	case b.works():
		return "its tool depends on values that the probe must make up"
	case plain.Failed:
		return "on a plain tool it returns the error " + oneLine(plain.Error)
	case len(plain.Given) > 0 && !hasPlainArgument(plain.Given[0]):
		return "its source cannot hold a plain tool"
	}
	return "on a plain tool, no tool comes out where the probe can see it"
}

func describePanic(p *invoke.Panic) string {
	text := cmp.Or(p.Verb, "panics")
	if p.Where != "" {
		text += " at " + p.Where
	}
	if p.Message != "" {
		text += ": " + oneLine(p.Message)
	}
	return text
}

// oneLine returns the start of a message from the converter.
func oneLine(message string) string {
	const limit = 160
	text := []rune(strings.Join(strings.Fields(message), " "))
	if len(text) > limit {
		return string(text[:limit]) + "…"
	}
	return string(text)
}

// record adds the result of a run. A run is nil if the source could not hold the sample.
func (t *trial) record(b *bench, r *run) {
	if r == nil {
		return
	}
	sample := r.samples[0]
	result := Result{Sample: b.label(sample), Group: sample.Group, Outcome: fidelity.Kept}
	// A fault that every sample has would hide what is particular to this one.
	faults := slices.DeleteFunc(slices.Clone(r.faults), b.isFaultOfPlain)
	result.Inherited = len(faults) == 0 && r != b.plain
	if len(faults) == 0 || sample.Group == fidelity.Own {
		faults = r.faults
	}
	if len(faults) > 0 {
		result.Outcome = slices.MaxFunc(faults, func(a, b fidelity.Fault) int { return a.Outcome.Severity() - b.Outcome.Severity() }).Outcome
		var causes []string
		for _, f := range faults {
			if f.Outcome == result.Outcome {
				causes = appendNew(causes, f.What)
			}
		}
		result.Why = strings.Join(causes, ", ")
	}
	t.results, t.runs = append(t.results, result), append(t.runs, r)
}

// label returns the name under which a sample's result is listed.
func (b *bench) label(sample fidelity.Sample) string {
	if sample.Group == fidelity.Own {
		return sample.Name
	}
	return fmt.Sprintf("%s, as %s", sample.Name, b.formName)
}
