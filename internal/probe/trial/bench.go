package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A bench is one way to call the converter, with what it then does for the plain
// sample. Other samples are judged against that.
type bench struct {
	*trial
	setup    invoke.Setup
	form     int
	formName string

	plain            *run
	made             *invoke.Artifact // from the plain sample; nil if none came out
	plainSchema      tooljson.Object  // of made
	room, outputRoom *fidelity.Room   // likewise
	usual            usualNotes
	// reported holds the losses of the plain sample, if the converter reports them.
	reported []fidelity.Fault
	hostOf   map[string]*hosts.Host // by an artifact's type and key
	// furnished is the same with more of the arguments filled in. It is nil until it is needed.
	furnished *bench
}

// A run is one call, and what is wrong with it.
type run struct {
	invoke.Reply
	bench   *bench
	samples []fidelity.Sample
	faults  []fidelity.Fault
	// variants holds the outputs of other calls with the same samples, if they differ.
	variants []string
}

func (t *trial) newBench(setup invoke.Setup, form int) *bench {
	b := &bench{trial: t, setup: setup, form: form, hostOf: map[string]*hosts.Host{}}
	b.plain = b.call(fidelity.Plain())
	if form < len(b.plain.Forms) {
		b.formName = b.plain.Forms[form]
	}
	if i := b.plain.madeFrom(0); i >= 0 && b.plain.Panic == nil && b.plain.Trouble == "" && hasPlainArgument(b.plain.Given[0]) {
		b.made = &b.plain.Made[i]
		b.plainSchema = tooljson.At(tooljson.Decode(b.made.InputSchema), nil)
		b.room, b.outputRoom = b.link(b.made.Rooms), b.link(b.made.OutputRooms)
		if b.serial == 0 && b.remembers() {
			t.serial = 1
			return t.newBench(setup, form)
		}
		b.usual = usualOf(b.plain, b.call(fidelity.Plain()))
		if b.judge(b.plain); b.plain.has(fidelity.Lost) && b.speaksOfPlain() {
			b.reported = b.plain.faults
			b.judge(b.plain)
		}
	}
	return b
}

// speaksOfPlain reports whether the converter says something for the plain sample that it
// does not for a tool without arguments. That is the only measure for the plain one.
func (b *bench) speaksOfPlain() bool {
	bare := fidelity.Plain()
	bare.InputSchema = json.RawMessage(`{"type":"object"}`)
	return len(b.plain.Notes) > 0 && b.plain.hasOtherKindOfNote(b.call(bare))
}

// remembers reports whether the converter keeps tools by name in a package variable, as a
// cache or a registry does. Each call then needs a name of its own.
func (b *bench) remembers() bool {
	other := fidelity.Plain()
	other.InputSchema = fidelity.Several()[0].InputSchema
	r := b.call(other)
	i := r.madeFrom(0)
	return i < 0 || bytes.Contains(r.Made[i].InputSchema, []byte(fidelity.PlainArgument))
}

func hasPlainArgument(tool invoke.Tool) bool {
	return tooljson.Properties(tooljson.At(tooljson.Decode(tool.InputSchema), nil))[fidelity.PlainArgument] != nil
}

// works reports whether the plain sample gives a tool.
func (b *bench) works() bool { return b.made != nil }

func (b *bench) isFaultOfPlain(f fidelity.Fault) bool {
	return slices.ContainsFunc(b.plain.faults, func(other fidelity.Fault) bool { return other.Outcome == f.Outcome && other.What == f.What })
}

func (b *bench) request(samples []fidelity.Sample) invoke.Request {
	req := invoke.Request{Setup: b.setup, Form: b.form, Tools: toolsOf(samples)}
	if b.works() {
		req.Known = &b.made.Type
	}
	return req
}

func toolsOf(samples []fidelity.Sample) (tools []invoke.Tool) {
	for _, sample := range samples {
		tools = append(tools, invoke.Tool(sample.Tool))
	}
	return tools
}

func (b *bench) call(samples ...fidelity.Sample) *run {
	if b.serial > 0 {
		samples = slices.Clone(samples)
		for i := range samples {
			samples[i].Tool.Name += fmt.Sprintf("_%d", b.serial)
		}
		b.serial++
	}
	req := b.request(samples)
	reply, printed := b.Call(req)
	if end := reply.Panic; end != nil && len(reply.Given) < len(samples) { // the process has ended, and its reply with it
		req.DryRun = true
		if reply, _ = b.Call(req); len(reply.Given) < len(samples) {
			reply.Trouble = cmp.Or(reply.Trouble, "its source cannot be built")
		}
		reply.Panic = end
	}
	for line := range strings.Lines(printed) {
		reply.Notes = append(reply.Notes, invoke.Note{Place: invoke.Printed, Text: line})
	}
	if reply.Failed {
		reply.Notes = append(reply.Notes, invoke.Note{Place: "error", Text: reply.Error})
	}
	return &run{Reply: reply, bench: b, samples: samples}
}

// judgePlain judges the plain sample in this bench's form, against the reference.
func (b *bench) judgePlain() *run {
	if b.plain.Trouble != "" || !hasPlainArgument(b.plain.Given[0]) {
		return nil
	}
	own := b.usual
	b.usual = b.reference.usual
	b.judge(b.plain)
	b.usual = own
	if b.plainLoss() == lostSchema {
		// All that is wrong with a schema which has lost its one argument is one fault.
		isOfSchema := func(f fidelity.Fault) bool { return f.Member == fidelity.MemberInput }
		if i := slices.IndexFunc(b.plain.faults, isOfSchema); i >= 0 {
			b.plain.faults = append(b.plain.faults[:i+1], slices.DeleteFunc(b.plain.faults[i+1:], isOfSchema)...)
		}
	}
	return b.plain
}

// try returns the run of the samples, or nil if the source cannot hold them.
func (b *bench) try(samples ...fidelity.Sample) *run {
	r := b.tryOnce(samples)
	if r == nil || b.setup.Fill >= invoke.FillObjects {
		return r
	}
	panics := r.Panic != nil && r.Panic.Verb == ""
	if !panics && !r.has(fidelity.Lost) {
		return r
	}
	// The converter may report through a logger that it has only now needed, and that is nil.
	if b.furnished == nil {
		setup := b.setup
		setup.Fill = invoke.FillObjects
		b.furnished = b.newBench(setup, b.form)
	}
	if !b.furnished.works() {
		return r
	}
	second := b.furnished.tryOnce(samples)
	if second == nil || second.Trouble != "" || second.Panic != nil || !panics && second.has(fidelity.Lost) {
		return r
	}
	return second
}

func (b *bench) tryOnce(samples []fidelity.Sample) *run {
	r, sample := b.call(samples...), samples[0]
	switch {
	case r.Trouble != "":
		r.faults = []fidelity.Fault{{Outcome: fidelity.NoPlace, What: "it could not be tried: " + r.Trouble}}
	case sample.Group == fidelity.Own:
		missing, valid := b.Cache.Shortfall(sample, tooljson.Tool(r.Given[0]))
		if valid {
			b.judge(r)
		}
		if len(missing) > 0 {
			r.faults = append(r.faults, fidelity.Fault{Outcome: fidelity.NoPlace, What: strings.Join(missing, ", ") + " (in the source's type)"})
		}
	case !b.suits(sample) || !b.Cache.Holds(sample, tooljson.Tool(r.Given[0])):
		return nil
	default:
		b.judge(r)
	}
	return r
}

// suits reports whether the sample asks anything of the converter that is its to do.
func (b *bench) suits(sample fidelity.Sample) bool {
	// A tool of MCP's or Anthropic's is not valid without a schema, so none reaches the converter.
	if from := b.plain.Source; sample.InputSchema == nil && hosts.Of(hosts.Artifact{Type: from.Name, SchemaKey: from.SchemaKey}).NeedsSchema() {
		return false
	}
	// In a table of parameters, a Type that is empty is a slip and does not mean any type.
	isUntyped := sample.Keyword == "" && len(sample.Path) > 0 && tooljson.At(tooljson.Decode(sample.InputSchema), sample.Path)["type"] == nil
	return (!sample.Strict || b.made.HasStrict) && (sample.OutputSchema == nil || b.made.HasOutput) && (!isUntyped || b.formName != invoke.FormTable)
}

// repeats is how often samples are converted to see whether the bytes vary. Go starts a
// small map's iteration at one of eight places, so this is enough to meet every order,
// and the witness is the same from run to run.
const repeats = 150

func (b *bench) tryRepeatedly(samples ...fidelity.Sample) *run {
	r := b.try(samples...)
	if r == nil || r.Panic != nil || len(r.Made) == 0 {
		return r
	}
	const enoughToTell = 56 // three keys keep one order in three calls of four, so this misses once in ten million
	variants := []string{r.encoding()}
	for i := 0; i < enoughToTell || i < repeats && len(variants) > 1; i++ {
		if again := r.bench.call(samples...); again.Panic == nil && again.Trouble == "" && !slices.Contains(variants, again.encoding()) {
			variants = append(variants, again.encoding())
		}
	}
	if slices.Sort(variants); len(variants) > 1 {
		r.variants = variants
		r.faults = append(r.faults, fidelity.Fault{Outcome: fidelity.Unstable, What: "the order"})
	}
	return r
}

// encoding returns the bytes that came out: one tool's schema, or several tools' names.
func (r *run) encoding() string {
	if i := r.madeFrom(0); len(r.samples) == 1 && i >= 0 {
		var text bytes.Buffer
		_ = json.Compact(&text, r.Made[i].InputSchema) // it stays empty if there is no schema
		return text.String()
	}
	var names []any
	for _, made := range r.Made {
		names = append(names, strings.TrimRight(made.Name, "_0123456789")) // without any serial number
	}
	return tooljson.Format(names)
}

func (r *run) has(outcome fidelity.Outcome) bool {
	return slices.ContainsFunc(r.faults, func(f fidelity.Fault) bool { return f.Outcome == outcome })
}

// madeFrom returns the index of the artifact that was made from a sample, or -1. A
// converter may rename a tool, and may add tools of its own.
func (r *run) madeFrom(sample int) int {
	tool := r.samples[sample].Tool
	for _, matches := range []func(invoke.Artifact) bool{
		func(a invoke.Artifact) bool { return a.Name == tool.Name },
		func(a invoke.Artifact) bool { return strings.Contains(letters(a.Name), letters(tool.Name)) },
		func(a invoke.Artifact) bool {
			return tool.Description != "" && strings.Contains(a.Description, tool.Description)
		},
		func(a invoke.Artifact) bool { // any that the plain sample did not give
			plain := r.bench.plain
			return plain != nil && plain != r && len(r.samples) == 1 && len(r.Made) == len(plain.Made) && r.bench.works() &&
				(len(r.Made) == 1 || !slices.ContainsFunc(plain.Made, func(other invoke.Artifact) bool { return other.Name == a.Name }))
		},
	} {
		// A tool may be kept in two places, of which one is only an index of names.
		for _, needsSchema := range []bool{true, false} {
			if i := slices.IndexFunc(r.Made, func(a invoke.Artifact) bool { return matches(a) && (a.InputSchema != nil || !needsSchema) }); i >= 0 {
				return i
			}
		}
	}
	return -1
}
