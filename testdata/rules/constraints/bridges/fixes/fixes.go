// Package fixes forgets fields that both types have.
package fixes

import (
	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
)

type From struct {
	Name, Description         string
	InputSchema, OutputSchema map[string]any
	Strict                    bool
}

type To struct {
	Name, Description        string
	Parameters, OutputSchema map[string]any
	Strict                   bool
}

func OutputAndStrict(t From) *To { // want `never reads t.OutputSchema and t.Strict`
	return &To{
		Name:       t.Name,
		Parameters: t.InputSchema,
	}
}

func Required(tools []kit.Tool) (out []chat.Custom) { // want `never reads info.Required`
	for _, t := range tools {
		info := t.Info()
		out = append(out, chat.Custom{Name: info.Name, InputSchema: chat.InputSchema{Properties: info.Parameters}})
	}
	return out
}

type Optional struct {
	Name, Description string
	Parameters        map[string]any
	Strict            *bool
}

// OtherType has no fix, since the fields differ in type.
func OtherType(t From) Optional { // want `never reads t.Strict`
	return Optional{Name: t.Name, Parameters: t.InputSchema}
}
