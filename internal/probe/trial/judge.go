package trial

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// This file gives package fidelity what it needs to judge a run: the host, and what the
// artifact's type has a place for.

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
			r.faults = append(r.faults, b.compare(sample, tooljson.Tool(r.Given[i]), r.Made[made], said != "", len(r.Notes) >= len(b.plain.Notes))...)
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

// compare returns the faults of one tool. reported is set if the run says something new, and
// saysAsMuch if it has no fewer notes than that of the plain sample.
func (b *bench) compare(sample fidelity.Sample, in tooljson.Tool, made invoke.Artifact, reported, saysAsMuch bool) []fidelity.Fault {
	judge := fidelity.Judge{Cache: b.Cache, Host: b.hostFor(made), Room: b.room, OutputRoom: b.outputRoom, OwesAll: b.OwesAll, RewritesForStrict: b.rewritesForStrict()}
	if !b.works() || made.Type != b.made.Type {
		judge.Room, judge.OutputRoom = b.link(made.Rooms), b.link(made.OutputRooms)
	}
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
		asForPlain := saysAsMuch && slices.ContainsFunc(b.reported, func(other fidelity.Fault) bool { return other.What == f.What })
		if (reported || asForPlain) && (f.Outcome == fidelity.Lost || f.Outcome == fidelity.NoPlace) {
			faults[i].Outcome = fidelity.Reported
		}
		if f.Place == "" && judge.Room == nil && f.Member == fidelity.MemberInput {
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

// link links up the rooms of an artifact, and returns that of its root.
func (b *bench) link(described []invoke.Room) *fidelity.Room {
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
