// Package recognised has bridges whose source or artifact is no plain literal of a struct.
package recognised

import (
	"encoding/json"
	"log"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/lumen"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func IntoMap(t *wire.Listing) map[string]any { // want `drops required, \$defs, .* from t.InputSchema, so every \$ref dangles; pass the whole schema in "parameters"`
	parameters := map[string]any{"type": "object", "properties": t.InputSchema["properties"]}
	return map[string]any{"function": map[string]any{"name": t.Name, "description": t.Description, "parameters": parameters}}
}

func IntoMapWhole(t *wire.Listing) map[string]any {
	return map[string]any{"name": t.Name, "description": t.Description, "parameters": t.InputSchema}
}

func IntoMapInSteps(all []wire.Listing) ([]byte, error) { // want `drops required`
	var tools []any
	for _, t := range all {
		tool := map[string]any{"name": t.Name}
		if t.Description != "" {
			tool["description"] = t.Description
		}
		tool["input_schema"] = map[string]any{"properties": t.InputSchema["properties"]}
		tools = append(tools, tool)
	}
	return json.Marshal(map[string]any{"tools": tools})
}

func MapToMap(body []byte) (out []map[string]any, err error) { // want `drops required, .* from fn\["parameters"\]`
	var request map[string]any
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	tools, _ := request["tools"].([]any)
	for _, item := range tools {
		tool, _ := item.(map[string]any)
		fn, _ := tool["function"].(map[string]any)
		schema, _ := fn["parameters"].(map[string]any)
		out = append(out, map[string]any{
			"name": fn["name"], "description": fn["description"], "input_schema": map[string]any{"properties": schema["properties"]},
		})
	}
	return out, nil
}

func MapToMapWhole(fn map[string]any) map[string]any {
	return map[string]any{"name": fn["name"], "description": fn["description"], "input_schema": fn["parameters"]}
}

// NoToolMap reads a map that has parameters, but no description.
func NoToolMap(call map[string]any) chat.Function {
	name, _ := call["name"].(string)
	arguments, _ := call["parameters"].(map[string]any)
	return chat.Function{Name: name, Parameters: map[string]any{"properties": arguments["properties"]}}
}

type Stored struct{ Name, Description, ParamsJSON string }

func Placeholder(s Stored) chat.Function { // want `puts a placeholder in place of s.ParamsJSON; carry that over to Parameters of Function`
	return chat.Function{Name: s.Name, Description: chat.String(s.Description), Parameters: map[string]any{"type": "object"}}
}

// Only its wording says what the line is about.
//
// unproven: PlaceholderWithWarning
func PlaceholderWithWarning(s Stored) chat.Function {
	log.Printf("%s is offered without its schema", s.Name)
	return chat.Function{Name: s.Name, Description: chat.String(s.Description), Parameters: map[string]any{"type": "object"}}
}

func PlaceholderIfAbsent(s Stored) (chat.Function, error) {
	if s.ParamsJSON == "" {
		return chat.Function{Name: s.Name, Description: chat.String(s.Description), Parameters: map[string]any{"type": "object"}}, nil
	}
	f := chat.Function{Name: s.Name, Description: chat.String(s.Description)}
	err := json.Unmarshal([]byte(s.ParamsJSON), &f.Parameters)
	return f, err
}

type Snake struct {
	Name, Description string
	InputSchema       map[string]any `json:"input_schema"`
}

type Camel struct {
	Name, Description string
	InputSchema       map[string]any `json:"inputSchema"`
}

type Flat struct {
	Name, Description string
	Parameters        chat.InputSchema `json:"input_schema"`
}

type Open struct {
	Name, Description string
	Parameters        any `json:"input_schema"`
}

func recode(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

func DecodedUnderOtherKey(s Snake) (c Camel, err error) { // want `loses s.InputSchema, whose key in JSON is not that of InputSchema`
	data, _ := json.Marshal(s)
	err = json.Unmarshal(data, &c)
	return c, err
}

func DecodedWhole(all []Snake) (out []Open, err error) {
	err = recode(all, &out)
	return out, err
}

func DecodedNarrowly(s Snake) (f Flat, err error) {
	data, _ := json.Marshal(s)
	err = json.Unmarshal(data, &f) // want `decodes s.InputSchema into InputSchema, .*; put them in ExtraFields`
	return f, err
}

func Converted(s Snake) Camel { return Camel(s) }

type proxy struct {
	listing *wire.Listing
	schema  *lumen.Schema
}

func (p *proxy) Declaration() *lumen.FunctionDeclaration {
	return &lumen.FunctionDeclaration{Name: p.listing.Name, Description: p.listing.Description, Parameters: p.schema}
}

func FinishedByGetter(t *wire.Listing) *proxy { // want `drops properties and required from t.InputSchema; set Properties and Required of Schema`
	format, _ := t.InputSchema["format"].(string)
	return &proxy{t, &lumen.Schema{Format: format}}
}

type methods struct {
	listing *wire.Listing
	shape   map[string]any
}

func (m methods) Name() string           { return m.listing.Name }
func (m methods) Description() string    { return m.listing.Description }
func (m methods) Schema() map[string]any { return m.shape }

func FinishedByMethods(t *wire.Listing) any { // want `drops required`
	return methods{t, map[string]any{"properties": t.InputSchema["properties"]}}
}

func WholeByMethods(t *wire.Listing) any { return methods{t, t.InputSchema} }

type (
	Ask struct {
		ToolName, Description string
		Params                map[string]any
	}
	Ticket struct {
		ToolName, Description string
		Parameters            map[string]any
	}
)

// Permission is about one call, whose arguments are no schema.
func Permission(a Ask) Ticket {
	return Ticket{a.ToolName, a.Description, map[string]any{"format": a.Params["format"]}}
}

type Argument struct {
	Name, Description string
	Required          bool
	Schema            map[string]any
}

// FromArgument is no bridge, since an argument is no tool.
func FromArgument(a Argument) chat.Function {
	return chat.Function{Name: a.Name, Parameters: map[string]any{"type": a.Schema["type"]}}
}

func FillsParameter(t *wire.Listing, f *chat.Function) { // want `drops required`
	f.Name, f.Parameters = t.Name, map[string]any{"properties": t.InputSchema["properties"]}
}

func FillsParameterWhole(t *wire.Listing, f *chat.Function) {
	f.Name, f.Parameters = t.Name, t.InputSchema
}

func Streamed(t *wire.Listing, e *json.Encoder) error { // want `drops required`
	return e.Encode(chat.Function{Name: t.Name, Parameters: map[string]any{"properties": t.InputSchema["properties"]}})
}

type Hidden struct {
	id, about string
	arguments map[string]any
}

func (h *Hidden) Name() string           { return h.id }
func (h *Hidden) Description() string    { return h.about }
func (h *Hidden) Schema() map[string]any { return h.arguments }

func FromMethods(h *Hidden) chat.Function { // want `drops required, .* from h.Schema\(\)`
	return chat.Function{Name: h.Name(), Parameters: map[string]any{"properties": h.Schema()["properties"]}}
}

// Catalogue lists the names of the parameters, for people.
func Catalogue(t *wire.Listing) map[string]any {
	var names []string
	properties, _ := t.InputSchema["properties"].(map[string]any)
	for name := range properties {
		names = append(names, name)
	}
	return map[string]any{"name": t.Name, "description": t.Description, "parameters": names}
}
