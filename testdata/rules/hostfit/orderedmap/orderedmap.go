// Package orderedmap fills a map that keeps the order in which it is filled.
package orderedmap

import (
	"maps"
	"slices"

	"example.com/rules/hostfit/sdk"
)

type OrderedMap struct {
	first *pair
}

type pair struct {
	key   string
	value any
	next  *pair
}

func (m *OrderedMap) Set(key string, value any) { m.first = &pair{key, value, m.first} }

type Schema struct {
	Properties *OrderedMap `json:"properties,omitempty"`
}

func properties(m map[string]any, keys []string) *OrderedMap {
	ordered := new(OrderedMap)
	for _, name := range keys {
		ordered.Set(name, m[name])
	}
	return ordered
}

func InMapOrder(t sdk.Info) sdk.Function {
	ordered := new(OrderedMap)
	for name, p := range maps.All(t.Parameters) {
		ordered.Set(name, p) // want `lists the properties in the order of a map`
	}
	return sdk.Function{Name: t.Name, Parameters: Schema{ordered}}
}

func ByUnsortedKeys(t sdk.Info) sdk.Function {
	keys := slices.Collect(maps.Keys(t.Parameters)) // want `lists the properties in the order of a map`
	return sdk.Function{Name: t.Name, Parameters: Schema{properties(t.Parameters, keys)}}
}

func BySortedKeys(t sdk.Info) sdk.Function {
	return sdk.Function{Name: t.Name, Parameters: Schema{properties(t.Parameters, slices.Sorted(maps.Keys(t.Parameters)))}}
}
