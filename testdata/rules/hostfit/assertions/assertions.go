// Package assertions takes schemas apart.
package assertions

import (
	"encoding/json"
	"fmt"

	"example.com/rules/hostfit/sdk"
)

func Unchecked(s sdk.Loose) sdk.Function {
	out := &sdk.Schema{Type: s.InputSchema["type"].(string), Properties: map[string]*sdk.Schema{}}
	for name, p := range s.InputSchema["properties"].(map[string]any) { // want `asserts that "properties" is map\[string\]any, and so panics on a valid tool that lacks it`
		property := p.(map[string]any) // want `an element of "properties" is map\[string\]any, and so panics on a valid tool that has it in another form`
		if t, ok := property["type"]; ok {
			out.Properties[name] = &sdk.Schema{Type: t.(string)} // want `"type" is string, and so panics on a valid tool that has it in another form`
		}
	}
	if s.InputSchema["required"] != nil {
		out.Required = s.InputSchema["required"].([]string) // want `"required" is \[\]string, .* another form`
	}
	title := s.Meta["title"].(string) // want `"title" is string, .* lacks it`
	return sdk.Function{Name: title, Parameters: out}
}

func Checked(s sdk.Loose) sdk.Function {
	out := &sdk.Schema{Properties: map[string]*sdk.Schema{}}
	if properties, ok := s.InputSchema["properties"]; ok {
		for name, p := range properties.(map[string]any) {
			switch p.(type) {
			case map[string]any:
				t, _ := p.(map[string]any)["type"].(string)
				out.Properties[name] = &sdk.Schema{Type: t}
			}
		}
	}
	required, _ := s.InputSchema["required"].([]any)
	for _, name := range required {
		out.Required = append(out.Required, name.(string))
	}
	return sdk.Function{Name: s.Name, Parameters: out}
}

func ByKey(s sdk.Loose) sdk.Function {
	out := map[string]any{}
	for key, v := range s.InputSchema {
		switch key {
		case "description":
			out[key] = v.(string)
		case "additionalProperties":
			out[key] = v.(bool) // want `"additionalProperties" is bool`
		case "minProperties":
			out[key] = v.(int) // want `"minProperties" is int`
		case "maxProperties":
			out[key] = v.(float64)
		}
	}
	return sdk.Function{Name: s.Name, Parameters: out}
}

func Whole(s sdk.Opaque) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: s.InputSchema.(map[string]any)} // want `InputSchema is map\[string\]any`
}

type Lister struct{ List func() []sdk.Opaque }

// OfReply asserts the form that decoded JSON has.
func OfReply(l Lister) (tools []sdk.Function) {
	for _, s := range l.List() {
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema.(map[string]any)})
	}
	return tools
}

func Decoded(s sdk.Source) (sdk.Function, error) {
	text, _ := json.Marshal(s.InputSchema)
	var doc map[string]any
	if err := json.Unmarshal(text, &doc); err != nil {
		return sdk.Function{}, err
	}
	delete(doc["properties"].(map[string]any), "ctx") // want `lacks it`
	return sdk.Function{Name: s.Name, Parameters: doc}, nil
}

func OwnMap(s sdk.Source) sdk.Function {
	doc := map[string]any{"properties": map[string]any{}}
	for name, p := range s.InputSchema.Properties {
		doc["properties"].(map[string]any)[name] = p
	}
	return sdk.Function{Name: s.Name, Parameters: doc}
}

func Recovered(s sdk.Loose) (f sdk.Function, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", s.Name, cause)
		}
	}()
	return sdk.Function{Name: s.Name, Parameters: s.InputSchema["properties"].(map[string]any)}, nil
}

type ToolHandle struct {
	Slug        string
	InputSchema map[string]any
}

type Tool struct {
	Input any
	Run   func(args map[string]any) string
}

// ToHostTool asserts something of a call's arguments, which are no part of the tool.
func ToHostTool(h *ToolHandle) *Tool {
	return &Tool{Input: h.InputSchema, Run: func(args map[string]any) string { return args["path"].(string) }}
}
