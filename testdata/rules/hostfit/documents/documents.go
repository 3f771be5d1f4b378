// Package documents makes tools for Bedrock, whose documents have an encoder of their own.
package documents

import (
	"encoding/json"

	"example.com/rules/hostfit/documents/document"
	"example.com/rules/hostfit/sdk"
)

type ToolSpecification struct {
	Name, Description string
	InputSchema       document.Interface
}

func FromText(r sdk.Raw) ToolSpecification {
	return ToolSpecification{Name: r.Name, InputSchema: document.NewLazyDocument(r.Parameters)} // want `makes a Bedrock document of a json(text)?\.`
}

func FromStruct(s sdk.Source) ToolSpecification {
	return ToolSpecification{Name: s.Name, InputSchema: document.NewLazyDocument(s.InputSchema)} // want `document of a sdk.Schema`
}

func FromMap(r sdk.Raw) (ToolSpecification, error) {
	var schema map[string]any
	err := json.Unmarshal(r.Parameters, &schema)
	return ToolSpecification{Name: r.Name, InputSchema: document.NewLazyDocument(schema)}, err
}
