// Package recopied has a bridge that switches on an entry of a recursive copy, which may seem to be any entry.
package recopied

import "slices"

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Schema struct {
	Type  []string `json:"type"`
	Items *Schema  `json:"items"`
}

type Function struct {
	Name, Description string
	Parameters        *Schema
}

func clone(v any) any {
	if m, ok := v.(map[string]any); ok {
		out := map[string]any{}
		for key, entry := range m {
			out[key] = clone(entry)
		}
		return out
	}
	return v
}

func convert(s map[string]any) *Schema {
	out := new(Schema)
	switch value := s["type"].(type) {
	case string:
		out.Type = []string{value}
	case []any:
		for _, name := range value {
			out.Type = append(out.Type, name.(string))
		}
	}
	if items, ok := s["items"].(map[string]any); ok {
		out.Items = convert(items)
	}
	return out
}

func TakesEveryForm(t Source) Function {
	s := t.InputSchema
	if s == nil {
		s = map[string]any{"type": "object"}
	}
	s = clone(s).(map[string]any)
	if names, ok := s["required"].([]string); ok {
		s["required"] = slices.Sorted(slices.Values(names))
	}
	return Function{t.Name, t.Description, convert(s)}
}
