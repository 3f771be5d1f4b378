// Package bridges writes to the source tool in code that does not use the standard's types.
package bridges

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sort"
	"strings"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func FillsInType(t *wire.Listing) chat.Function {
	schema := t.InputSchema
	if _, ok := schema["type"]; !ok {
		schema["type"] = "object" // want `writes t.InputSchema`
	}
	return chat.Function{Name: t.Name, Parameters: schema}
}

func FillsInTypeOfClone(t *wire.Listing) chat.Function {
	schema := maps.Clone(t.InputSchema)
	schema["type"] = "object"
	return chat.Function{Name: t.Name, Parameters: schema}
}

func seal(schema map[string]any) {
	schema["additionalProperties"] = false // want `writes`
	props, _ := schema["properties"].(map[string]any)
	for _, p := range props {
		if child, ok := p.(map[string]any); ok {
			seal(child)
		}
	}
}

func SealsShallowCopy(t wire.Listing) *chat.Function {
	f := &chat.Function{Name: t.Name, Parameters: maps.Clone(t.InputSchema)}
	seal(f.Parameters)
	return f
}

func SealsDecodedCopy(t wire.Tool) (*chat.Function, error) {
	f := &chat.Function{Name: t.Name}
	if err := json.Unmarshal(t.RawInputSchema, &f.Parameters); err != nil {
		return nil, err
	}
	seal(f.Parameters)
	return f, nil
}

func AppendsToRequired(t wire.Tool) chat.Custom {
	required := slices.Insert(t.InputSchema.Required, 0, "reason") // want `Required`
	return chat.Custom{Name: t.Name, InputSchema: chat.InputSchema{Properties: t.InputSchema.Properties, Required: required}}
}

func OwnScalarField(t wire.Tool) chat.Function {
	t.InputSchema.Type = "object"
	return chat.Function{Name: t.Name, Parameters: map[string]any{"type": t.InputSchema.Type, "properties": t.InputSchema.Properties}}
}

func ThroughGetter(t kit.Tool) chat.Custom {
	info := t.Info()
	sort.Strings(info.Required) // want `Required`
	return chat.Custom{Name: info.Name, InputSchema: chat.InputSchema{Properties: info.Parameters, Required: info.Required}}
}

type Session struct {
	tools []*wire.Listing
	req   chat.Request
}

func (s *Session) FieldOfReceiver() {
	for _, t := range s.tools {
		delete(t.InputSchema, "$schema") // want `deletes from`
		s.req.Tools = append(s.req.Tools, chat.Tool{Function: &chat.Function{Name: t.Name, Parameters: t.InputSchema}})
	}
}

func (s *Session) WritesItself() {
	s.req.Tools = s.req.Tools[:0]
	for _, t := range s.tools {
		s.req.Tools = append(s.req.Tools, chat.Tool{Function: &chat.Function{Name: t.Name, Parameters: t.InputSchema}})
	}
}

func Assertion(v any) (f chat.Function) {
	if t, ok := v.(*wire.Listing); ok {
		t.Name = strings.ToLower(t.Name) // want `writes`
		f = chat.Function{Name: t.Name, Parameters: t.InputSchema}
	}
	return f
}

func CallResult(ctx context.Context, c wire.Client) (out []chat.Function, err error) {
	listed, err := c.List(ctx)
	for _, t := range listed {
		delete(t.InputSchema, "$id")
		out = append(out, chat.Function{Name: t.Name, Parameters: t.InputSchema})
	}
	return out, err
}

func EditsAndReturnsSameType(t *wire.Listing) *wire.Listing {
	t.InputSchema["type"] = "object"
	return t
}

func Filters(tools []*wire.Listing) []*wire.Listing {
	return slices.DeleteFunc(tools, func(t *wire.Listing) bool { return t.InputSchema == nil })
}
