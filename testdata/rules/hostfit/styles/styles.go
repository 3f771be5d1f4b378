// Package styles has tools that are maps, getters, recursive translators and requests
// that are sent.
package styles

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"sort"

	"example.com/rules/hostfit/gemini"
	"example.com/rules/hostfit/sdk"
)

func AsMaps(infos []sdk.Info) (tools []map[string]any) {
	for _, t := range infos {
		tools = append(tools, map[string]any{"type": "function", "function": map[string]any{
			"name": t.Name, "description": t.Description,
			"parameters": map[string]any{"type": "object", "properties": t.Parameters}, // want `null for properties`
		}})
	}
	return tools
}

func Sent(w io.Writer, byName map[string]sdk.Source) error {
	var tools []map[string]any
	for s := range maps.Values(byName) {
		tools = append(tools, map[string]any{"name": s.Name, "description": s.Description, "input_schema": s.InputSchema}) // want `lists the tools in the order of a map`
	}
	return json.NewEncoder(w).Encode(map[string]any{"tools": tools})
}

func FromMap(tool map[string]any) sdk.Function {
	schema, _ := tool["parameters"].(map[string]any)
	description := tool["description"].(string) // want `"description" is string, .* lacks it`
	return sdk.Function{Name: tool["name"].(string), Description: description, Parameters: schema} // want `may send null for Parameters`
}

type Tool interface {
	Name() string
	Description() string
	Parameters() map[string]any
}

func ByGetters(t Tool) sdk.Function {
	required := t.Parameters()["required"].([]string) // want `"required" is \[\]string`
	return sdk.Function{Name: t.Name(), Description: t.Description(), Parameters: &sdk.Schema{Required: required}}
}

func Recursive(s sdk.Optional) (sdk.Function, error) {
	schema, err := translate(s.InputSchema)
	return sdk.Function{Name: s.Name, Parameters: schema}, err
}

func translate(s *sdk.Schema) (map[string]any, error) {
	if s == nil {
		return nil, fmt.Errorf("no schema")
	}
	out := map[string]any{"type": s.Type}
	if s.Type != "object" {
		return out, nil
	}
	properties := make(map[string]any, len(s.Properties))
	var required []string
	for name, p := range s.Properties {
		child, err := translate(p)
		if err != nil {
			return nil, err
		}
		if properties[name] = child; !p.Optional {
			required = append(required, name)
		}
	}
	out["properties"] = properties
	if required != nil {
		sort.Strings(required)
		out["required"] = required
	}
	return out, nil
}

func split(s *sdk.Schema) (properties map[string]any, required []string) {
	if s == nil {
		return nil, nil
	}
	properties = map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		properties[name], required = s.Properties[name], append(required, name)
	}
	return properties, required
}

func Split(s sdk.Optional) sdk.Function {
	properties, required := split(s.InputSchema)
	if required == nil {
		required = []string{}
	}
	return sdk.Function{Name: s.Name, Parameters: map[string]any{
		"properties": properties, // want `null for properties`
		"required":   required,
	}}
}

func SplitIfThere(all []sdk.Optional) (tools []sdk.Function) {
	for _, s := range all {
		f := sdk.Function{Name: s.Name}
		if s.InputSchema != nil {
			properties, _ := split(s.InputSchema)
			f.Parameters = map[string]any{"properties": properties}
		}
		tools = append(tools, f)
	}
	return tools
}

type object struct {
	Properties map[string]any `json:"properties"`
	Required   []string       `json:"required"`
}

func (o *object) fill() {
	if o.Properties == nil {
		o.Properties = map[string]any{}
	}
	if len(o.Required) == 0 {
		o.Required = []string{}
	}
}

func FilledLater(all []sdk.Optional) (tools []sdk.Function) {
	for _, s := range all {
		o := &object{}
		o.Properties, o.Required = split(s.InputSchema)
		o.fill()
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: o})
	}
	return tools
}

type GeminiTool struct{ FunctionDeclarations []*gemini.Declaration }

func Declared(byName map[string]sdk.Loose) []GeminiTool {
	var tools []GeminiTool
	for s := range maps.Values(byName) {
		d := &gemini.Declaration{Name: s.Name, ParametersJsonSchema: s.InputSchema}
		tools = append(tools, GeminiTool{[]*gemini.Declaration{d}}) // want `lists the tools in the order of a map`
	}
	return tools
}

func EitherDialect(d *gemini.Declaration) (sdk.Function, error) {
	var source any = d.Parameters
	if d.ParametersJsonSchema != nil {
		source = d.ParametersJsonSchema
	}
	text, err := json.Marshal(source)
	if err != nil {
		return sdk.Function{}, err
	}
	var schema map[string]any
	if err := json.Unmarshal(text, &schema); err != nil {
		return sdk.Function{}, err
	}
	return sdk.Function{Name: d.Name, Parameters: schema}, nil // want `puts a gemini.Schema into Parameters` `may send null`
}

func DecodedByPointer(s sdk.Raw) (sdk.Function, error) {
	schema := object{}
	if err := json.Unmarshal(s.Parameters, &schema); err != nil {
		return sdk.Function{}, err
	}
	schema.fill()
	return sdk.Function{Name: s.Name, Parameters: schema}, nil
}
