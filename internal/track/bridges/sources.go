package bridges

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// This file finds the tools that come from outside.

// mapTool is the name of the type of every tool that is a map.
const mapTool sym.Name = ":map[string]any"

func (k *tracker) typed(e memory.Typing) {
	if t := k.Mem.TypeOf(e.Type); t != nil && t.Tool != nil && t.Tool.Source {
		k.adopt(e.Origin, t)
	} else if element, isList := strings.CutPrefix(string(e.Type), "[]"); isList {
		// A list may be encoded whole, or its elements converted, with no code that shows their type.
		if t := k.Mem.TypeOf(sym.TypeID(element)); t != nil && t.Tool != nil && t.Tool.Source {
			k.adopt(k.Mem.Origins.Child(e.Origin, memory.EveryElement), t)
		}
	}
}

// adopt takes o for a handle, unless it has a role already.
func (k *tracker) adopt(o *memory.Origin, t *code.Type) {
	if o.Source == memory.Handle || o.Source == memory.Resolvers {
		return
	}
	for part := range o.All() {
		if part.Source != memory.Handle {
			part.Source, part.Handle = memory.Handle, o
		}
	}
	k.types[o], k.Sources = t, append(k.Sources, o)
}

func (k *tracker) selected(s memory.Selection) {
	o := s.Origin
	if o.Step == memory.Key && standard.IsSchemaKey(o.Name) && s.At.FirstParty() {
		// Its name and description may be read only later, so its Tool is not yet known.
		k.adopt(o.Parent, &code.Type{Name: mapTool})
		o.Apart = o.Apart || o.Parent == o.Handle && k.types[o.Parent].Name == mapTool
	}
	if o.Handle != nil && (handle.IsMember(o) || o.Parent == o.Handle) {
		k.selections[o] = memory.AppendNew(k.selections[o], s.At)
		if t := k.types[o.Handle]; !k.ReadsSchema && isInput(o) && t != nil && t.Name != mapTool {
			k.ReadsSchema = true
			k.DoubleBudget()
		}
	}
}

// getter takes a struct for a source when one of the methods that make it a tool hands
// out one of its fields. That field is then known by the method's name.
func (k *tracker) getter(e interp.Entry) {
	if len(e.Args) != 1 || len(e.Outcomes) != 1 || len(e.Outcomes[0].Results) == 0 || standard.MemberOf(e.Name.Last()) == standard.OtherMember {
		return
	}
	t, result := k.Mem.Program.Type(e.Name.Receiver()), &e.Outcomes[0].Results[0]
	receiver, _ := e.Args[0].Sole()
	field, _ := (*result).Sole()
	if t == nil || t.Getters == nil || t.Tool != nil || receiver.Atom == nil || field.Atom == nil {
		return
	}
	if !receiver.IsInput() || !field.IsInput() || field.Origin.Parent != receiver.Origin || field.Origin.Handle == field.Origin {
		return
	}
	k.adopt(receiver.Origin, &code.Type{Name: t.Name, FirstParty: t.FirstParty, Traits: standard.Traits{Tool: t.Getters}})
	if receiver.Origin.Handle == receiver.Origin {
		*result = k.Mem.Select(e.At, e.Args[0], memory.Selector{Step: memory.Getter, Name: e.Name.Last(), Kind: field.Origin.Kind})
	}
}

func isInput(o *memory.Origin) bool {
	return o != nil && standard.MemberOf(o.Name) == standard.InputSchema
}

// toolOf returns what is known so far of a source, or nil if it is a map that has
// not been read as a tool.
func (k *tracker) toolOf(source *memory.Origin) *standard.Tool {
	t := k.types[source]
	if t != nil && t.Name == mapTool {
		var keys []string
		for _, child := range source.Children {
			keys = append(keys, child.Name)
		}
		t.Tool = standard.ToolOfKeys(keys)
	}
	if t == nil {
		return nil
	}
	return t.Tool
}
