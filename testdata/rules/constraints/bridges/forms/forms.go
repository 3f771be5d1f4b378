// Package forms takes keywords in only some of the Go forms that they have.
package forms

import "log"

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

var Clock = Source{Name: "clock", InputSchema: map[string]any{"required": []string{"zone"}}}

type Property struct {
	Type string `json:"type"`
}

type Object struct {
	Properties map[string]Property `json:"properties"`
	Required   []string            `json:"required"`
}

type Function struct {
	Name, Description string
	Parameters        Object
}

func decodedOnly(v any) (names []string) {
	list, _ := v.([]any) // want `OnlyAsDecoded takes t.InputSchema\["required"\] only as a \[\]any.*the \[\]string that forms writes`
	for _, name := range list {
		names = append(names, name.(string))
	}
	return names
}

func OnlyAsDecoded(t Source) Function {
	if t.InputSchema["properties"] != nil {
		log.Print("arguments are not supported")
	}
	return Function{t.Name, t.Description, Object{Required: decodedOnly(t.InputSchema["required"])}}
}

func properties(schema map[string]any) map[string]Property {
	out := map[string]Property{}
	table, _ := schema["properties"].(map[string]any)
	for name, v := range table {
		p, _ := v.(map[string]any)
		kind, _ := p["type"].(string) // want `only as a string.*loses a list`
		out[name] = Property{kind}
	}
	return out
}

func OneWordType(t Source) Function { // want `drops required`
	return Function{t.Name, t.Description, Object{Properties: properties(t.InputSchema)}}
}

// LogsNamesOnly logs an odd name of a type, which tells nothing of a list of types.
func LogsNamesOnly(t Source) Function { // want `drops required`
	out := map[string]Property{}
	table, _ := t.InputSchema["properties"].(map[string]any)
	for name, v := range table {
		p, _ := v.(map[string]any)
		if kind, ok := p["type"].(string); ok { // want `only as a string.*loses a list`
			if kind == "null" {
				log.Print("odd type ", kind)
			}
			out[name] = Property{kind}
		}
	}
	return Function{t.Name, t.Description, Object{Properties: out}}
}
