package hostfit

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/hostfit"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("hostfit", doc, func(p *rule.Pass) {
	callers := findCallers(p)
	p.Judge(true, func(j *rule.Judge) { check(j, callers) })
	callers.checkLists()
})

func check(j *rule.Judge, callers *callers) {
	// Of several ways to one fault, the finding shows the first, and the shortest is the plainest.
	byLength := func(a, b hostfit.Fault) int { return len(a.At.Path()) - len(b.At.Path()) }
	faults := slices.SortedStableFunc(slices.Values(j.Trace.HostFit.Faults), byLength)
	for i, f := range faults {
		isRepeated := f.Kind.IsOrder() && slices.ContainsFunc(faults[:i], func(earlier hostfit.Fault) bool { return earlier.At.Instr == f.At.Instr })
		if isRepeated || isHarmless(j, f) || callers.avert(j, f) {
			continue
		}
		switch fault, supply := describe(j, f), supplyOf(j, f); {
		case needsRun(f):
			j.DoubtWith(fault.Path, "it "+fault.What+"; adaptlint probe shows whether the host refuses that", fault.Remedy)
		case f.IsUnclear && supply != subject.FromLiterals:
			j.DoubtWith(fault.Path, "it "+fault.What+", unless its tests rule that out; adaptlint probe shows whether they do", fault.Remedy)
		case supply == subject.FromAnywhere:
			j.Fail(fault)
		case supply == subject.FromImporters || f.Input.Step != origin.Field:
			j.DoubtWith(fault.Path, "it "+fault.What+", and whether the module's tools allow that is not evident", fault.Remedy)
		}
	}
	if j.Trace.Incomplete {
		j.Doubt(nil, "it could not be followed to its end")
	}
}

// isHarmless reports whether the fault is about another tool than the converted one, or reaches
// no host that minds it.
func isHarmless(j *rule.Judge, f hostfit.Fault) bool {
	needsAbsence := f.Kind != hostfit.OtherForm && standard.Keyword(f.Place) != "properties"
	switch {
	case f.Input != nil && j.IsBridge() && !j.Trace.Bridges.Converts(f.Input.Handle):
		return true
	case f.Input != nil && needsAbsence && isDemanded(j, f.Input):
		return true
	case f.Kind == hostfit.Null:
		isOwnEncoding := j.ID().Last() == "MarshalJSON" && f.Input != nil && handle.IsMember(f.Input)
		return isOwnEncoding || j.HostOf(f.Tool, f.Schema).Lenient && standard.MemberOf(f.Place) != standard.OutputSchema
	case f.Kind == hostfit.Bare:
		return !slices.ContainsFunc(j.Trace.Bridges.Built, func(b bridges.Built) bool {
			return !j.HostOf(b.Type, b.Type.Tool.Inputs[0]).TakesBare(f.Place == "type")
		})
	}
	return false
}

// isDemanded reports whether o is the schema of a tool from an API that requires one, as
// Anthropic's does. It is then never absent.
func isDemanded(j *rule.Judge, o *origin.Origin) bool {
	isSchema := j.IsBridge() && o.Parent == o.Handle && handle.IsInputSchema(o)
	// A typed schema is filled in by Go code, whatever its key in JSON.
	return isSchema && o.Kind != sym.Pointer && j.HostOf(j.Trace.Bridges.TypeOf(o.Handle), o.Name).NeedsSchema()
}

// needsRun reports whether the code alone does not show that a host will refuse the tool.
func needsRun(f hostfit.Fault) bool {
	switch f.Kind {
	case hostfit.UpperCase:
		return f.Type == standard.JSONString
	case hostfit.Null:
		return standard.Keyword(f.Place) == "enum"
	}
	return f.Kind == hostfit.Bare
}

// supplyOf says who decides whether the input that causes the fault occurs.
func supplyOf(j *rule.Judge, f hostfit.Fault) subject.Supply {
	for o := f.Input; o != nil && o != o.Handle && !j.Trace.Forms.IsReply(o); o = o.Parent {
		if o.Step == origin.Field && o.Owner != nil {
			return j.Set.SupplyOf(j.Pkg, o.Owner, o.Name)
		}
	}
	return subject.FromAnywhere
}

func describe(j *rule.Judge, f hostfit.Fault) rule.Fault {
	fault := rule.Fault{Path: f.At.Path()}
	switch f.Kind {
	case hostfit.RequiredOrder, hostfit.PropertyOrder, hostfit.ToolOrder:
		list := [...]string{hostfit.RequiredOrder: "required", hostfit.PropertyOrder: "the properties", hostfit.ToolOrder: "the tools"}[f.Kind]
		fault.About, fault.What = "order of "+list, "lists "+list+" in the order of a map"
		fault.Aside, fault.Remedy = ", so requests differ and the prompt cache misses", "sort the list"
		fault.Fixes = sortFix(j.Pass, fault.Path)
	case hostfit.Null:
		place := cmp.Or(standard.Keyword(f.Place), f.Place)
		fault.About, fault.What = "null "+place, "may send null for "+place
		fault.Aside, fault.Remedy = ", which providers refuse", nullRemedy(place)
		if f.Input != nil {
			fault.Aside = ", since " + spell(f.Input) + " can be nil"
		}
	case hostfit.Lacking, hostfit.OtherForm:
		input := spell(f.Input)
		if f.Input.Step == origin.Element && f.Place != "" {
			input = strconv.Quote(f.Place)
		}
		fault.About = "assertion on " + input
		fault.What = fmt.Sprintf("asserts that %s is %s", input, spellType(j, f.Type))
		fault.Aside, fault.Remedy = ", and so panics on a valid tool that lacks it", "use the form with ok"
		if f.Kind == hostfit.OtherForm {
			fault.Aside = ", and so panics on a valid tool that has it in another form"
		}
	case hostfit.Bare:
		fault.What, fault.Remedy = "may send a schema without a type or properties", nullRemedy("parameters")
	case hostfit.NilPointer, hostfit.NilMap:
		if f.Input == nil {
			fault.About, fault.What, fault.Remedy = "nil map", "writes to a nil map, and so panics", "make the map first"
			break
		}
		fault.About, fault.What = "nil "+spell(f.Input), "dereferences "+spell(f.Input)
		if f.Kind == hostfit.NilMap {
			fault.What = "writes to a map that is nil if " + spell(f.Input) + " is"
		}
		fault.Aside, fault.Remedy = ", and so panics on a valid tool that has none", "test it for nil first"
	case hostfit.Document:
		fault.About, fault.What = "document", "makes a Bedrock document of a "+spellType(j, f.Type)
		fault.Aside, fault.Remedy = ", which its encoder does not write as JSON Schema", "decode it into a map[string]any first"
	case hostfit.UpperCase:
		fault.About = "upper-case types"
		fault.What = fmt.Sprintf("puts a %s into %s", spellType(j, f.Type), f.Place)
		if f.Type == standard.JSONString {
			fault.What = "makes the schema's type upper case"
		}
		fault.Aside, fault.Remedy = `, where types such as "OBJECT" are not JSON Schema's`, "lower-case them at every level"
	case hostfit.Rivals:
		fault.About = min(f.Place, f.Rival) + " and " + max(f.Place, f.Rival)
		fault.What = fmt.Sprintf("sets both %s of %s", fault.About, spellType(j, f.Type))
		fault.Aside, fault.Remedy = ", which exclude each other", "set only one"
	}
	return fault
}

// nullRemedy says what every host accepts in place of a null.
func nullRemedy(place string) string {
	switch {
	case place == "properties":
		return "send {} in its place"
	case standard.MemberOf(place) == standard.InputSchema:
		return `send {"type":"object","properties":{}} in its place`
	}
	return "leave it out when it is nil"
}

// spell names an input by its field or key alone. The way to it may be long and,
// in a translator that calls itself, is only one of many.
func spell(o *origin.Origin) string {
	switch o.Step {
	case origin.Key:
		return strconv.Quote(o.Name)
	case origin.Getter:
		return o.Name + "()"
	case origin.Element:
		return "an element of " + spell(o.Parent)
	case origin.Nested:
		return "a schema"
	}
	if o.Selected == nil && o.Parent != o.Handle {
		return spell(o.Parent) // it is private to a dependency
	}
	return o.Name
}

var qualifiedName = regexp.MustCompile(`[^\[\]*]+:\w+`)

func spellType(j *rule.Judge, id sym.TypeID) string {
	if strings.HasPrefix(string(id), "?") {
		return "of one type"
	}
	return qualifiedName.ReplaceAllStringFunc(strings.ReplaceAll(string(id), "[?]", ""), func(text string) string {
		name := sym.Name(text)
		if name.Package() == j.Pkg.Path() {
			return name.Last()
		}
		return name.Short()
	})
}
