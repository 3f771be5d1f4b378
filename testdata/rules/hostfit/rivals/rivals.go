// Package rivals fills tools that have two fields for one schema.
package rivals

import (
	"encoding/json"

	"example.com/rules/hostfit/gemini"
	"example.com/rules/hostfit/sdk"
)

func typed(s *sdk.Schema) *gemini.Schema {
	if s == nil {
		return nil
	}
	return &gemini.Schema{Type: gemini.Object, Required: s.Required}
}

func InLiteral(s sdk.Optional) *gemini.Declaration {
	return &gemini.Declaration{Name: s.Name, Parameters: typed(s.InputSchema), ParametersJsonSchema: s.InputSchema} // want `sets both Parameters and ParametersJsonSchema of gemini.Declaration`
}

func ByStores(all []sdk.Optional) (tools []*gemini.Declaration) {
	for _, s := range all {
		d := &gemini.Declaration{Name: s.Name}
		if s.InputSchema != nil {
			d.Parameters = typed(s.InputSchema)
			d.ParametersJsonSchema = s.InputSchema // want `sets both`
		}
		tools = append(tools, d)
	}
	return tools
}

func DefaultStays(s sdk.Opaque) *gemini.Declaration {
	d := &gemini.Declaration{Name: s.Name, Parameters: &gemini.Schema{Type: gemini.Object}}
	if s.InputSchema != nil {
		d.ParametersJsonSchema = s.InputSchema // want `sets both`
	}
	return d
}

func DefaultGoes(s sdk.Opaque) *gemini.Declaration {
	d := &gemini.Declaration{Name: s.Name, Parameters: &gemini.Schema{Type: gemini.Object}}
	if s.InputSchema != nil {
		d.ParametersJsonSchema = s.InputSchema
		d.Parameters = nil
	}
	return d
}

func Fallback(all []sdk.Opaque) (tools []gemini.Declaration) {
	for _, s := range all {
		d := gemini.Declaration{Name: s.Name, ParametersJsonSchema: s.InputSchema}
		if s.InputSchema == nil {
			d.Parameters = &gemini.Schema{Type: gemini.Object}
		}
		tools = append(tools, d)
	}
	return tools
}

func ByOption(all []sdk.Optional, raw bool) (tools []*gemini.Declaration) {
	for _, s := range all {
		d := &gemini.Declaration{Name: s.Name}
		if raw {
			d.ParametersJsonSchema = s.InputSchema
		}
		if !raw {
			d.Parameters = typed(s.InputSchema)
		}
		tools = append(tools, d)
	}
	return tools
}

type Tool struct {
	Name, Description string
	InputSchema       sdk.Schema
	RawInputSchema    json.RawMessage
}

type Either struct {
	Name, Description    string
	Parameters           *sdk.Schema
	ParametersJsonSchema any
}

// EachToEach has a source that fills only one of its own two.
func EachToEach(e Either) gemini.Declaration {
	return gemini.Declaration{Name: e.Name, Parameters: typed(e.Parameters), ParametersJsonSchema: e.ParametersJsonSchema}
}

func newTool(name string) Tool { return Tool{Name: name, InputSchema: sdk.Schema{Type: "object"}} }

func RawBesideDefault(s sdk.Raw) Tool {
	t := newTool(s.Name)
	t.RawInputSchema = s.Parameters // want `sets both InputSchema and RawInputSchema of Tool`
	return t
}

func RawInPlaceOfDefault(s sdk.Raw) Tool {
	t := newTool(s.Name)
	t.RawInputSchema = s.Parameters
	t.InputSchema.Type = ""
	return t
}

func RawAfterReset(s sdk.Raw) Tool {
	t := newTool(s.Name)
	t.InputSchema, t.RawInputSchema = sdk.Schema{}, s.Parameters
	return t
}
