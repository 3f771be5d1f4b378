// Package openai is a converter with one fault, for the README.
package openai

// A Tool is the program's own definition.
type Tool struct {
	Name, Description string
	Parameters        map[string]Parameter
}

// A Parameter is one argument of a tool.
type Parameter struct {
	Type string
	Enum []string
}

type function struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters"`
}

func toFunction(t Tool) function {
	properties := map[string]any{}
	for name, p := range t.Parameters {
		property := map[string]any{}
		if p.Type != "" {
			property["type"] = p.Type
		}
		properties[name] = property
	}
	return function{t.Name, t.Description, map[string]any{"type": "object", "properties": properties}}
}
