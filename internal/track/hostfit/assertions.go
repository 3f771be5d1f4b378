package hostfit

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// assertions finds the single-value type assertions that a valid tool can fail.
type assertions struct {
	suspects []suspect
	// present holds the inputs that the code asks about before it relies on them, and
	// checked those that it tries for a type.
	present map[*memory.Origin]bool
	checked map[typed]bool
}

type typed struct {
	input *memory.Origin
	typ   sym.TypeID
}

// The Go types of decoded JSON.
const (
	jsonObject sym.TypeID = "map[string]any"
	jsonList   sym.TypeID = "[]any"
	jsonString sym.TypeID = "string"
	jsonNumber sym.TypeID = "float64"
	jsonBool   sym.TypeID = "bool"
)

// forms gives the one form that a keyword's value has in decoded JSON. Those that
// have several are left out: type may be a list, and any subschema may be a bool.
var forms = func() map[string]sym.TypeID {
	forms := map[string]sym.TypeID{}
	for form, keywords := range map[sym.TypeID][]string{
		jsonObject: {"properties", "$defs", "patternProperties", "dependentSchemas", "dependentRequired"},
		jsonList:   {"required", "enum", "anyOf", "oneOf", "allOf", "prefixItems"},
		jsonString: {"format", "pattern", "$ref"},
		jsonBool:   {"nullable", "uniqueItems"},
		jsonNumber: {
			"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
			"minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains",
		},
	} {
		for _, keyword := range keywords {
			forms[keyword] = form
		}
	}
	return forms
}()

func trackAssertions(t *trace.Tracer) *assertions {
	k := &assertions{present: map[*memory.Origin]bool{}, checked: map[typed]bool{}}
	t.Events.After.Listen(k.after)
	return k
}

func (k *assertions) after(s *interp.Step) {
	fr, in := s.Frame, s.Instr
	switch {
	case in.Op == code.OpEqual:
		for i, v := range s.Args {
			for _, o := range originsOf(v) {
				k.present[o] = true
				if s.Args[1-i].Has(memory.Alt.IsText) {
					k.checked[typed{o, jsonString}] = true
				}
			}
		}
	case in.Op == code.OpLookup && in.Results == 2 && fr.Used(in.Dst+1):
		for _, o := range originsOf(*s.Result(0)) {
			k.present[o] = true
		}
	case in.Op != code.OpAssert:
	case in.Results == 1:
		for _, a := range s.Args[0].AltsOrNil() {
			if a.IsInput() && a.Origin.Handle != nil && !a.InInterface() && !a.Has(memory.Stale|memory.OtherKey) {
				k.assert(s, a)
			}
		}
	case fr.Used(in.Dst + 1):
		for _, o := range originsOf(s.Args[0]) {
			k.present[o], k.checked[typed{o, fr.Types.Resolve(in.Type)}] = true, true
		}
	}
}

func (k *assertions) assert(s *interp.Step, a memory.Alt) {
	o, at, want := a.Origin, s.Point().At, s.Frame.Types.Resolve(s.Instr.Type)
	suspect := func(kind Kind, name string, remedied func() bool) {
		f := Fault{Kind: kind, At: at, Place: name, Input: o, Type: want}
		if !slices.ContainsFunc(k.suspects, func(s suspect) bool { return s.Fault == f }) && !recovers(s.Frame.Mem.Program, at) {
			k.suspects = append(k.suspects, suspect{f, remedied})
		}
	}
	name := nameOf(o, s.State.Conditions)
	if mayLack(o) {
		suspect(Lacking, name, func() bool { return k.present[o] })
	}
	if hasOtherForm(o, name, want, s.State.Conditions) {
		suspect(OtherForm, name, func() bool { return k.checked[typed{o, want}] })
	}
}

// nameOf returns the field or key that o is under, or "" if that is not known.
func nameOf(o *memory.Origin, conditions memory.Conditions) string {
	if o.Step != memory.Element {
		return o.Name
	}
	for _, c := range slices.Backward(conditions) {
		if c.IsText() && c.Origin.Step == memory.AnyKey && c.Origin.Parent == o.Parent {
			return c.Const.Text
		}
	}
	return ""
}

// isRootType reports whether o is the type of a whole schema, which is always "object".
func isRootType(o *memory.Origin, name string) bool {
	return standard.Keyword(name) == "type" && (o.Parent == handle.Constraint(o) || o.Parent == o.Handle || standard.MemberOf(o.Parent.Name).IsSchema())
}

// mayLack reports whether some valid tool has nothing for o.
func mayLack(o *memory.Origin) bool {
	switch {
	case o == o.Handle, isRootType(o, o.Name):
		return false
	case o.Step == memory.Field:
		return standard.Keyword(o.Name) != "" || standard.MemberOf(o.Name) == standard.OutputSchema
	}
	// MCP demands a name and an inputSchema, and OpenAI the function that holds them.
	return o.Step == memory.Key && !slices.Contains([]string{"name", "inputSchema", "input_schema", "function"}, o.Name)
}

// hasOtherForm reports whether some valid tool holds o, whose field or key is name,
// in another type than want.
func hasOtherForm(o *memory.Origin, name string, want sym.TypeID, conditions memory.Conditions) bool {
	schema := handle.Constraint(o)
	switch keyword := standard.Keyword(name); {
	case schema == nil || !standard.MemberOf(schema.Name).IsSchema():
		return false
	case o == schema:
		return !o.FromCall || want != jsonObject // a reply is decoded JSON
	case isRootType(o, name):
		return false
	case keyword != "":
		return forms[keyword] != want
	case o.Step != memory.Element:
		return false
	}
	switch list := standard.Keyword(nameOf(o.Parent, conditions)); list {
	case "enum":
		return !slices.ContainsFunc(conditions, func(c memory.Condition) bool { return c.IsText() && standard.Keyword(c.Origin.Name) == "type" })
	case "", "required", "type", "dependentRequired":
		return false
	}
	return true // true and false are schemas too
}

// recovers reports whether a function on the way to the site has a literal, or
// names a function, that calls recover.
func recovers(prog code.Program, at *site.Site) bool {
	for _, hop := range at.Path() {
		for name := range hop.Func.Body.Mentions() {
			if fn := prog.Func(name); fn != nil && fn.Body != nil && slices.Contains(slices.Collect(fn.Body.Mentions()), ":recover") {
				return true
			}
		}
	}
	return false
}
