package hostfit

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// dialects finds schemas that go out with types such as "OBJECT", which only Gemini takes. A copy
// of such a schema is cleared if the code may have rewritten its types.
type dialects struct {
	mem       *memory.Space
	rewritten map[*origin.Origin]bool
	// upper is on what strings.ToUpper returns.
	upper *memory.Family[sym.Name]
}

func trackDialects(t *interp.Observer) *dialects {
	d := &dialects{t.Mem, map[*origin.Origin]bool{}, memory.NewFamily[sym.Name](t.Mem.Labeler, "upper case", 0)}
	t.After.Listen(d.step)
	t.Traverse.Listen(func(e *interp.Traversal) {
		// A decoder into a type with constants of its own may well know the dialect.
		if e.Purpose == interp.Decodes && d.typeConstants(e.Into) != nil {
			d.rewrite(e.Value)
		}
	})
	t.Call.Listen(func(c *interp.Invocation) {
		for i, arg := range c.Args {
			if c.How == interp.Summarised && c.Func.Summary.Writes.Has(i) {
				d.rewrite(arg)
			}
		}
	})
	return d
}

// rewrite marks the copies that v may be, and those that they are part of.
func (d *dialects) rewrite(v *memory.Value) {
	for _, a := range v.AltsOrNil() {
		for o := a.Origin; o != nil && a.Copied != nil; o = o.Parent {
			d.rewritten[o] = true
		}
	}
}

// step looks for code that may rewrite the types of a copy: it reads or sets "type" in a nested
// schema, compares a key with "type", or stores a part in another case.
func (d *dialects) step(s *interp.Step) {
	isNested := func(a memory.Alt) bool {
		if !a.IsInput() || a.Origin.Parent == nil {
			return false
		}
		return a.Origin.Many || a.Origin.Parent.Step == origin.Key || a.Origin.Step == origin.Key
	}
	isType := func(v *memory.Value) bool { return slices.Contains(v.Texts(), "type") }
	switch s.Instr.Op {
	case code.OpLookup, code.OpUpdate:
		if isType(s.Args[1]) {
			d.rewrite(s.Args[0].Filter(func(a memory.Alt) bool { return isNested(a) && !standard.MemberOf(a.Origin.Name).IsSchema() }))
		}
	case code.OpEqual:
		if isType(s.Args[0]) || isType(s.Args[1]) {
			d.rewrite(d.mem.Join(s.Args[0], s.Args[1]).Filter(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Step == origin.AnyKey }))
		}
	case code.OpCall:
		if s.Callee() == "strings:ToUpper" {
			s.Label(0, d.upper.Label(s.Callee()))
		}
	case code.OpBox:
		d.rewrite(s.Args[0].Filter(func(a memory.Alt) bool { return a.Has(memory.Altered) && a.Origin.Many }))
	}
}

// schemaType returns the type that id is, points to or collects, or nil.
func (d *dialects) schemaType(id sym.TypeID) *code.Type {
	return d.mem.TypeOf(sym.TypeID(strings.TrimPrefix(string(id.Element()), "map[string]")).Element())
}

// typeConstants returns the type of the field that holds the keyword type, if id is
// a schema and that type has constants.
func (d *dialects) typeConstants(id sym.TypeID) *code.Type {
	t := d.schemaType(id)
	if t == nil {
		return nil
	}
	for _, f := range t.Fields {
		if standard.Keyword(f.Name) == "type" {
			if names := d.mem.TypeOf(f.Type.Element()); names != nil && len(names.Constants) > 0 {
				return names
			}
		}
	}
	return nil
}

// isUpperCase reports whether id is a schema that is encoded with types such as "OBJECT".
func (d *dialects) isUpperCase(id sym.TypeID) bool {
	encodesItself := func(t *code.Type) bool {
		return slices.ContainsFunc(t.Methods, func(m code.Method) bool { return m.Name == "MarshalJSON" || m.Name == "MarshalText" })
	}
	names, t := d.typeConstants(id), d.schemaType(id)
	if names == nil {
		return false
	}
	if encodesItself(names) || t.FirstParty && encodesItself(t) {
		return false
	}
	return slices.Contains(names.Constants, "OBJECT") && !slices.Contains(names.Constants, "object")
}

// upperCase suspects a free-form place that holds a schema with upper-case types.
func (in *inspection) upperCase(v *memory.Value, p place) {
	for _, a := range v.AltsOrNil() {
		if a.InInterface() && !a.IsZeroAtom() && in.dialects.isUpperCase(a.Dynamic.ID) {
			in.upperCaseOf(a.Dynamic.ID, nil, p)
		}
	}
}

// upperCaseOf suspects a place that holds a schema of that type or, if copied is not
// nil, what it was encoded as.
func (in *inspection) upperCaseOf(id sym.TypeID, copied *origin.Origin, p place) {
	schema := in.dialects.schemaType(id)
	// The host takes the dialect if one SDK declares both types, or the tool has a field of that one.
	// The bridge's own package is no SDK, since it may declare the types of any number of hosts.
	home := schema.Name.Package()
	isOfOneSDK := p.tool != nil && p.tool.Name.Package() == home && home != in.Request.Func.Name.Package()
	if isOfOneSDK || p.tool != nil && slices.ContainsFunc(p.tool.Fields, func(f code.Field) bool { return f.Type.Named() == schema.Name }) {
		return
	}
	f := Fault{Kind: UpperCase, At: p.at, Place: p.name, Type: sym.TypeID(schema.Name)}
	in.suspect(f, func() bool { return in.dialects.rewritten[copied] })
}
