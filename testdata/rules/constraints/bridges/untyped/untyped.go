// Package untyped bridges tools whose schemas are maps or JSON.
package untyped

import (
	"encoding/json"
	"log"
	"log/slog"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func Whole(t *wire.Listing) chat.Tool {
	return chat.Tool{Type: "function", Function: &chat.Function{Name: t.Name, Description: chat.String(t.Description), Parameters: t.InputSchema}}
}

func PropertiesOnly(f chat.Function) chat.Union { // want `dangles`
	return chat.Union{OfTool: &chat.Custom{Name: f.Name, InputSchema: chat.InputSchema{Properties: f.Parameters["properties"]}}}
}

func RestInExtraFields(f chat.Function) chat.Union {
	in := chat.InputSchema{ExtraFields: map[string]any{}}
	for key, v := range f.Parameters {
		if key == "properties" {
			in.Properties = v
			continue
		}
		in.ExtraFields[key] = v
	}
	return chat.Union{OfTool: &chat.Custom{Name: f.Name, InputSchema: in}}
}

func RestLogged(f chat.Function) chat.Custom {
	for key := range f.Parameters {
		if key != "properties" {
			slog.Warn("dropped", "keyword", key)
		}
	}
	return chat.Custom{Name: f.Name, InputSchema: chat.InputSchema{Properties: f.Parameters["properties"]}}
}

func IntoPropertiesAndRequired(f chat.Function) kit.Info { // want `dangles`
	props, _ := f.Parameters["properties"].(map[string]any)
	required, _ := f.Parameters["required"].([]string) // want `only as a \[\]string`
	return kit.Info{Name: f.Name, Parameters: props, Required: required}
}

func object(s wire.Object) map[string]any {
	return map[string]any{"type": s.Type, "properties": s.Properties, "required": s.Required, "$defs": s.Defs}
}

func RawIgnored(t wire.Tool) *chat.Function { // want `never reads t.RawInputSchema`
	return &chat.Function{Name: t.Name, Parameters: object(t.InputSchema)}
}

func BothFields(t wire.Tool) (*chat.Function, error) {
	f := &chat.Function{Name: t.Name}
	if len(t.RawInputSchema) > 0 {
		return f, json.Unmarshal(t.RawInputSchema, &f.Parameters)
	}
	f.Parameters = object(t.InputSchema)
	return f, nil
}

func DefsForgotten(t wire.Tool) (f chat.Function, err error) { // want `drops \$defs`
	f.Name = t.Name
	f.Parameters = map[string]any{"type": "object", "properties": t.InputSchema.Properties, "required": t.InputSchema.Required}
	if t.RawInputSchema != nil {
		err = json.Unmarshal(t.RawInputSchema, &f.Parameters)
	}
	return f, err
}

func RequiredForgotten(tools []kit.Tool) (out []chat.Function) { // want `Required`
	for _, t := range tools {
		info := t.Info()
		out = append(out, chat.Function{Name: info.Name, Parameters: map[string]any{"type": "object", "properties": info.Parameters}})
	}
	return out
}

func RequiredKept(tools []kit.Tool) (out []chat.Function) {
	for _, t := range tools {
		schema := map[string]any{"type": "object", "properties": t.Info().Parameters}
		if required := t.Info().Required; len(required) > 0 {
			schema["required"] = required
		}
		out = append(out, chat.Function{Name: t.Info().Name, Parameters: schema})
	}
	return out
}

type Hints struct{ DestructiveHint bool }

type Entry struct {
	Name, Description         string
	InputSchema, OutputSchema any
	Annotations               *Hints
}

func OutputAndHintForgotten(t *wire.Listing) Entry { // want `OutputSchema.*DestructiveHint;`
	return Entry{Name: t.Name, Description: t.Annotations.Title, InputSchema: t.InputSchema}
}

func OutputAndHintKept(t *wire.Listing) Entry {
	e := Entry{Name: t.Name, InputSchema: t.InputSchema, OutputSchema: t.OutputSchema}
	if hint := t.Annotations.DestructiveHint; hint != nil {
		e.Annotations = &Hints{*hint}
	}
	return e
}

func without(schema map[string]any, keys ...string) map[string]any {
	out := make(map[string]any, len(schema))
	for k, v := range schema {
		out[k] = v
	}
	for _, k := range keys {
		delete(out, k) // want `deletes additionalProperties`
	}
	return out
}

func Deletes(t *wire.Listing) chat.Function {
	return chat.Function{Name: t.Name, Parameters: without(t.InputSchema, "additionalProperties")}
}

func DeletesAndLogs(t *wire.Listing) chat.Function {
	if t.InputSchema["anyOf"] != nil {
		log.Printf("%s: no unions here", t.Name)
	}
	return chat.Function{Name: t.Name, Parameters: without(t.InputSchema, "anyOf")}
}

func Narrows(t *wire.Listing) (chat.Custom, error) {
	data, _ := json.Marshal(t.InputSchema)
	var s struct {
		Properties map[string]any
		Required   []string
	}
	err := json.Unmarshal(data, &s) // want `decodes t.InputSchema.*\$defs`
	return chat.Custom{Name: t.Name, InputSchema: chat.InputSchema{Properties: s.Properties, Required: s.Required}}, err
}
