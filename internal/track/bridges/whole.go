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

// convert handles wire(tool). The type of the same fields and keys by which MarshalJSON
// sheds its methods, as in type plain Tool, is no other type.
func (k *tracker) convert(s *interp.Step) {
	source, from := k.sourceIn(s.Args[0])
	if source == nil || s.Instr.Type.IsPointer() {
		return
	}
	at, to := s.Point().At, k.Mem.TypeOf(s.Instr.Type)
	if to == nil || to.Tool == nil || !to.Struct || to.Name == from.Name {
		return
	}
	if isCoder := strings.HasSuffix(at.Func.Name.Last(), "arshalJSON"); !isCoder || !slices.Equal(from.Fields, to.Fields) {
		*s.Result(0) = k.assemble(at, to, func(f code.Field) *memory.Value { return k.Mem.Select(at, s.Args[0], selectorOf(from, f)) })
		k.renamed[at] = slices.Equal(from.Fields, to.Fields)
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
	if ret.Later || ret.Fails {
		return
	}
	var holders []*memory.Value
	k.Mem.Walk(ret.State.Heap, append(slices.Clip(ret.Results), k.Final.Outside(ret.State.Heap)), func(v *memory.Value) {
		if r := v.Record; r != nil && r.Made != nil {
			t := k.Mem.OwnType(r.Type)
			if t == nil || t.Tool != nil || len(gettersOf(t)) == 0 {
				return
			}
			// If Info converts a source that is held whole, Info is the bridge. But no one
			// method is, where there is one for each member.
			if k.ReadsSchema && len(k.schemasIn(ret.State.Heap, v)) > 0 || t.Getters != nil && !hasDefinitionGetter(t) {
				holders = append(holders, v)
			}
		}
	})
	for i, holder := range holders {
		k.ask(ret.State, holder, holder.Record.Made.Variant(site.Hook, i))
	}
}

// ask calls the holder's getters, and lets out the tools that they give.
func (k *tracker) ask(state *interp.State, holder *memory.Value, at *site.Site) {
	t := k.Mem.TypeOf(holder.Record.Type)
	// members is the tool that the getters for its name, description and schema add up to.
	members := &memory.Record{Base: k.Mem.Zero, Type: holder.Record.Type, Made: at}
	for j, getter := range gettersOf(t) {
		p := interp.Point{Interpreter: k.Interpreter, State: state, At: at.Variant(site.Hook, j)}
		receiver := p.Allocate(holder)
		var answer *memory.Value
		for _, out := range k.NewCall(p.At, interp.Env{Heap: state.Heap}, []sym.Kind{sym.Interface}, k.Mem.Unknown).Method(receiver, true, getter) {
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
			members.Cells = append(members.Cells, memory.Cell{Selector: memory.Selector{Step: memory.Field, Name: getter.Name}, Value: answer})
		}
	}
	if len(members.Cells) > 0 {
		k.byGetters[at] = &code.Type{Name: t.Name, FirstParty: true, Traits: standard.Traits{Tool: t.Getters}}
		interp.Point{Interpreter: k.Interpreter, State: state, At: at}.Escape(interp.ToOutside, &memory.Value{Record: members})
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
