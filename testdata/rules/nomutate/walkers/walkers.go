// Package walkers has bridges that edit any JSON in place, recursively.
package walkers

import (
	"encoding/json"
	"maps"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func normalise(v any) any {
	switch x := v.(type) {
	case map[string]any:
		if c, ok := x["const"].(string); ok {
			x["enum"] = []any{c}
			delete(x, "const")
		}
		for key, entry := range x {
			x[key] = normalise(entry)
		}
	case []any:
		for i, entry := range x {
			x[i] = normalise(entry)
		}
	}
	return v
}

func require(m map[string]any) {
	if properties, ok := m["properties"].(map[string]any); ok {
		required, _ := m["required"].([]any)
		for name := range properties {
			required = append(required, name)
		}
		m["required"] = required
	}
	for _, entry := range m {
		switch x := entry.(type) {
		case map[string]any:
			require(x)
		case []any:
			for _, item := range x {
				if schema, ok := item.(map[string]any); ok {
					require(schema)
				}
			}
		}
	}
}

func deepCopy(v any) any {
	switch x := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(x))
		for key, entry := range x {
			out[key] = deepCopy(entry)
		}
		return out
	case []any:
		out := make([]any, len(x))
		for i, entry := range x {
			out[i] = deepCopy(entry)
		}
		return out
	}
	return v
}

func throughJSON(s *Source) *Function {
	var m map[string]any
	data, _ := json.Marshal(s.InputSchema)
	_ = json.Unmarshal(data, &m)
	normalise(m)
	require(m)
	return &Function{Name: s.Name, Description: s.Description, Parameters: m}
}

func copied(s *Source) *Function {
	m := deepCopy(s.InputSchema).(map[string]any)
	normalise(m)
	require(m)
	return &Function{Name: s.Name, Description: s.Description, Parameters: m}
}

func untitle(m map[string]any) {
	delete(m, "title") // want `shallow deletes from s.InputSchema\[\*\]`
	for _, entry := range m {
		if schema, ok := entry.(map[string]any); ok {
			untitle(schema)
		}
	}
}

func shallow(s *Source) *Function {
	m := maps.Clone(s.InputSchema)
	untitle(m)
	return &Function{Name: s.Name, Description: s.Description, Parameters: m}
}
