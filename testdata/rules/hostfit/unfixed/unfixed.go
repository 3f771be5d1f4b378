// Package unfixed has the lists for which no one edit is plainly right, and those
// that are in order.
package unfixed

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"sort"

	"example.com/rules/hostfit/sdk"
)

func Collected(s sdk.Source) sdk.Function {
	required := slices.Collect(maps.Keys(s.InputSchema.Properties)) // want `lists required in the order of a map`
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Required: required}}
}

func ByUnsortedKeys(byName map[string]sdk.Source) (tools []sdk.Function) {
	names := slices.Collect(maps.Keys(byName)) // want `lists the tools in the order of a map`
	for _, name := range names {
		tools = append(tools, sdk.Function{Name: name, Parameters: byName[name].InputSchema})
	}
	return tools
}

func Draining(byName map[string]sdk.Source) (tools []sdk.Function) {
	for name, s := range byName {
		tools = append(tools, sdk.Function{Name: name, Parameters: s.InputSchema}) // want `lists the tools in the order of a map`
		delete(byName, name)
	}
	return tools
}

func SortsAnother(s sdk.Source) sdk.Function {
	required := slices.Collect(maps.Keys(s.InputSchema.Properties)) // want `lists required in the order of a map`
	sort.Strings(slices.Clone(required))
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Required: required}}
}

func SortedKeys(s sdk.Source) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Required: slices.Sorted(maps.Keys(s.InputSchema.Properties))}}
}

func SortedIfLong(s sdk.Source) sdk.Function {
	schema := &sdk.Schema{}
	for name := range s.InputSchema.Properties {
		schema.Required = append(schema.Required, name)
	}
	if len(schema.Required) > 1 {
		sort.Strings(schema.Required)
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func SortedByHand(s sdk.Source) sdk.Function {
	var names []string
	for name := range s.InputSchema.Properties {
		names = append(names, name)
	}
	for i := 1; i < len(names); i++ {
		for j := i; j > 0 && names[j] < names[j-1]; j-- {
			names[j], names[j-1] = names[j-1], names[j]
		}
	}
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Required: names}}
}

func SortedTools(byName map[string]sdk.Source) (tools []sdk.Function) {
	for _, s := range byName {
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema})
	}
	sort.Slice(tools, func(i, j int) bool { return tools[i].Name < tools[j].Name })
	return tools
}

type byName []sdk.Function

func (b byName) Len() int           { return len(b) }
func (b byName) Less(i, j int) bool { return b[i].Name < b[j].Name }
func (b byName) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }

func SortedByInterface(sources map[string]sdk.Source) (tools []sdk.Function) {
	for _, s := range sources {
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema})
	}
	sort.Sort(byName(tools))
	return tools
}

func SortedSources(byName map[string]sdk.Source) (tools []sdk.Function) {
	var sources []sdk.Source
	for _, s := range byName {
		sources = append(sources, s)
	}
	slices.SortFunc(sources, func(a, b sdk.Source) int { return cmp.Compare(a.Name, b.Name) })
	for _, s := range sources {
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema})
	}
	return tools
}

func unsorted(byName map[string]sdk.Source) (tools []sdk.Function) {
	for _, s := range byName {
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema})
	}
	return tools
}

func SortedByCaller(byName map[string]sdk.Source) []sdk.Function {
	tools := unsorted(byName)
	slices.SortFunc(tools, func(a, b sdk.Function) int { return cmp.Compare(a.Name, b.Name) })
	return tools
}

// OneListEach builds a list within each round, in the order of a slice.
func OneListEach(s sdk.Source) sdk.Function {
	properties := map[string]*sdk.Schema{}
	for name, p := range s.InputSchema.Properties {
		var required []string
		for _, r := range p.Required {
			required = append(required, r)
		}
		properties[name] = &sdk.Schema{Required: required}
	}
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Properties: properties}}
}

// OneKey adds to the list in only one round.
func OneKey(s sdk.Loose) sdk.Function {
	schema := &sdk.Schema{}
	for key, value := range s.InputSchema {
		switch list, _ := value.([]any); key {
		case "required":
			for _, item := range list {
				if name, ok := item.(string); ok {
					schema.Required = append(schema.Required, name)
				}
			}
		case "type":
			schema.Type, _ = value.(string)
		}
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func Searched(names []string, byID map[int]sdk.Source) (tools []sdk.Function) {
	for _, name := range names {
		for _, s := range byID {
			if s.Name == name {
				tools = append(tools, sdk.Function{Name: s.Name, Parameters: s.InputSchema})
			}
		}
	}
	return tools
}

func IntoMap(byName map[string]sdk.Source) (map[string]sdk.Function, []string) {
	tools := map[string]sdk.Function{}
	var names []string
	for name, s := range byName {
		tools[name], names = sdk.Function{Name: s.Name, Parameters: s.InputSchema}, append(names, name)
	}
	return tools, names
}

func RequestEach(agents map[string][]sdk.Source) (requests []sdk.Request) {
	for _, sources := range agents {
		var req sdk.Request
		for _, s := range sources {
			req.Tools = append(req.Tools, sdk.Wrapper{Function: &sdk.Function{Name: s.Name, Parameters: s.InputSchema}})
		}
		requests = append(requests, req)
	}
	return requests
}

func ThroughJSON(s sdk.Source) (sdk.Function, error) {
	required := slices.Collect(maps.Keys(s.InputSchema.Properties)) // want `lists required in the order of a map`
	text, err := json.Marshal(map[string]any{"type": s.InputSchema.Type, "required": append([]string{}, required...)})
	if err != nil {
		return sdk.Function{}, err
	}
	var schema sdk.Schema
	err = json.Unmarshal(text, &schema)
	return sdk.Function{Name: s.Name, Parameters: &schema}, err
}
