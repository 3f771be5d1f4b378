// Package uppercase hands a schema whose types are upper case to other hosts.
package uppercase

import (
	"encoding/json"
	"strings"

	"example.com/rules/hostfit/gemini"
	"example.com/rules/hostfit/sdk"
)

func AsItIs(d *gemini.Function) sdk.Function {
	return sdk.Function{Name: d.Name, Parameters: d.Parameters} // want `AsItIs puts a gemini.Schema into Parameters, where types`
}

func AsText(d *gemini.Function) sdk.Raw {
	text, _ := json.Marshal(d.Parameters)
	return sdk.Raw{Name: d.Name, Parameters: text} // want `puts a gemini.Schema into Parameters`
}

func InPieces(d *gemini.Function) sdk.Function {
	schema := map[string]any{"type": "object"}
	if len(d.Parameters.Properties) > 0 {
		schema["properties"] = d.Parameters.Properties // want `puts a gemini.Schema into properties`
	}
	return sdk.Function{Name: d.Name, Parameters: schema}
}

func Built(s sdk.Source) sdk.Function {
	schema := &gemini.Schema{Type: gemini.Object, Required: s.InputSchema.Required}
	return sdk.Function{Name: s.Name, Parameters: schema} // want `puts a gemini.Schema into Parameters`
}

func asMap(v any) (doc map[string]any) {
	text, _ := json.Marshal(v)
	_ = json.Unmarshal(text, &doc)
	return doc
}

func RootOnly(d *gemini.Function) sdk.Function {
	doc := asMap(d.Parameters)
	if t, ok := doc["type"].(string); ok {
		doc["type"] = strings.ToLower(t)
	}
	return sdk.Function{Name: d.Name, Parameters: doc} // want `puts a gemini.Schema into Parameters`
}

func Rebuilt(d *gemini.Function) sdk.Function {
	return sdk.Function{Name: d.Name, Parameters: lowered(asMap(d.Parameters))}
}

func lowered(v any) any {
	node, ok := v.(map[string]any)
	if !ok {
		return v
	}
	out := map[string]any{}
	for key, value := range node {
		if t, ok := value.(string); ok && key == "type" {
			out[key] = strings.ToLower(t)
		} else {
			out[key] = lowered(value)
		}
	}
	return out
}

func InPlace(d *gemini.Function) sdk.Function {
	doc := asMap(d.Parameters)
	lower(doc)
	return sdk.Function{Name: d.Name, Parameters: doc}
}

func lower(node map[string]any) {
	if t, ok := node["type"].(string); ok {
		node["type"] = strings.ToLower(t)
	}
	properties, _ := node["properties"].(map[string]any)
	for _, p := range properties {
		if child, ok := p.(map[string]any); ok {
			lower(child)
		}
	}
}

func Replaced(d *gemini.Function) sdk.Raw {
	text, _ := json.Marshal(d.Parameters)
	fixed := strings.NewReplacer(`"OBJECT"`, `"object"`, `"STRING"`, `"string"`).Replace(string(text))
	return sdk.Raw{Name: d.Name, Parameters: []byte(fixed)}
}

func Translated(d *gemini.Function) sdk.Function {
	return sdk.Function{Name: d.Name, Parameters: translate(&d.Parameters)}
}

func translate(s *gemini.Schema) *sdk.Schema {
	out := &sdk.Schema{Type: strings.ToLower(string(s.Type)), Required: s.Required, Properties: map[string]*sdk.Schema{}}
	for name, p := range s.Properties {
		out.Properties[name] = translate(p)
	}
	return out
}

func ForTheSameHost(d *gemini.Function) gemini.LiveTool {
	return gemini.LiveTool{Name: d.Name, Parameters: d.Parameters}
}

func LowerCaseAlready(s sdk.Source) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: asMap(s.InputSchema)}
}
