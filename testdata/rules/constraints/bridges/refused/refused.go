// Package refused leaves out what its host would refuse.
package refused

import "maps"

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type GeminiFunction struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters"`
}

func ForGemini(t Source) GeminiFunction {
	s := maps.Clone(t.InputSchema)
	delete(s, "additionalProperties")
	delete(s, "required") // want `deletes required`
	delete(s, "$defs")    // want `deletes \$defs`
	return GeminiFunction{t.Name, t.Description, s}
}

type OpenAIFunction struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters"`
	Strict      bool           `json:"strict"`
}

func closed(schema map[string]any) map[string]any {
	s := maps.Clone(schema)
	s["additionalProperties"] = false // want `Loose overwrites additionalProperties`
	return s
}

func Strict(t Source) OpenAIFunction {
	return OpenAIFunction{t.Name, t.Description, closed(t.InputSchema), true}
}

func Loose(t Source) OpenAIFunction {
	return OpenAIFunction{t.Name, t.Description, closed(t.InputSchema), false}
}
