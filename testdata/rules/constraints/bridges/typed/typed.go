// Package typed bridges into a schema type that has a place for some keywords only.
package typed

import (
	"encoding/json"
	"fmt"
	"log"

	"example.com/rules/agentproto"
	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/lumen"
	"example.com/rules/constraints/bridges/sdk/wire"
)

var types = map[string]lumen.Type{"string": lumen.TypeString, "array": lumen.TypeArray, "object": lumen.TypeObject}

func full(s *agentproto.Schema) *lumen.Schema {
	if s == nil {
		return nil
	}
	out := &lumen.Schema{Type: types[string(s.Type)], Format: s.Format, Enum: s.Enum, Required: s.Required, Items: full(s.Items)}
	out.Properties = make(map[string]*lumen.Schema)
	for name, child := range s.Properties {
		out.Properties[name] = full(child)
	}
	return out
}

func NoPlaceForBounds(s kit.Spec) *lumen.FunctionDeclaration {
	return &lumen.FunctionDeclaration{Name: s.Name, Parameters: full(s.Schema)}
}

func OneLevel(specs ...kit.Spec) *lumen.Tool { // want `drops .*required.* nested`
	tool := new(lumen.Tool)
	for _, s := range specs {
		root := &lumen.Schema{Type: lumen.TypeObject, Required: s.Schema.Required, Properties: map[string]*lumen.Schema{}}
		for name, p := range s.Schema.Properties {
			root.Properties[name] = &lumen.Schema{Type: types[string(p.Type)], Format: p.Format, Enum: p.Enum}
		}
		tool.FunctionDeclarations = append(tool.FunctionDeclarations, &lumen.FunctionDeclaration{Name: s.Name, Parameters: root})
	}
	return tool
}

func texts(v any) (out []string) {
	if names, ok := v.([]string); ok {
		return names
	}
	list, _ := v.([]any)
	for _, item := range list {
		out = append(out, fmt.Sprint(item))
	}
	return out
}

func fromMap(m map[string]any, extra func(map[string]any, *lumen.Schema)) *lumen.Schema {
	name, ok := m["type"].(string)
	if !ok {
		log.Print("the type is not one word")
	}
	out := &lumen.Schema{Type: types[name], Required: texts(m["required"]), Properties: map[string]*lumen.Schema{}}
	out.Format, _ = m["format"].(string)
	if items, ok := m["items"].(map[string]any); ok {
		out.Items = fromMap(items, extra)
	}
	props, _ := m["properties"].(map[string]any)
	for name, v := range props {
		if child, ok := v.(map[string]any); ok {
			out.Properties[name] = fromMap(child, extra)
		}
	}
	extra(m, out)
	return out
}

func AllThatFits(t chat.Tool) lumen.FunctionDeclaration {
	return lumen.FunctionDeclaration{Name: t.Function.Name, Parameters: fromMap(t.Function.Parameters, func(m map[string]any, s *lumen.Schema) {
		s.Enum = texts(m["enum"])
	})}
}

func EnumForgotten(t chat.Tool) lumen.FunctionDeclaration { // want `drops enum from`
	return lumen.FunctionDeclaration{Name: t.Function.Name, Parameters: fromMap(t.Function.Parameters, func(m map[string]any, s *lumen.Schema) {
		s.Description, _ = m["description"].(string)
	})}
}

func RoundTrip(t *wire.Listing) (*lumen.FunctionDeclaration, error) {
	data, err := json.Marshal(t.InputSchema)
	if err != nil {
		return nil, err
	}
	d := &lumen.FunctionDeclaration{Name: t.Name}
	return d, json.Unmarshal(data, &d.Parameters)
}

func toMap(s *lumen.Schema) map[string]any {
	if s == nil {
		return nil
	}
	props := map[string]any{}
	for name, child := range s.Properties {
		props[name] = toMap(child)
	}
	return map[string]any{"type": s.Type, "enum": s.Enum, "items": toMap(s.Items), "properties": props, "required": s.Required}
}

func FreeFormTarget(tools []*lumen.Tool) (out []chat.Function) { // want `drops format from`
	for _, t := range tools {
		for _, d := range t.FunctionDeclarations {
			out = append(out, chat.Function{Name: d.Name, Parameters: toMap(d.Parameters)})
		}
	}
	return out
}
