package bridges

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// This file finds the tools that come from outside.

// mapTool is the name of the type of every tool that is a map.
const mapTool sym.Name = ":map[string]any"

// Typed takes an input for a source if its type is that of a tool.
func (k *search) Typed(o *origin.Origin, id sym.TypeID) {
	if t := k.sourceType(id); t != nil {
		k.adopt(o, t)
	} else if element, isList := strings.CutPrefix(string(id), "[]"); isList {
		// A list may be encoded whole, or its elements converted, with no code that shows their type.
		if t := k.sourceType(sym.TypeID(element)); t != nil {
			k.adopt(k.Mem.Origins.Child(o, origin.EveryElement), t)
		}
	}
}

// sourceType returns the description of a type whose values can be sources, or nil.
func (k *search) sourceType(id sym.TypeID) *code.Type {
	if t := k.Mem.TypeOf(id); t != nil && t.Tool != nil && t.Tool.Source {
		return t
	}
	return nil
}

// adopt takes o for a handle, unless it has a role already.
func (k *search) adopt(o *origin.Origin, t *code.Type) {
	if o.Source == origin.Handle || o.Source == origin.Resolvers {
		return
	}
	for part := range o.All() {
		if part.Source != origin.Handle {
			part.Source, part.Handle = origin.Handle, o
		}
	}
	k.types[o], k.Sources = t, append(k.Sources, o)
}

// Selected takes a map for a source once m["inputSchema"] or the like is read.
func (k *search) Selected(s memory.Selection) {
	o := s.Origin
	if o.Step == origin.Key && standard.IsSchemaKey(o.Name) && s.At.FirstParty() {
		// Its name and description may be read only later, so its Tool is not yet known.
		k.adopt(o.Parent, &code.Type{Name: mapTool})
		o.Apart = o.Apart || o.Parent == o.Handle && k.types[o.Parent].Name == mapTool
	}
	if o.Handle == nil || !handle.IsMember(o) && o.Parent != o.Handle {
		return
	}
	k.selections[o] = listset.Add(k.selections[o], s.At)
	if t := k.types[o.Handle]; handle.IsInputSchema(o) && t != nil && t.Name != mapTool {
		k.ReadsSchema = true
	}
}

// getter takes a struct for a source when one of the methods that make it a tool hands
// out one of its fields:
//
//	func (t *tool) Schema() map[string]any { return t.params }
//
// That field is then known by the method's name.
func (k *search) getter(e interp.Completion) *memory.Value {
	hasOneResult := len(e.Outcomes) == 1 && len(e.Outcomes[0].Results) > 0
	if len(e.Args) != 1 || !hasOneResult || standard.MemberOf(e.Name.Last()) == standard.OtherMember {
		return nil
	}
	t, receiver, field := k.Mem.Program.Type(e.Name.Receiver()), soleOrigin(e.Args[0]), soleOrigin(e.Outcomes[0].Results[0])
	if t == nil || t.Getters == nil || t.Tool != nil {
		return nil
	}
	if isItsField := receiver != nil && field != nil && field.Parent == receiver; !isItsField || field.Handle == field {
		return nil
	}
	k.adopt(receiver, &code.Type{Name: t.Name, FirstParty: t.FirstParty, Traits: standard.Traits{Tool: t.Getters}})
	if receiver.Handle != receiver {
		return nil
	}
	return k.Mem.Select(e.At, e.Args[0], origin.Selector{Step: origin.Getter, Name: e.Name.Last(), Kind: field.Kind})
}

// soleOrigin returns the one input that v is, or nil.
func soleOrigin(v *memory.Value) *origin.Origin {
	if a, ok := v.Sole(); ok && a.IsInput() {
		return a.Origin
	}
	return nil
}

// toolOf returns what is known so far of a source, or nil if it is a map that has
// not been read as a tool.
func (k *search) toolOf(source *origin.Origin) *standard.Tool {
	t := k.types[source]
	if t == nil {
		return nil
	}
	if t.Name == mapTool {
		var keys []string
		for _, child := range source.Children {
			keys = append(keys, child.Name)
		}
		t.Tool = standard.ToolOfKeys(keys)
	}
	return t.Tool
}
