// Package staged has bridges that work in two steps: one copies, edits or logs the schema,
// and the next builds the tool from it. The first step must not answer for the second.
package staged

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Root struct {
	Properties  any            `json:"properties,omitempty"`
	Required    []string       `json:"required,omitempty"`
	ExtraFields map[string]any `json:"-"`
}

type Tool struct {
	Name, Description string
	InputSchema       Root
}

func copyOf(schema map[string]any) map[string]any {
	out := map[string]any{}
	for key, v := range schema {
		out[key] = v
	}
	return out
}

func CopiedThenPicked(t Source) Tool { // want `drops required, \$defs`
	return Tool{t.Name, t.Description, Root{Properties: copyOf(t.InputSchema)["properties"]}}
}

func CopiedThenDecoded(t Source) (Tool, error) {
	text, err := json.Marshal(copyOf(t.InputSchema))
	if err != nil {
		return Tool{}, err
	}
	var root Root
	err = json.Unmarshal(text, &root) // want `decodes t.InputSchema into Root, which drops \$defs`
	return Tool{t.Name, t.Description, root}, err
}

// The loop names required, so its log is not about that.
func LogsTheOthers(t Source) Tool { // want `drops required from`
	for key := range t.InputSchema {
		switch key {
		case "type", "properties", "required":
		default:
			log.Print(key)
		}
	}
	return Tool{t.Name, t.Description, Root{Properties: t.InputSchema["properties"]}}
}

func LogsAllButOne(t Source) Tool {
	for key := range t.InputSchema {
		if key != "properties" {
			log.Print(key)
		}
	}
	return Tool{t.Name, t.Description, Root{Properties: t.InputSchema["properties"]}}
}

type Opaque struct {
	Name, Description string
	InputSchema       any
}

// An error that quotes a schema of another form tells nothing of this one's keywords.
func QuotesWhatItRefuses(t Opaque) (Tool, error) { // want `drops required, \$defs`
	schema, ok := t.InputSchema.(map[string]any)
	if !ok {
		return Tool{}, fmt.Errorf("no map: %v", t.InputSchema)
	}
	return Tool{t.Name, t.Description, Root{Properties: schema["properties"]}}, nil
}

type Schema struct {
	Type       string
	Enum       []string
	Items      *Schema
	Properties map[string]*Schema
}

type Typed struct {
	Name, Description string
	InputSchema       *Schema
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func shallowItems(s *Schema) map[string]any {
	properties := map[string]any{}
	for name, p := range s.Properties {
		properties[name] = shallowItems(p)
	}
	m := map[string]any{"type": s.Type, "enum": s.Enum, "properties": properties}
	if s.Items != nil {
		m["items"] = map[string]any{"type": s.Items.Type}
	}
	return m
}

// unproven: ItemsOnlyByType
func ItemsOnlyByType(t Typed) Function {
	return Function{t.Name, t.Description, shallowItems(t.InputSchema)}
}

func widened(s *Schema) map[string]any {
	properties := map[string]any{}
	for name, p := range s.Properties {
		properties[name] = widened(p)
	}
	m := map[string]any{"type": s.Type, "enum": s.Enum, "items": s.Items, "properties": properties}
	if s.Type == "integer" {
		m["type"] = "number"
	}
	return m
}

// unproven: IntegerAsNumber
func IntegerAsNumber(t Typed) Function {
	return Function{t.Name, t.Description, widened(t.InputSchema)}
}

func isAnnotation(key string) bool {
	switch key {
	case "title", "format":
		return true
	}
	return false
}

func ListsWhatItSkips(t Source, notes *[]string) Function {
	kept := map[string]any{}
	for key, v := range t.InputSchema {
		if isAnnotation(key) {
			*notes = append(*notes, fmt.Sprint("without ", key))
			continue
		}
		kept[key] = v
	}
	return Function{t.Name, t.Description, kept}
}

type Listing struct {
	Name, Description         string
	InputSchema, OutputSchema map[string]any
}

// A Wrapper reads both schemas only when it is asked for them.
type Wrapper struct{ tool *Listing }

func Wrap(t *Listing) *Wrapper { return &Wrapper{t} }

func (w *Wrapper) Name() string        { return w.tool.Name }
func (w *Wrapper) Description() string { return w.tool.Description }
func (w *Wrapper) Schema() any         { return w.tool.InputSchema }
func (w *Wrapper) ReturnSchema() any   { return w.tool.OutputSchema }

type Parameter struct {
	Type     string
	Required bool
}

type Spec struct {
	Name, Description string
	Parameters        map[string]*Parameter
}

func split(parameters map[string]*Parameter) (properties map[string]any, required []string) {
	properties = map[string]any{}
	for name, p := range parameters {
		properties[name] = map[string]any{"type": p.Type}
		if p.Required {
			required = append(required, name)
		}
	}
	return properties, required
}

func WorksOutRequiredInVain(s Spec) Tool { // want `drops required from s.Parameters`
	properties, _ := split(s.Parameters)
	return Tool{s.Name, s.Description, Root{Properties: properties}}
}

func firstBranch(node map[string]any) (map[string]any, error) {
	var branches []map[string]any
	list, _ := node["anyOf"].([]any)
	for _, item := range list {
		if branch, ok := item.(map[string]any); ok {
			branches = append(branches, branch)
		}
	}
	for _, branch := range branches {
		return firstBranch(branch)
	}
	if node["type"] == nil {
		return nil, fmt.Errorf("no type: %v", node)
	}
	return map[string]any{"type": node["type"]}, nil
}

// To collect schemas in a list is no report of them.
func CollectsBranches(t Source) (Function, error) { // want `drops properties, required, \$defs and 38 more`
	schema, err := firstBranch(t.InputSchema)
	return Function{t.Name, t.Description, schema}, err
}

var annotations = []string{"title", "default"}

// The keys of the default are not among those that it deletes.
func FiltersADefault(t Opaque) (Function, error) {
	var schema map[string]any
	text, _ := json.Marshal(t.InputSchema)
	if err := json.Unmarshal(text, &schema); err != nil {
		return Function{}, err
	}
	if schema == nil {
		schema = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	maps.DeleteFunc(schema, func(key string, _ any) bool { return slices.Contains(annotations, key) })
	return Function{t.Name, t.Description, schema}, nil
}

func byCases(node map[string]any) map[string]any {
	out := map[string]any{}
	for key, v := range node {
		list, isList := v.([]any)
		if key != "enum" || !isList {
			out[key] = v
			continue
		}
		var texts []string
		for _, member := range list {
			texts = append(texts, fmt.Sprint(member))
			out["enum"] = texts
		}
	}
	return out
}

// An enum is not skipped merely because the loop over it may have no rounds.
func RewritesEnum(t Source) Function { return Function{t.Name, t.Description, byCases(t.InputSchema)} }
