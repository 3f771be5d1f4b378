// Package walkers has bridges that walk any JSON recursively, in several passes. There a
// value may be any of a hundred parts of the schema, and they must still fit the budget.
package walkers

import (
	"fmt"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func Keeps(t *wire.Listing) chat.Function {
	schema, _ := widen(clone(t.InputSchema)).(map[string]any)
	return chat.Function{Name: t.Name, Parameters: schema}
}

func Strips(t *wire.Listing) chat.Function {
	schema, _ := widen(clone(t.InputSchema)).(map[string]any)
	strip(schema)
	return chat.Function{Name: t.Name, Parameters: schema}
}

// unproven: Twice
func Twice(t *wire.Listing) chat.Function {
	schema, _ := widen(widen(clone(t.InputSchema))).(map[string]any)
	return chat.Function{Name: t.Name, Parameters: schema}
}

func clone(node any) any {
	switch node := node.(type) {
	case map[string]any:
		copied := make(map[string]any, len(node))
		for key, value := range node {
			copied[key] = clone(value)
		}
		return copied
	case []any:
		copied := make([]any, len(node))
		for i, value := range node {
			copied[i] = clone(value)
		}
		return copied
	}
	return node
}

// widen spells enums as text, and gives each array and object what a strict host wants.
func widen(node any) any {
	if list, ok := node.([]any); ok {
		widened := make([]any, len(list))
		for i, value := range list {
			widened[i] = widen(value)
		}
		return widened
	}
	schema, ok := node.(map[string]any)
	if !ok {
		return node
	}
	widened := map[string]any{}
	for key, value := range schema {
		switch value := value.(type) {
		case map[string]any:
			widened[key] = widen(value)
		case []any:
			widened[key] = widen(value)
		default:
			widened[key] = value
		}
	}
	switch names := schema["type"].(type) {
	case []any:
		for _, name := range names {
			widened["type"] = name
		}
	case []string:
		for _, name := range names {
			widened["type"] = name
		}
	}
	if names, ok := widened["required"].([]any); ok {
		widened["required"] = append([]any{}, names...)
	}
	if values, ok := widened["enum"].([]any); ok {
		texts := make([]any, len(values))
		for i, value := range values {
			texts[i] = fmt.Sprint(value)
		}
		widened["enum"] = texts
	}
	if items, ok := widened["items"].(map[string]any); ok && items["type"] == nil {
		items["type"] = "string"
		widened["items"] = items
	}
	if _, ok := widened["properties"]; !ok && widened["type"] == "object" {
		widened["properties"] = map[string]any{}
	}
	return widened
}

func strip(schema map[string]any) {
	delete(schema, "pattern") // want `Strips deletes pattern`
	for _, value := range schema {
		switch value := value.(type) {
		case map[string]any:
			strip(value)
		case []any:
			for _, item := range value {
				if item, ok := item.(map[string]any); ok {
					strip(item)
				}
			}
		}
	}
}
