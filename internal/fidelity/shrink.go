package fidelity

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// maxShrinkSteps bounds the calls that are spent on one tool.
const maxShrinkSteps = 300

// Shrink returns a small tool for which fails still reports true. It takes away one
// property or keyword at a time, and keeps each cut after which the tool is valid and
// still fails.
func (c *Cache) Shrink(sample Sample, fails func(Sample) bool) Sample {
	steps := 0
	try := func(smaller Sample) bool {
		if steps++; steps > maxShrinkSteps || c.source(smaller.InputSchema).problem() != nil || !fails(smaller) {
			return false
		}
		sample = smaller
		return true
	}
	withSchema := func(root any) Sample {
		smaller := sample
		smaller.InputSchema = json.RawMessage(tooljson.Format(root))
		return smaller
	}

	smaller := sample
	smaller.Description, smaller.OutputSchema = Plain().Description, nil
	try(smaller)
	root := tooljson.Decode(sample.InputSchema)
	for _, node := range tooljson.Walk(root) {
		// cut edits the node, and puts it back unless the tool still fails.
		cut := func(edit func()) bool {
			before := maps.Clone(node)
			if edit(); try(withSchema(root)) {
				return true
			}
			clear(node)
			maps.Copy(node, before)
			return false
		}
		names := tooljson.Keys(tooljson.Properties(node))
		if len(names) > 1 && !slices.ContainsFunc(names, func(name string) bool { return cut(func() { keepProperties(node, []string{name}) }) }) {
			for _, name := range names {
				rest := slices.DeleteFunc(tooljson.Keys(tooljson.Properties(node)), func(other string) bool { return other == name })
				cut(func() { keepProperties(node, rest) })
			}
		}
		for _, keyword := range tooljson.Keys(node) {
			if keyword != "type" && keyword != "properties" && keyword != "items" {
				cut(func() { delete(node, keyword) })
			}
		}
	}
	return sample
}

// keepProperties gives the schema new properties and required, with only the names.
func keepProperties(node tooljson.Object, names []string) {
	properties := maps.Clone(tooljson.Properties(node))
	maps.DeleteFunc(properties, func(name string, _ any) bool { return !slices.Contains(names, name) })
	node["properties"] = properties
	if required, ok := node["required"].([]any); ok {
		node["required"] = slices.DeleteFunc(slices.Clone(required), func(name any) bool { return properties[name.(string)] == nil })
	}
}
