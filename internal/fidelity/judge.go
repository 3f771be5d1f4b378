// Package fidelity holds sample tools, and judges what a converter made of one:
// whether it means the same, and whether its host will take it. It sees only JSON.
// The probe and the test kit both use it.
//
// Schemas are compared by what they accept, and not by how they are written. To
// claim that a keyword is lost, the judge finds an argument that a validator accepts
// under one schema and rejects under the other.
package fidelity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// An Outcome is what became of a sample.
type Outcome string

// The outcomes.
const (
	Kept     Outcome = "kept"      // the output means the same
	Reported Outcome = "reported"  // it does not, and the converter said so
	NoPlace  Outcome = "no place"  // it does not, and the target or the host has no place for the keyword
	PassedOn Outcome = "passed on" // the host refuses the sample, and the converter left it so
	Refused  Outcome = "refused"   // the converter returned an error, or left the tool out and said so
	Lost     Outcome = "lost"      // it does not mean the same, and nothing was said
	Invalid  Outcome = "invalid"   // the converter made what the host refuses
	Unstable Outcome = "unstable"  // the same tools give different bytes
	Changed  Outcome = "changed"   // the source differs afterwards
	Panic    Outcome = "panic"     // the converter panics, hangs or exits
)

// Severity orders the outcomes, from 0 for [Kept].
func (o Outcome) Severity() int {
	return slices.Index([]Outcome{Kept, Reported, NoPlace, PassedOn, Refused, Lost, Invalid, Unstable, Changed, Panic}, o)
}

// A Fault is one thing that went wrong with a sample.
type Fault struct {
	Outcome Outcome
	// What names what was lost or is refused, such as "enum" or "an array without items".
	What string
	// Member is the part of the tool that is at fault, by its key in a [tooljson.Tool].
	// It is empty for the tool as a whole.
	Member string
	// Difference gives the place in the schema and, for a loss, an argument that shows it.
	Difference
	// Place names the field of the target that could hold what was lost, if one could.
	Place string
	// Remedy and Source belong to the rule that is broken, if one is.
	Remedy, Source string
	Host           *hosts.Host
}

// The members of a tool.
const (
	MemberName        = "name"
	MemberDescription = "description"
	MemberInput       = "inputSchema"
	MemberOutput      = "outputSchema"
	MemberStrict      = "strict"
)

// What some faults name.
const (
	TypeList  = "a list of types" // if that is lost
	Malformed = "a malformed "    // followed by a keyword whose value is not valid
)

// A Judge judges the tools that one converter makes.
type Judge struct {
	*Cache
	Host *hosts.Host
	// Room and OutputRoom say what the target's types for its two schemas have a place
	// for. If one is nil, that is everything.
	Room, OutputRoom *Room
	// OwesAll is set for an adapter, which must report even what has no place.
	OwesAll bool
	// RewritesForStrict is set if the converter closes objects and requires their
	// properties, as strict mode needs, even where it sets no flag.
	RewritesForStrict bool
}

// Faults compares the tool that a converter was given, which may hold less than the
// sample, with the one that it made. It takes every loss to be silent.
func (j *Judge) Faults(sample Sample, in, out tooljson.Tool) []Fault {
	host := j.Host
	if out.Strict || j.RewritesForStrict {
		host = host.Strict()
	}
	before, after := j.source(in.InputSchema), j.schema(out.InputSchema, dialectOf(host))
	given := in
	if HasUpperCaseTypes(in.InputSchema) { // which the rules of hosts must see as JSON Schema
		given.InputSchema = []byte(before.text)
	}
	standing := j.violations(host, given)
	faults := append(j.refusals(host, in, out, standing), j.schemaFaults(host, before, after, sample, standing)...)
	if in.Description != "" && out.Description == "" {
		faults = append(faults, Fault{Outcome: Lost, What: "the description", Member: MemberDescription})
	}
	if in.Strict && !out.Strict {
		faults = append(faults, Fault{Outcome: Lost, What: "the strict flag", Member: MemberStrict})
	}
	return append(faults, j.outputFaults(host, in.OutputSchema, out.OutputSchema)...)
}

// schemaFaults returns the flaws of after, and what it has lost of before.
func (j *Judge) schemaFaults(host *hosts.Host, before, after *schema, sample Sample, standing []hosts.Violation) (faults []Fault) {
	flaws, comparable := flawsOf(before, after)
	for _, f := range flaws {
		// A struct that is for no host is read by the module's code, for which a zero field is an absent keyword.
		isUnset := host == hosts.Unknown && f.isZero && j.Room.hasOwnField(f.path, f.keyword)
		if !host.Lenient && !isUnset {
			faults = append(faults, Fault{
				Outcome: Invalid, What: f.what, Member: MemberInput, Difference: Difference{Path: f.path, Keyword: f.keyword}, Remedy: f.remedy, Host: host,
			})
		}
	}
	if comparable {
		faults = append(faults, j.losses(host, before, after, sample, standing)...)
	} else if host.Lenient {
		faults = append(faults, Fault{Outcome: Lost, What: "the schema", Member: MemberInput})
	}
	return faults
}

// outputFaults compares the output schemas. Either may be in any dialect, since Gemini has
// a field for each, whichever it is given the input schema in.
func (j *Judge) outputFaults(host *hosts.Host, in, out []byte) []Fault {
	before, after := j.source(in), j.source(out)
	if before.isEmpty() {
		return nil
	}
	if after.isEmpty() {
		return []Fault{{Outcome: Lost, What: "the output schema", Member: MemberOutput}}
	}
	// MCP wants an object, so a converter may wrap the result, as in {"result": ...}.
	if members := tooljson.Properties(tooljson.At(after.root, nil)); len(members) == 1 {
		if name := tooljson.Keys(members)[0]; tooljson.Properties(tooljson.At(before.root, nil))[name] == nil {
			before = j.source(nestSchema(tooljson.At(before.root, nil), tooljson.Path{{Keyword: "properties", Name: name}}))
		}
	}
	forOutput := Judge{Cache: j.Cache, Room: j.OutputRoom, OwesAll: j.OwesAll}
	faults := forOutput.schemaFaults(host, before, after, Sample{}, nil)
	for i := range faults {
		faults[i].Member = MemberOutput
	}
	return faults
}

// violations returns what the host refuses in the tool. The caller must not modify them.
func (c *Cache) violations(host *hosts.Host, tool tooljson.Tool) []hosts.Violation {
	type key struct {
		host                             *hosts.Host
		name, description, input, output string
	}
	k := key{host, tool.Name, tool.Description, string(tool.InputSchema), string(tool.OutputSchema)}
	return remember(&c.checked, k, func() []hosts.Violation { return host.Check(tool) })
}

// dialectOf gives an unknown host the benefit of the doubt, since OpenAPI's spellings
// only add to those of JSON Schema.
func dialectOf(host *hosts.Host) hosts.Dialect {
	if host == hosts.Unknown {
		return hosts.OpenAPI
	}
	return host.Dialect
}

// flawsOf returns the flaws of after, and whether what is left of it can be compared.
func flawsOf(before, after *schema) (flaws []flaw, comparable bool) {
	if before.text != after.text { // else it is as valid as the sample
		if f, ok := after.malformation(); ok {
			return append(slices.Clip(after.flaws), f), false
		}
	}
	return after.flaws, !slices.ContainsFunc(after.flaws, func(f flaw) bool { return f.keyword == "" })
}

// refusals returns what the host refuses in out. It is the converter's doing unless
// it stood in the source already.
func (j *Judge) refusals(host *hosts.Host, in, out tooljson.Tool, standing []hosts.Violation) (faults []Fault) {
	turnsStrictOn := out.Strict && !in.Strict || j.RewritesForStrict
	for _, v := range j.violations(host, out) {
		f := Fault{
			Outcome: Invalid, What: v.Rule, Member: v.Member, Difference: Difference{Path: v.Path, Keyword: v.Keyword},
			Remedy: v.Remedy, Source: v.Source, Host: host,
		}
		stood := slices.ContainsFunc(standing, func(other hosts.Violation) bool { return other.Rule == v.Rule && other.Keyword == v.Keyword })
		switch {
		case v.Dropped:
			f.Outcome, f.What = NoPlace, v.Keyword
		case stood && (!v.Rewrite || !turnsStrictOn):
			f.Outcome = PassedOn
		}
		faults = append(faults, f)
	}
	return faults
}

func (j *Judge) losses(host *hosts.Host, before, after *schema, sample Sample, standing []hosts.Violation) (faults []Fault) {
	differences := j.differences(before, after, sample)
	// Where the one argument is unusual, it may be only that which is left out.
	arguments := tooljson.Properties(tooljson.At(before.root, nil))
	if len(differences) > 0 && after.isEmpty() && (len(arguments) > 1 || arguments[PlainArgument] != nil) {
		d := Difference{Argument: differences[0].Argument, Narrowed: differences[0].Narrowed}
		return []Fault{{Outcome: Lost, What: "the schema", Member: MemberInput, Difference: d}}
	}
	for _, d := range differences {
		// A reference that dangles is a fault already.
		if slices.ContainsFunc(after.flaws, func(f flaw) bool { return f.keyword == "$ref" && (d.Keyword == "$ref" || d.Path.HasPrefix(f.path)) }) {
			continue
		}
		f := Fault{Outcome: Lost, What: d.Keyword, Member: MemberInput, Difference: d}
		node := tooljson.At(before.root, d.Path)
		if d.Property != "" {
			f.What = "the argument " + d.Property
		} else if d.Keyword == "type" && len(tooljson.Types(node)) > 1 {
			f.What = TypeList
		}
		place, hasPlace := j.Room.placeFor(d, node)
		if f.Place = place; !j.OwesAll && (!hasPlace || isRefused(d, standing) || isForced(host, d, node)) {
			f.Outcome = NoPlace
		}
		faults = append(faults, f)
	}
	return faults
}

// isForced reports whether the host has no way to say what the schema left open. Strict
// modes close every object, and they and Gemini want a type for every argument.
func isForced(host *hosts.Host, d Difference, node tooljson.Object) bool {
	switch {
	case !d.Narrowed:
		return false
	case d.Keyword == "additionalProperties":
		return host.IsStrict()
	}
	return d.Keyword == "type" && node["type"] == nil && (host.IsStrict() || host.Dialect == hosts.OpenAPI)
}

// isRefused reports whether the host would not have taken the keyword, or one that it stands within.
func isRefused(d Difference, standing []hosts.Violation) bool {
	return slices.ContainsFunc(standing, func(v hosts.Violation) bool {
		switch {
		case v.Member != MemberInput || !d.Path.HasPrefix(v.Path) || d.Property != "":
			return false
		case len(d.Path) > len(v.Path):
			return d.Path[len(v.Path)].Keyword == v.Keyword && v.Keyword != "properties"
		case v.Keyword == "type": // a list may be narrowed to one of its types, but not dropped
			return d.Keyword == "type" && d.Narrowed
		case v.Keyword == "enum" && d.Keyword == "type": // Gemini wants the values quoted, and so of type string
			return d.Narrowed
		case v.Keyword == "items" && d.Narrowed: // the host wants items, so some must be made up
			return true
		}
		return v.Keyword == d.Keyword || d.Narrowed && v.Rewrite
	})
}

// Holds reports whether a source that was given the sample, and now has the tool, still
// has what the sample is about. What its type cannot hold is not the converter's to lose.
func (c *Cache) Holds(sample Sample, tool tooljson.Tool) bool {
	if sample.Strict != tool.Strict || tooljson.IsAbsent(sample.OutputSchema) != tooljson.IsAbsent(tool.OutputSchema) ||
		tooljson.IsAbsent(sample.InputSchema) != tooljson.IsAbsent(tool.InputSchema) {
		return false
	}
	want, got := c.source(sample.InputSchema), c.source(tool.InputSchema)
	if want.text == got.text {
		return true
	}
	if got.problem() != nil {
		return false
	}
	// A source may have no place for required, say, and still hold the keyword.
	return !slices.ContainsFunc(c.differences(want, got, sample), func(d Difference) bool {
		return sample.Keyword == "" || d.Keyword == sample.Keyword || d.Keyword != "required"
	}) && (sample.Keyword == "" || tooljson.At(got.root, sample.Path)[sample.Keyword] != nil)
}

// Shortfall names the keywords of a tool that a source's type could not hold, and
// reports whether what it does hold is still a valid schema.
func (c *Cache) Shortfall(sample Sample, tool tooljson.Tool) (keywords []string, valid bool) {
	want, got := c.source(sample.InputSchema), c.source(tool.InputSchema)
	if len(got.flaws) > 0 || want.text != got.text && got.problem() != nil {
		return []string{"$defs"}, false
	}
	for _, d := range c.differences(want, got, Sample{}) {
		keywords = append(keywords, d.Keyword)
	}
	slices.SortFunc(keywords, func(a, b string) int { return cmp.Or(Rank(a)-Rank(b), strings.Compare(a, b)) })
	return slices.Compact(keywords), true
}
