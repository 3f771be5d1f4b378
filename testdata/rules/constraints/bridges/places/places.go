// Package places bridges between types that have room for only some keywords.
package places

import (
	"encoding/json"
)

type Object struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
}

type Listed struct {
	Name, Description string
	InputSchema       Object
}

type Function struct {
	Name, Description string
	ParamsJSONSchema  map[string]any
}

// UnmarshalJSON has a tool-shaped variable, which is no bridge's source.
func (f *Function) UnmarshalJSON(data []byte) error {
	var wire struct {
		Name, Description string
		Parameters        map[string]any
	}
	err := json.Unmarshal(data, &wire)
	*f = Function{wire.Name, wire.Description, wire.Parameters}
	return err
}

// ThroughMap reads all that an Object can hold.
func ThroughMap(l Listed) (any, error) {
	data, _ := json.Marshal(l.InputSchema)
	var m map[string]any
	err := json.Unmarshal(data, &m)
	return &Function{l.Name, l.Description, map[string]any{"type": m["type"], "properties": m["properties"]}}, err
}

// OnlyEncoded lets its artifact out as JSON.
func OnlyEncoded(l Listed) ([]byte, error) { // want `drops properties`
	return json.Marshal(Function{l.Name, l.Description, map[string]any{"type": l.InputSchema.Type}})
}

type remote struct {
	name, description string
	inputSchema       Object
	tidied            map[string]any
}

// function has the properties from another field.
func (r *remote) function() Function {
	return Function{r.name, r.description, map[string]any{"type": r.inputSchema.Type, "properties": r.tidied}}
}

type Warning struct{ Tool any }

// WarnsOfOthers passes on only the tools that it cannot convert.
func WarnsOfOthers(tools []any) (out []Function, warnings []Warning) { // want `drops properties`
	for _, t := range tools {
		if l, ok := t.(Listed); ok {
			out = append(out, Function{l.Name, l.Description, map[string]any{"type": l.InputSchema.Type}})
		} else {
			warnings = append(warnings, Warning{t})
		}
	}
	return out, warnings
}

// InPlace is nomutate's to report.
//
// unproven: InPlace
func InPlace(f Function) Listed {
	delete(f.ParamsJSONSchema, "format")
	return Listed{f.Name, f.Description, Object{Properties: f.ParamsJSONSchema}}
}

type Node struct {
	Type, Pattern string
	Properties    map[string]*Node
}

type Typed struct {
	Name, Description string
	InputSchema       *Node
}

type Property struct{ Type string }

type Ordered struct{ values []Property }

func (o *Ordered) Set(_ string, p Property) { o.values = append(o.values, p) }

type Narrow struct {
	Name, Description string
	Parameters        struct {
		Type       string
		Properties *Ordered
	}
}

// IntoOrdered has no place for a property's pattern. One for its properties can be added.
func IntoOrdered(t Typed) Narrow { // want `drops properties from the schemas nested in t.InputSchema; Property has no place for properties, so add one`
	n := Narrow{Name: t.Name, Description: t.Description}
	n.Parameters.Type, n.Parameters.Properties = t.InputSchema.Type, new(Ordered)
	for name, p := range t.InputSchema.Properties {
		n.Parameters.Properties.Set(name, Property{p.Type})
	}
	return n
}
