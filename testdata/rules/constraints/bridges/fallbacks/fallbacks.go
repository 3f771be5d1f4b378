// Package fallbacks loses a whole schema, or a list in one, on one path.
package fallbacks

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"example.com/rules/constraints/bridges/sdk/chat"
)

type Loose struct {
	Name, Description string
	InputSchema       any
}

type Raw struct {
	Name, Description string
	InputSchema       json.RawMessage
}

type Mapped struct {
	Name, Description string
	InputSchema       map[string]any
}

func OneForm(t Loose) chat.Function {
	schema := map[string]any{"type": "object"}
	if m, ok := t.InputSchema.(map[string]any); ok { // want `silently loses t.InputSchema unless it is a map\[string\]any`
		maps.Copy(schema, m)
	}
	return chat.Function{Name: t.Name, Parameters: schema}
}

func OneFormUnchecked(t Loose) chat.Function {
	m, _ := t.InputSchema.(map[string]any) // want `silently loses`
	return chat.Function{Name: t.Name, Parameters: m}
}

func OneFormOrPlaceholder(t Loose) chat.Function {
	m, _ := t.InputSchema.(map[string]any) // want `silently loses`
	if m == nil {
		m = map[string]any{"type": "object"}
	}
	return chat.Function{Name: t.Name, Parameters: m}
}

func OtherFormsSkipped(all []Loose) (out []chat.Function) {
	for _, t := range all {
		m, ok := t.InputSchema.(map[string]any) // want `silently loses`
		if !ok {
			continue
		}
		out = append(out, chat.Function{Name: t.Name, Parameters: m})
	}
	return out
}

func OtherFormsSkippedWithWarning(all []Loose) (out []chat.Function) {
	for _, t := range all {
		m, ok := t.InputSchema.(map[string]any)
		if !ok {
			slog.Warn("skipped", "tool", t.Name)
			continue
		}
		out = append(out, chat.Function{Name: t.Name, Parameters: m})
	}
	return out
}

func OtherFormsRefused(t Loose) (chat.Function, error) {
	m, ok := t.InputSchema.(map[string]any)
	if !ok && t.InputSchema != nil {
		return chat.Function{}, fmt.Errorf("the schema is a %T", t.InputSchema)
	}
	return chat.Function{Name: t.Name, Parameters: m}, nil
}

func NilRefused(t Loose) (chat.Function, error) {
	m, _ := t.InputSchema.(map[string]any)
	if len(m) == 0 {
		return chat.Function{}, errors.New("no usable schema")
	}
	return chat.Function{Name: t.Name, Parameters: m}, nil
}

func asMap(schema any) (m map[string]any) {
	if m, ok := schema.(map[string]any); ok {
		return m
	}
	data, _ := json.Marshal(schema)
	_ = json.Unmarshal(data, &m)
	return m
}

func OtherFormsRecoded(t Loose) chat.Function {
	return chat.Function{Name: t.Name, Parameters: asMap(t.InputSchema)}
}

type Free struct {
	Name, Description string
	Parameters        any
}

func OnlyInspected(t Loose) Free {
	f := Free{Name: t.Name, Parameters: t.InputSchema}
	if m, ok := t.InputSchema.(map[string]any); ok {
		f.Description, _ = m["description"].(string)
	}
	return f
}

func ErrorDropped(t Raw) chat.Function {
	f := chat.Function{Name: t.Name}
	_ = json.Unmarshal(t.InputSchema, &f.Parameters) // want `silently loses t.InputSchema when it does not decode`
	return f
}

func decode(data []byte) (map[string]any, error) {
	var m map[string]any
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("schema: %w", err)
	}
	return m, nil
}

// unproven: UndecodedSkipped
func UndecodedSkipped(all []Raw) (out []chat.Function) {
	for _, t := range all {
		if m, err := decode(t.InputSchema); err == nil {
			out = append(out, chat.Function{Name: t.Name, Parameters: m})
		}
	}
	return out
}

func ErrorsGathered(all []Raw) (out []chat.Function, _ error) {
	var errs []error
	for _, t := range all {
		var m map[string]any
		if err := json.Unmarshal(t.InputSchema, &m); err != nil {
			errs = append(errs, err)
			continue
		}
		out = append(out, chat.Function{Name: t.Name, Parameters: m})
	}
	return out, errors.Join(errs...)
}

func ErrorLogged(t Raw) chat.Function {
	var m map[string]any
	if err := json.Unmarshal(t.InputSchema, &m); err != nil {
		slog.Warn("cannot decode", "err", err)
		m = map[string]any{"type": "object"}
	}
	return chat.Function{Name: t.Name, Parameters: m}
}

func UndecodedPassedOn(t Raw) Free {
	var m map[string]any
	if json.Unmarshal(t.InputSchema, &m) != nil {
		return Free{Name: t.Name, Parameters: t.InputSchema}
	}
	return Free{Name: t.Name, Parameters: m}
}

func TooHardReplaced(t Mapped) chat.Function {
	schema := t.InputSchema
	if _, ok := schema["$defs"]; ok { // want `silently loses t.InputSchema on one side of this test`
		schema = map[string]any{"type": "object"}
	}
	return chat.Function{Name: t.Name, Parameters: schema}
}

func EmptyReplaced(t Mapped) chat.Function {
	schema := t.InputSchema
	if len(schema) == 0 || schema["properties"] == nil {
		schema = map[string]any{"type": "object"}
	}
	return chat.Function{Name: t.Name, Parameters: schema}
}

func InspectedAndFiltered(all []Mapped, hidden map[string]bool) (out []chat.Function) {
	for _, t := range all {
		name := t.Name
		if t.InputSchema["type"] != "object" {
			name += "_raw"
		}
		if hidden[t.Name] {
			continue
		}
		out = append(out, chat.Function{Name: name, Parameters: t.InputSchema})
	}
	return out
}

func rest(schema map[string]any) map[string]any {
	out := map[string]any{}
	for key, v := range schema {
		if key != "properties" && key != "required" {
			out[key] = v
		}
	}
	return out
}

func RequiredAsStrings(t Mapped) chat.Custom {
	var required []string
	if names, ok := t.InputSchema["required"].([]string); ok { // want `takes t.InputSchema\["required"\] only as a \[\]string`
		required = names
	}
	return chat.Custom{Name: t.Name, InputSchema: chat.InputSchema{Properties: t.InputSchema["properties"], Required: required, ExtraFields: rest(t.InputSchema)}}
}

func RequiredInBothForms(t Mapped) chat.Custom {
	required, ok := t.InputSchema["required"].([]string)
	if list, isList := t.InputSchema["required"].([]any); !ok && isList {
		for _, name := range list {
			required = append(required, fmt.Sprint(name))
		}
	}
	return chat.Custom{Name: t.Name, InputSchema: chat.InputSchema{Properties: t.InputSchema["properties"], Required: required, ExtraFields: rest(t.InputSchema)}}
}

func objectOrNil(schema map[string]any) any {
	if schema["type"] != "object" { // want `silently loses t.InputSchema on one side`
		return nil
	}
	return schema
}

func NilUnlessObject(t Mapped) Free {
	return Free{Name: t.Name, Parameters: objectOrNil(t.InputSchema)}
}

func LongSkipped(all []Raw) (out []Free) {
	for _, t := range all {
		if len(t.InputSchema) > 4096 { // want `on one side`
			continue
		}
		out = append(out, Free{Name: t.Name, Parameters: t.InputSchema})
	}
	return out
}

func ShortReplaced(t Raw) Free {
	if len(t.InputSchema) <= len("{}") {
		return Free{Name: t.Name, Parameters: map[string]any{"type": "object"}}
	}
	return Free{Name: t.Name, Parameters: t.InputSchema}
}

func SkippedListed(all []Loose) (out []chat.Function, skipped []string) {
	for _, t := range all {
		if m, ok := t.InputSchema.(map[string]any); ok {
			out = append(out, chat.Function{Name: t.Name, Parameters: m})
		} else {
			skipped = append(skipped, t.Name)
		}
	}
	return out, skipped
}

func FailureReturned(t Loose) (chat.Function, bool) {
	m, ok := t.InputSchema.(map[string]any)
	return chat.Function{Name: t.Name, Parameters: m}, ok
}

func clone(v any) any {
	switch v := v.(type) {
	case map[string]any:
		out := map[string]any{}
		for key, entry := range v {
			out[key] = clone(entry)
		}
		return out
	case []any:
		return append([]any{}, v...)
	}
	return v
}

func Cloned(t Loose) Free { return Free{Name: t.Name, Parameters: clone(t.InputSchema)} }

func RecodedIfEncodable(t Loose) chat.Function {
	m, ok := t.InputSchema.(map[string]any)
	if !ok {
		if data, err := json.Marshal(t.InputSchema); err == nil {
			_ = json.Unmarshal(data, &m)
		}
	}
	return chat.Function{Name: t.Name, Parameters: m}
}
