package bridges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file turns the ways to make a tool without a literal into the record that a
// literal would have made, so that the other trackers need not know of them.

// sourceIn returns the source that v is, and the description of its type.
func (k *search) sourceIn(v *memory.Value) (*origin.Origin, *code.Type) {
	if t := k.types[soleOrigin(v)]; t != nil && t.Struct && v.Record == nil {
		return soleOrigin(v), t
	}
	return nil, nil
}

// structTool returns the description of a tool-shaped struct, or nil.
func (k *search) structTool(id sym.TypeID) *code.Type {
	if t := k.Mem.TypeOf(id); t != nil && t.Tool != nil && t.Struct {
		return t
	}
	return nil
}

func selectorOf(t *code.Type, f code.Field) origin.Selector {
	return origin.Selector{Step: origin.Field, Name: f.Name, Owner: sym.TypeID(t.Name), Kind: f.Kind}
}

// keyOf returns the key of a field in JSON, or "" if it is left out.
func keyOf(f code.Field) string {
	if key, _, _ := strings.Cut(f.JSON, ","); f.JSON != "-" {
		return cmp.Or(key, f.Name)
	}
	return ""
}

// assemble returns a new tool of the type to, with the fields that value gives.
func (k *search) assemble(at *site.Site, to *code.Type, value func(code.Field) *memory.Value) *memory.Value {
	r := &memory.Record{Base: k.Mem.Zero, Type: sym.TypeID(to.Name), Made: at}
	for _, field := range to.Fields {
		if v := value(field); v != nil {
			r.Cells = append(r.Cells, memory.Cell{Selector: selectorOf(to, field), Value: v, Stored: at})
		}
	}
	slices.SortFunc(r.Cells, func(a, b memory.Cell) int { return strings.Compare(a.Name, b.Name) })
	return &memory.Value{Record: r}
}

// Converted handles wire(tool). The type of the same fields and keys by which MarshalJSON
// sheds its methods, as in type plain Tool, is no other type.
func (k *search) Converted(p interp.Point, v *memory.Value, id sym.TypeID) *memory.Value {
	source, from := k.sourceIn(v)
	if source == nil || id.IsPointer() {
		return v
	}
	to := k.structTool(id)
	if to == nil || to.Name == from.Name {
		return v
	}
	isAlike := slices.Equal(from.Fields, to.Fields)
	if isCoder := strings.HasSuffix(p.At.Func.Name.Last(), "arshalJSON"); isCoder && isAlike {
		return v
	}
	k.renamed[p.At] = isAlike
	return k.assemble(p.At, to, func(f code.Field) *memory.Value { return k.Mem.Select(p.At, v, selectorOf(from, f)) })
}

// Decoded handles the decoding of a tool, or of a list of them, from the encoding of
// another. Each field gets the one with the same key, if there is one.
func (k *search) Decoded(d interp.Point, value *memory.Value, into sym.TypeID) *memory.Value {
	to := k.structTool(into.Element())
	if to == nil {
		return value
	}
	encoded, isList := value, strings.HasPrefix(string(into), "*[]")
	if isList {
		encoded = k.Mem.Project(encoded, origin.EveryElement)
	}
	source, from := k.sourceIn(encoded)
	// The fields that an embedded struct promotes have keys of their own.
	embeds := func(t *code.Type) bool {
		return slices.ContainsFunc(t.Tool.Inputs, func(name string) bool { f, ok := t.Field(name); return !ok || f.Embedded })
	}
	if source == nil || from.Name == to.Name || slices.ContainsFunc([]*code.Type{from, to}, embeds) {
		return value
	}
	_, encodesItself := from.Method("MarshalJSON")
	_, decodesItself := to.Method("UnmarshalJSON")
	tool := k.assemble(d.At, to, func(field code.Field) *memory.Value {
		var v *memory.Value
		for _, f := range from.Fields {
			// A type's own coder may use any keys, so it is taken to keep what means the same.
			meaning := standard.MemberOf(f.Name)
			meansSame := f.Name == field.Name || meaning != standard.OtherMember && meaning == standard.MemberOf(field.Name)
			hasSameKey := keyOf(f) != "" && strings.EqualFold(keyOf(f), keyOf(field))
			if hasOwnCoder := encodesItself || decodesItself; hasSameKey || hasOwnCoder && meansSame {
				v = k.Mem.Join(v, k.Mem.Select(d.At, encoded, selectorOf(from, f)))
			}
		}
		if v == nil || !standard.MemberOf(field.Name).IsSchema() {
			return v
		}
		return d.Decode(v, "*"+field.Type)
	})
	if k.decoded[d.At] = true; isList {
		return memory.ListOf(memory.Item{Value: tool, Many: true})
	}
	return tool
}

// Returns calls the getters of the values that the function has made, as their user will.
// A constructor may convert the schema, and leave it to a getter to put the tool together:
//
//	func New(t mcp.Tool) *wrapper    { return &wrapper{t.Name, convert(t.InputSchema)} }
//	func (w *wrapper) Info() *Spec { return &Spec{Name: w.name, Parameters: w.params} }
func (k *search) Returns(ret interp.Point, results []*memory.Value) {
	var holders []*memory.Value
	k.Mem.Walk(ret.State.Heap, append(slices.Clip(results), ret.Outside()), func(v *memory.Value) {
		if r := v.Record; r != nil && r.Made != nil {
			t := k.Mem.OwnType(r.Type)
			if t == nil || t.Tool != nil || len(gettersOf(t)) == 0 {
				return
			}
			// A value that merely holds the source leaves the conversion to its Info, which is
			// then a bridge itself. One with a getter for each member has no such method.
			hasGetterForEach := t.Getters != nil && !hasDefinitionGetter(t)
			if hasGetterForEach || k.ReadsSchema && len(k.schemasIn(ret.State.Heap, v)) > 0 {
				holders = append(holders, v)
			}
		}
	})
	for i, holder := range holders {
		k.ask(ret.Elsewhere(holder.Record.Made.Variant(site.Hook, i)), holder)
	}
}

// ask calls the holder's getters, and lets out the tools that they give.
func (k *search) ask(asker interp.Point, holder *memory.Value) {
	t, state, at := k.Mem.TypeOf(holder.Record.Type), asker.State, asker.At
	// members is the tool that the getters for its name, description and schema add up to.
	members := &memory.Record{Base: k.Mem.Zero, Type: holder.Record.Type, Made: at}
	for j, getter := range gettersOf(t) {
		p := asker.Elsewhere(at.Variant(site.Hook, j))
		receiver := p.Allocate(holder)
		var answer *memory.Value
		for _, out := range p.NewCall([]sym.Kind{sym.Interface}, k.Mem.Unknown).Method(receiver, true, getter) {
			if len(out.Results) > 0 {
				state.Heap, _ = k.Mem.JoinHeaps(state.Heap, out.Heap)
				answer = k.Mem.Join(answer, out.Results[0])
			}
		}
		switch {
		case answer == nil:
		case standard.IsDefinitionGetter(getter.Name):
			p.Escape(interp.ToOutside, answer)
		default:
			members.Cells = append(members.Cells, memory.Cell{Selector: origin.Selector{Step: origin.Field, Name: getter.Name}, Value: answer})
		}
	}
	if len(members.Cells) > 0 {
		k.byGetters[at] = &code.Type{Name: t.Name, FirstParty: true, Traits: standard.Traits{Tool: t.Getters}}
		asker.Escape(interp.ToOutside, &memory.Value{Record: members})
	}
}

func hasDefinitionGetter(t *code.Type) bool {
	return slices.ContainsFunc(t.Methods, func(m code.Method) bool { return standard.IsDefinitionGetter(m.Name) })
}

// gettersOf returns the methods by which a value of the type gives its definition, or
// the name, the description and the schemas in it.
func gettersOf(t *code.Type) []code.Method {
	var members []string
	if t.Getters != nil {
		members = slices.Concat(t.Getters.Names, t.Getters.Descriptions, t.Getters.Inputs, t.Getters.Outputs)
	}
	return slices.DeleteFunc(slices.Clone(t.Methods), func(m code.Method) bool {
		return m.Dynamic || !standard.IsDefinitionGetter(m.Name) && !slices.Contains(members, m.Name)
	})
}
