package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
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

	plain       *run
	made        *invoke.Artifact // from the plain sample; nil if none came out
	plainSchema tooljson.Object  // of made
	usual       usualNotes
	hostOf      map[string]*hosts.Host // by an artifact's type and key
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
		b.usual = usualOf(b.plain, b.call(fidelity.Plain()))
		b.judge(b.plain)
	}
	return b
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
	return invoke.Request{Setup: b.setup, Form: b.form, Tools: toolsOf(samples)}
}

func toolsOf(samples []fidelity.Sample) (tools []invoke.Tool) {
	for _, sample := range samples {
		tools = append(tools, invoke.Tool(sample.Tool))
	}
	return tools
}

func (b *bench) call(samples ...fidelity.Sample) *run {
	reply, printed := b.Call(b.request(samples))
	for line := range strings.Lines(printed) {
		reply.Notes = append(reply.Notes, invoke.Note{Place: invoke.Printed, Text: line})
	}
	if reply.Failed {
		reply.Notes = append(reply.Notes, invoke.Note{Place: "error", Text: reply.Error})
	}
	if reply.Given == nil && reply.Panic != nil { // the process has ended, and the source with it
		reply.Given = toolsOf(samples)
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
	return b.plain
}

// try returns the run of the samples, or nil if the source cannot hold them.
func (b *bench) try(samples ...fidelity.Sample) *run {
	r := b.tryOnce(samples)
	if r == nil || b.setup.Fill >= invoke.FillObjects || !r.has(fidelity.Panic) && !r.has(fidelity.Lost) || r.Panic != nil && r.Panic.Verb != "" {
		return r
	}
	// The converter may report through a logger that it has only now needed, and that is nil.
	if b.furnished == nil {
		setup := b.setup
		setup.Fill = invoke.FillObjects
		b.furnished = b.newBench(setup, b.form)
	}
	if b.furnished.works() {
		if second := b.furnished.tryOnce(samples); second != nil && second.Trouble == "" && !second.has(fidelity.Panic) && (r.has(fidelity.Panic) || !second.has(fidelity.Lost)) {
			return second
		}
	}
	return r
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
	case !b.Cache.Holds(sample, tooljson.Tool(r.Given[0])), sample.Strict && !b.made.HasStrict, sample.OutputSchema != nil && !b.made.HasOutput:
		return nil
	default:
		b.judge(r)
	}
	return r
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
	const enoughToTell = 24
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
		names = append(names, made.Name)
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

// judge sets the run's faults.
func (b *bench) judge(r *run) {
	r.faults = nil
	if r.Panic != nil {
		r.faults = []fidelity.Fault{{Outcome: fidelity.Panic, What: describePanic(r.Panic)}}
		return
	}
	said := b.usual.firstNew(r)
	for i, sample := range r.samples {
		switch made := r.madeFrom(i); {
		case made >= 0:
			r.faults = append(r.faults, b.compare(sample, tooljson.Tool(r.Given[i]), r.Made[made], said != "")...)
		case r.Failed || said != "":
			r.faults = append(r.faults, fidelity.Fault{Outcome: fidelity.Refused, What: cmp.Or(oneLine(r.Error), said, "an error")})
		default:
			r.faults = append(r.faults, fidelity.Fault{Outcome: fidelity.Lost, What: "the tool"})
		}
	}
	if r.Changed != nil && !b.OwnsSource {
		r.faults = append(r.faults, fidelity.Fault{Outcome: fidelity.Changed, What: "the source"})
	}
}

func (b *bench) compare(sample fidelity.Sample, in tooljson.Tool, made invoke.Artifact, reported bool) []fidelity.Fault {
	judge := fidelity.Judge{Cache: b.Cache, Host: b.hostFor(made), Room: b.room(made.Rooms), OwesAll: b.OwesAll, RewritesForStrict: b.rewritesForStrict()}
	if made.Malformed != "" {
		return []fidelity.Fault{{Outcome: fidelity.Invalid, What: oneLine(made.Malformed), Remedy: "set one schema, which encodes as JSON", Host: judge.Host}}
	}
	// What the target has no member for cannot be asked of it.
	in.Strict = in.Strict && made.HasStrict
	if !made.HasOutput {
		in.OutputSchema = nil
	}
	if !made.HasDescription {
		in.Description, made.Description = "", sample.Description
	}
	out := tooljson.Tool(made.Tool)
	if b.holdsOnlyProperties() && !tooljson.IsAbsent(out.InputSchema) {
		out.InputSchema = json.RawMessage(`{"type":"object","properties":` + string(out.InputSchema) + `}`)
	}

	faults := judge.Faults(sample, in, out)
	for i, f := range faults {
		if reported && (f.Outcome == fidelity.Lost || f.Outcome == fidelity.NoPlace) {
			faults[i].Outcome = fidelity.Reported
		}
		if f.Place == "" && made.Rooms == nil {
			faults[i].Place = made.SchemaKey
		}
	}
	// Where the host refuses a schema for what it has lost, the loss is the one fault.
	all := slices.Clone(faults)
	return slices.DeleteFunc(faults, func(f fidelity.Fault) bool {
		return f.Outcome == fidelity.Invalid && f.Member == fidelity.MemberInput && f.Keyword != "$ref" && slices.ContainsFunc(all, func(loss fidelity.Fault) bool {
			return loss.Outcome == fidelity.Lost && loss.Member == f.Member && (loss.Keyword == "" || loss.Keyword == f.Keyword && slices.Equal(loss.Path, f.Path))
		})
	})
}

// holdsOnlyProperties reports whether the artifact is of a framework's own type, whose
// map holds the arguments without a schema around them.
func (b *bench) holdsOnlyProperties() bool {
	if b.plainSchema[fidelity.PlainArgument] == nil {
		return false
	}
	isNeverEncoded := b.made.Type != "" && len(b.made.Keys) == 0 && hosts.OfType(b.made.Type) == hosts.Unknown
	return isNeverEncoded || b.evidentHost(*b.made) == hosts.Unknown
}

// rewritesForStrict reports whether the converter closes the plain sample's object,
// though its artifact has no flag by which to say that it is strict.
func (b *bench) rewritesForStrict() bool {
	return b.plainSchema["additionalProperties"] == false && b.made.SchemaKey == ""
}

// host returns the one that the plain sample's artifact is for.
func (b *bench) host() *hosts.Host {
	if b.made.Strict || b.rewritesForStrict() {
		return b.hostFor(*b.made).Strict()
	}
	return b.hostFor(*b.made)
}

func (b *bench) hostFor(made invoke.Artifact) *hosts.Host {
	host := b.evidentHost(made)
	if b.holdsOnlyProperties() {
		host = hosts.Unknown
	}
	if b.Host != nil && (host == hosts.Unknown || host.Strict() == b.Host) {
		return b.Host
	}
	return host
}

func (b *bench) evidentHost(made invoke.Artifact) *hosts.Host {
	if made.InputSchema == nil && b.works() {
		made = *b.made // which shows more
	}
	key := made.Type + " " + made.SchemaKey
	if b.hostOf[key] == nil {
		upperCase := b.works() && fidelity.HasUpperCaseTypes(b.made.InputSchema) && !fidelity.HasUpperCaseTypes(b.plain.Given[0].InputSchema)
		b.hostOf[key] = hosts.Of(hosts.Artifact{
			Type: made.Type, SchemaKey: made.SchemaKey, Keys: made.Keys, Wrappers: made.Wrappers, Package: b.Package, UpperCase: upperCase,
		})
	}
	return b.hostOf[key]
}

// room links up the rooms of an artifact, and returns that of its root.
func (b *bench) room(described []invoke.Room) *fidelity.Room {
	rooms := make([]fidelity.Room, len(described))
	for i, room := range described {
		rooms[i] = fidelity.Room{Fields: map[string]fidelity.Field{}, Rest: room.Rest, Own: b.Module != "" && strings.HasPrefix(room.Package+"/", b.Module+"/")}
		for keyword, place := range room.Fields {
			field := fidelity.Field{Name: place.Name, Text: place.Text, Flag: place.Flag}
			if place.Room >= 0 {
				field.Room = &rooms[place.Room]
			}
			rooms[i].Fields[keyword] = field
		}
	}
	if len(rooms) == 0 {
		return nil
	}
	return &rooms[0]
}
