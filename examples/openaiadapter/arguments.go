package openaiadapter

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A shape is as much of the handle's schema as tells which properties are optional.
type shape struct {
	Properties map[string]shape `json:"properties"`
	Required   []string         `json:"required"`
	Items      *shape           `json:"items"`
	AnyOf      []shape          `json:"anyOf"`
	Ref        string           `json:"$ref"`
	Defs       map[string]shape `json:"$defs"`
}

// withoutFillers returns the model's arguments without the nulls that stand for
// optional properties left out. A required property keeps its null.
func (root shape) withoutFillers(arguments string) (json.RawMessage, error) {
	decoder := json.NewDecoder(strings.NewReader(arguments))
	decoder.UseNumber() // a float64 would round a large ID
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("the arguments are not JSON: %w", err)
	}
	root.dropFillers(root, value, nil)
	return json.Marshal(value)
}

// dropFillers edits a value of the schema s. The references that have been
// followed for this value are in seen, which ends a cycle of them.
func (root shape) dropFillers(s shape, value any, seen []string) {
	if s.Ref != "" && !slices.Contains(seen, s.Ref) {
		target := root
		if name, ok := strings.CutPrefix(s.Ref, "#/$defs/"); ok {
			target = root.Defs[name]
		}
		root.dropFillers(target, value, append(seen, s.Ref))
	}
	for _, branch := range s.AnyOf {
		root.dropFillers(branch, value, seen)
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if s.Items != nil {
				root.dropFillers(*s.Items, item, nil)
			}
		}
	case map[string]any:
		// A strict object has all the properties of its schema and no others,
		// which tells the branches of anyOf apart.
		if !maps.EqualFunc(value, s.Properties, func(any, shape) bool { return true }) {
			return
		}
		for name, member := range value {
			if member == nil && !slices.Contains(s.Required, name) {
				delete(value, name)
			}
			root.dropFillers(s.Properties[name], member, nil)
		}
	}
}
