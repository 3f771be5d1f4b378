// Package forms tests the Go type of one keyword's value.
package forms

type Skill struct {
	Name, Description string
	InputSchema       map[string]any
}

type Shape struct {
	Type     string
	Required []string
}

type Card struct {
	Name, Description string
	Parameters        Shape
}

func texts(list []any) (out []string) {
	for _, v := range list {
		if s, ok := v.(string); ok {
			out = append(out, s)
		}
	}
	return out
}

func ChainOfBothLists(s Skill) Card {
	var shape Shape
	if names, ok := s.InputSchema["required"].([]string); ok {
		shape.Required = names
	} else if list, ok := s.InputSchema["required"].([]any); ok {
		shape.Required = texts(list)
	}
	return Card{Name: s.Name, Parameters: shape}
}

func NoDecodedList(s Skill) Card {
	var shape Shape
	switch names := s.InputSchema["required"].(type) { // want `silently loses s.InputSchema\["required"\] when its Go type has no case`
	case []string:
		shape.Required = names
	case string:
		shape.Required = []string{names}
	}
	return Card{Name: s.Name, Parameters: shape}
}

func TypeAsStringOrList(s Skill) Card {
	var shape Shape
	switch kind := s.InputSchema["type"].(type) {
	case string:
		shape.Type = kind
	case []any:
		shape.Type = texts(kind)[0]
	}
	return Card{Name: s.Name, Parameters: shape}
}

func TypeWithoutDecodedList(s Skill) Card {
	var shape Shape
	switch kind := s.InputSchema["type"].(type) { // want `when its Go type has no case`
	case string:
		shape.Type = kind
	case []string:
		shape.Type = kind[0]
	}
	return Card{Name: s.Name, Parameters: shape}
}
