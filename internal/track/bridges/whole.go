package bridges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file turns the ways to make a tool without a literal into the record that a
// literal would have made, so that the other trackers need not know of them.

// sourceIn returns the source that v is, and the description of its type.
func (k *tracker) sourceIn(v *memory.Value) (*memory.Origin, *code.Type) {
	if a, ok := v.Sole(); ok && v.Record == nil && a.IsInput() && k.types[a.Origin] != nil && k.types[a.Origin].Struct {
		return a.Origin, k.types[a.Origin]
	}
	return nil, nil
}

func selectorOf(t *code.Type, f code.Field) memory.Selector {
	return memory.Selector{Step: memory.Field, Name: f.Name, Owner: sym.TypeID(t.Name), Kind: f.Kind}
}

// keyOf returns the key of a field in JSON, or "" if it is left out.
func keyOf(f code.Field) string {
	if key, _, _ := strings.Cut(f.JSON, ","); f.JSON != "-" {
		return cmp.Or(key, f.Name)
	}
	return ""
}

// assemble returns a new tool of the type to, with the fields that value gives.
func (k *tracker) assemble(at *site.Site, to *code.Type, value func(code.Field) *memory.Value) *memory.Value {
	r := &memory.Record{Base: k.Mem.Zero, Type: sym.TypeID(to.Name), Made: at}
	for _, field := range to.Fields {
		if v := value(field); v != nil {
			r.Cells = append(r.Cells, memory.Cell{Selector: selectorOf(to, field), Value: v, Stored: at})
		}
	}
	slices.SortFunc(r.Cells, func(a, b memory.Cell) int { return strings.Compare(a.Name, b.Name) })
	return &memory.Value{Record: r}
}

// convert handles wire(tool). A type of the same fields and keys, such as the one
// by which MarshalJSON sheds its methods, is no other type.
func (k *tracker) convert(s *interp.Step) {
	source, from := k.sourceIn(s.Args[0])
	if source == nil || s.Instr.Type.IsPointer() {
		return
	}
	at, to := s.Point().At, k.Mem.TypeOf(s.Instr.Type)
	if to != nil && to.Tool != nil && to.Struct && !slices.Equal(from.Fields, to.Fields) {
		*s.Result(0) = k.assemble(at, to, func(f code.Field) *memory.Value { return k.Mem.Select(at, s.Args[0], selectorOf(from, f)) })
	}
}

// decode handles the decoding of a tool, or of a list of them, from the encoding of
// another. Each field gets the one with the same key, if there is one.
func (k *tracker) decode(d *library.Decode) {
	to := k.Mem.TypeOf(d.Into.Element())
	if to == nil || to.Tool == nil || !to.Struct {
		return
	}
	encoded, isList := d.Value, strings.HasPrefix(string(d.Into), "*[]")
	if isList {
		encoded = k.Mem.Project(encoded, memory.EveryElement)
	}
	source, from := k.sourceIn(encoded)
	// The fields that an embedded struct promotes have keys of their own.
	embeds := func(t *code.Type) bool {
		return slices.ContainsFunc(t.Tool.Inputs, func(name string) bool { f, ok := t.Field(name); return !ok || f.Embedded })
	}
	if source == nil || from.Name == to.Name || embeds(from) || embeds(to) {
		return
	}
	_, encodesItself := from.Method("MarshalJSON")
	_, decodesItself := to.Method("UnmarshalJSON")
	tool := k.assemble(d.At, to, func(field code.Field) *memory.Value {
		var v *memory.Value
		for _, f := range from.Fields {
			// A type's own coder may use any keys, so it is taken to keep what means the same.
			meaning := standard.MemberOf(f.Name)
			meansSame := f.Name == field.Name || meaning != standard.OtherMember && meaning == standard.MemberOf(field.Name)
			if keyOf(f) != "" && strings.EqualFold(keyOf(f), keyOf(field)) || (encodesItself || decodesItself) && meansSame {
				v = k.Mem.Join(v, k.Mem.Select(d.At, encoded, selectorOf(from, f)))
			}
		}
		if v == nil || !standard.MemberOf(field.Name).IsSchema() {
			return v
		}
		schema := library.Decode{At: d.At, Value: v, Into: "*" + field.Type}
		k.Library.Events.Decode.Emit(&schema)
		return schema.Value
	})
	if k.decoded[d.At], d.Value = true, tool; isList {
		d.Value = memory.ListOf(memory.Item{Value: tool, Many: true})
	}
}

// finishByGetters asks the values that the function has made for their definitions,
// as their user will. A constructor may convert the schema, and leave it to Info to
// put the tool together.
func (k *tracker) finishByGetters(ret interp.Return) {
	if ret.Later || ret.Fails || !k.ReadsSchema {
		return
	}
	var holders []*memory.Value
	k.Mem.Walk(ret.State.Heap, append(slices.Clip(ret.Results), k.Final.Outside(ret.State.Heap)), func(v *memory.Value) {
		if r := v.Record; r != nil && r.Made != nil {
			if t := k.Mem.OwnType(r.Type); t != nil && t.Tool == nil && len(gettersOf(t)) > 0 && len(k.schemasIn(ret.State.Heap, v)) > 0 {
				holders = append(holders, v)
			}
		}
	})
	for i, holder := range holders {
		t := k.Mem.TypeOf(holder.Record.Type)
		for j, getter := range gettersOf(t) {
			p := interp.Point{Interpreter: k.Interpreter, State: ret.State, At: holder.Record.Made.Variant(site.Hook, i).Variant(site.Hook, j)}
			receiver := p.Allocate(holder)
			call := k.NewCall(p.At, interp.Env{Heap: ret.State.Heap}, []sym.Kind{sym.Interface}, k.Mem.Unknown)
			for _, out := range call.Method(receiver, true, getter) {
				if len(out.Results) == 0 {
					continue
				}
				tool := out.Results[0]
				if !standard.IsDefinitionGetter(getter.Name) {
					cell := memory.Cell{Selector: memory.Selector{Step: memory.Field, Name: getter.Name}, Value: tool}
					tool = &memory.Value{Record: &memory.Record{Base: k.Mem.Zero, Type: holder.Record.Type, Made: p.At, Cells: []memory.Cell{cell}}}
					k.byGetters[p.At] = &code.Type{Name: t.Name, FirstParty: true, Traits: standard.Traits{Tool: t.Getters}}
				}
				ret.State.Heap, _ = k.Mem.JoinHeaps(ret.State.Heap, out.Heap)
				p.Escape(interp.ToOutside, tool)
			}
		}
	}
}

// gettersOf returns the methods by which a value of the type gives its definition
// or, if it has a method for each member of a tool, its schema.
func gettersOf(t *code.Type) []code.Method {
	return slices.DeleteFunc(slices.Clone(t.Methods), func(m code.Method) bool {
		return m.Dynamic || !standard.IsDefinitionGetter(m.Name) && (t.Getters == nil || !slices.Contains(t.Getters.Inputs, m.Name))
	})
}
