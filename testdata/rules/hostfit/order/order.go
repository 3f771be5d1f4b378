// Package order collects lists from maps. Every finding in it has a fix.
package order

import (
	"encoding/json"

	"example.com/rules/hostfit/sdk"
)

func Required(s sdk.Source) sdk.Function {
	required := []string{}
	for name, p := range s.InputSchema.Properties {
		if !p.Optional {
			required = append(required, name) // want `Required lists required in the order of a map, so requests differ`
		}
	}
	return sdk.Function{Name: s.Name, Parameters: map[string]any{"required": required}}
}

func InField(s sdk.Source) sdk.Function {
	schema := &sdk.Schema{Type: s.InputSchema.Type}
	for name := range s.InputSchema.Properties {
		schema.Required = append(schema.Required, name) // want `lists required in the order of a map`
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func Counted(s sdk.Source) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Type: s.InputSchema.Type, Required: keys(s.InputSchema.Properties)}}
}

func keys[V any](m map[string]V) []string {
	names := make([]string, len(m))
	i := 0
	for name := range m {
		names[i] = name // want `Counted lists required in the order of a map via keys`
		i++
	}
	return names
}

func Encoded(s sdk.Source) (sdk.Raw, error) {
	var names []string
	for name := range s.InputSchema.Properties {
		names = append(names, name) // want `lists required in the order of a map`
	}
	required := make([]any, 0, len(names))
	for _, name := range names {
		required = append(required, name)
	}
	text, err := json.Marshal(map[string]any{"type": s.InputSchema.Type, "required": required})
	return sdk.Raw{Name: s.Name, Parameters: text}, err
}

func Tools(byName map[string]sdk.Source) (req sdk.Request) {
	for _, s := range byName {
		f := &sdk.Function{Name: s.Name, Parameters: s.InputSchema}
		req.Tools = append(req.Tools, sdk.Wrapper{Type: "function", Function: f}) // want `Tools lists the tools in the order of a map`
	}
	return req
}

type Registry struct{ servers map[string][]sdk.Source }

func (r *Registry) Body() ([]byte, error) {
	var tools []sdk.Function
	for server, sources := range r.servers { // each has several
		for _, s := range sources {
			tools = append(tools, sdk.Function{Name: server + s.Name, Parameters: s.InputSchema}) // want `lists the tools in the order of a map`
		}
	}
	return json.Marshal(map[string]any{"tools": tools})
}

func convert(s sdk.Source) sdk.Function { return sdk.Function{Name: s.Name, Parameters: s.InputSchema} }

// ByCaller is no bridge, since convert is.
func ByCaller(byName map[string]sdk.Source) (tools []sdk.Function) {
	for name := range byName {
		tools = append(tools, convert(byName[name])) // want `ByCaller lists the tools in the order of a map`
	}
	return tools
}

type (
	outer  struct{ Value *middle }
	middle struct{ Value inner }
	inner  struct{ Value struct{ Tool sdk.Wrapper } }
)

func Wrapped(byName map[string]sdk.Source) (tools []outer) {
	for _, s := range byName {
		var in inner
		in.Value.Tool.Function = &sdk.Function{Name: s.Name, Parameters: s.InputSchema}
		tools = append(tools, outer{&middle{in}}) // want `Wrapped lists the tools in the order of a map`
	}
	return tools
}
