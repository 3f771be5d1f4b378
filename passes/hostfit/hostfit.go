package hostfit

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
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
	for _, f := range slices.SortedStableFunc(slices.Values(j.Trace.HostFit.Faults), byLength) {
		isOfOtherTool := f.Input != nil && j.IsBridge() && !j.Trace.Bridges.Converts(f.Input.Handle)
		if !isOfOtherTool && !callers.sort(j.Subject, f) {
			j.Fail(describe(j, f))
		}
	}
	if j.Trace.Incomplete {
		j.Doubt(nil, "it could not be followed to its end")
	}
}

func describe(j *rule.Judge, f hostfit.Fault) rule.Fault {
	fault := rule.Fault{Path: f.At.Path()}
	switch f.Kind {
	case hostfit.RequiredOrder, hostfit.ToolOrder:
		list := map[hostfit.Kind]string{hostfit.RequiredOrder: "required", hostfit.ToolOrder: "the tools"}[f.Kind]
		fault.About, fault.What = "order of "+list, "lists "+list+" in the order of a map"
		fault.Aside, fault.Remedy = ", so requests differ and the prompt cache misses", "sort the list"
		fault.Fixes = sortFix(j.Pass, fault.Path)
	case hostfit.Null:
		place := f.Place
		if keyword := standard.Keyword(place); keyword != "" {
			place = keyword
		}
		fault.About, fault.What = "null "+place, "may send null for "+place
		fault.Aside, fault.Remedy = ", which providers refuse", "leave it out when it is nil, or send an empty one"
		if f.Input != nil {
			fault.Aside = ", since " + spell(f.Input) + " can be nil"
		}
	case hostfit.Lacking, hostfit.OtherForm:
		input := spell(f.Input)
		if f.Input.Step == memory.Element && f.Place != "" {
			input = strconv.Quote(f.Place)
		}
		fault.About = "assertion on " + input
		fault.What = fmt.Sprintf("asserts that %s is %s", input, spellType(j, f.Type))
		fault.Aside, fault.Remedy = ", and so panics on a valid tool that lacks it", "use the form with ok"
		if f.Kind == hostfit.OtherForm {
			fault.Aside = ", and so panics on a valid tool that has it in another form"
		}
	case hostfit.UpperCase:
		fault.About = "upper-case types"
		fault.What = fmt.Sprintf("puts a %s into %s", spellType(j, f.Type), f.Place)
		fault.Aside, fault.Remedy = `, where its types, such as "OBJECT", are not JSON Schema's`, "lower-case them at every level"
	case hostfit.Rivals:
		fault.About = min(f.Place, f.Rival) + " and " + max(f.Place, f.Rival)
		fault.What = fmt.Sprintf("sets both %s of %s", fault.About, spellType(j, f.Type))
		fault.Aside, fault.Remedy = ", which exclude each other", "set only one"
	}
	return fault
}

// spell names an input by its field or key alone. The way to it may be long and,
// in a translator that calls itself, is only one of many.
func spell(o *memory.Origin) string {
	switch o.Step {
	case memory.Key:
		return strconv.Quote(o.Name)
	case memory.Getter:
		return o.Name + "()"
	case memory.Element:
		return "an element of " + spell(o.Parent)
	case memory.Nested:
		return "a schema"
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
