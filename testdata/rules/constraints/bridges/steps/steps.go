// Package steps has bridges that work on a schema in several steps, of which one may hide what another loses.
package steps

import (
	"encoding/json"
	"log"
	"maps"
	"slices"
	"strings"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

var Clock = Source{Name: "clock", InputSchema: map[string]any{"required": []string{"zone"}}}

type Opaque struct {
	Name, Description string
	InputSchema       any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

type Root struct {
	Required []string `json:"required"`
}

type Typed struct {
	Name, Description string
	Parameters        Root
}

func names(list []any) (all []string) {
	for _, name := range list {
		all = append(all, name.(string))
	}
	return all
}

func PutsBackOneForm(t Source) Typed {
	s := maps.Clone(t.InputSchema)
	if list, ok := s["required"].([]string); ok { // want `only as a \[\]any`
		s["required"] = slices.Sorted(slices.Values(list))
	}
	list, _ := s["required"].([]any)
	return Typed{t.Name, t.Description, Root{names(list)}}
}

func DecodesOnOnePath(t Opaque) (Typed, error) {
	s, ok := t.InputSchema.(map[string]any)
	if !ok {
		text, _ := json.Marshal(t.InputSchema)
		if err := json.Unmarshal(text, &s); err != nil {
			return Typed{}, err
		}
	}
	list, _ := s["required"].([]any) // want `only as a \[\]any`
	return Typed{t.Name, t.Description, Root{names(list)}}, nil
}

func clone(v any) any {
	switch v := v.(type) {
	case map[string]any:
		m := map[string]any{}
		for key, entry := range v {
			m[key] = clone(entry)
		}
		return m
	case []any:
		return slices.Clone(v)
	}
	return v
}

func AssertsAndThenClones(t Opaque) Function {
	s, _ := t.InputSchema.(map[string]any) // want `silently loses t.InputSchema unless it is a map`
	if s == nil {
		s = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	return Function{t.Name, t.Description, clone(s).(map[string]any)}
}

func AssertsAndThenDecodes(t Opaque) (Typed, error) {
	s, _ := t.InputSchema.(map[string]any) // want `silently loses t.InputSchema unless it is a map`
	if s == nil {
		s = map[string]any{"type": "object"}
	}
	var root Root
	text, _ := json.Marshal(s)
	err := json.Unmarshal(text, &root)
	if err != nil {
		return Typed{}, err
	}
	return Typed{t.Name, t.Description, root}, nil
}

type Spare struct {
	Properties  any            `json:"properties"`
	ExtraFields map[string]any `json:"-"`
}

type Split struct {
	Name, Description string
	InputSchema       Spare
}

// Without then and else, which it logs, if means nothing.
//
// unproven: DeletesOnlyTheCondition
func DeletesOnlyTheCondition(t Source) Split {
	s := map[string]any{}
	for key, v := range t.InputSchema {
		if key != "if" {
			s[key] = v
		}
	}
	for key := range s {
		if key != "properties" {
			log.Print(key)
		}
	}
	return Split{t.Name, t.Description, Spare{Properties: s["properties"]}}
}

type Node struct {
	Enum       []any            `json:"enum"`
	Properties map[string]*Node `json:"properties"`
}

type Tree struct {
	Name, Description string
	Parameters        *Node
}

func tree(s map[string]any) *Node {
	n := &Node{Properties: map[string]*Node{}}
	properties, _ := s["properties"].(map[string]any)
	for name, p := range properties {
		if p, ok := p.(map[string]any); ok {
			n.Properties[name] = tree(p)
		}
	}
	for key := range s {
		if key != "properties" && key != "enum" {
			log.Print(key)
		}
	}
	return n
}

// unproven: TellsOfOneLevel
func TellsOfOneLevel(t Source) Tree {
	properties, _ := t.InputSchema["properties"].(map[string]any)
	for _, p := range properties {
		if p, ok := p.(map[string]any); ok && p["enum"] != nil {
			log.Print(t.Name)
		}
	}
	return Tree{t.Name, t.Description, tree(t.InputSchema)}
}

// unproven: GuessesATypeForAny
func GuessesATypeForAny(t Source) Function {
	var s map[string]any
	text, _ := json.Marshal(t.InputSchema)
	_ = json.Unmarshal(text, &s)
	properties, _ := s["properties"].(map[string]any)
	for _, p := range properties {
		if p, ok := p.(map[string]any); ok && p["type"] == nil {
			p["type"] = "object"
		}
	}
	return Function{t.Name, t.Description, s}
}

type Declaration struct {
	Name, Description string
	InputSchema       *Node
}

// unproven: FillsInAfterAPlaceholder
func FillsInAfterAPlaceholder(all []Declaration) (tools []Function) {
	for _, t := range all {
		var s map[string]any
		text, _ := json.Marshal(t.InputSchema)
		_ = json.Unmarshal(text, &s)
		if s["properties"] == nil {
			s = map[string]any{"type": "object", "properties": map[string]any{}}
		}
		if _, ok := s["enum"]; !ok {
			s["enum"] = []any{}
		}
		tools = append(tools, Function{t.Name, t.Description, s})
	}
	return tools
}

func enums(s map[string]any) *Node {
	n := &Node{Properties: map[string]*Node{}}
	n.Enum, _ = s["enum"].([]any)
	properties, _ := s["properties"].(map[string]any)
	for name, p := range properties {
		if p, ok := p.(map[string]any); ok {
			n.Properties[name] = enums(p)
		}
	}
	for key := range s {
		if key != "properties" && key != "enum" {
			log.Print(key)
		}
	}
	return n
}

// unproven: DeletesAndThenReads
func DeletesAndThenReads(t Source) Tree {
	var s map[string]any
	text, _ := json.Marshal(t.InputSchema)
	_ = json.Unmarshal(text, &s)
	properties, _ := s["properties"].(map[string]any)
	for _, p := range properties {
		if p, ok := p.(map[string]any); ok {
			delete(p, "enum")
		}
	}
	return Tree{t.Name, t.Description, enums(s)}
}

type Parts struct {
	Required    any            `json:"required"`
	ExtraFields map[string]any `json:"-"`
}

type Parted struct {
	Name, Description string
	InputSchema       Parts
}

// unproven: SkipsAndThenReads
func SkipsAndThenReads(t Source) Parted {
	kept := map[string]any{}
	for key, v := range t.InputSchema {
		if !slices.Contains([]string{"title", "required"}, key) {
			kept[key] = v
		}
	}
	return Parted{t.Name, t.Description, Parts{kept["required"], kept}}
}

func AssertsAndThenLogsAKeyword(t Opaque) Function {
	s, _ := t.InputSchema.(map[string]any) // want `silently loses t.InputSchema unless it is a map`
	if s == nil {
		s = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	s = maps.Clone(s)
	if s["not"] != nil {
		delete(s, "not")
		log.Print(t.Name)
	}
	return Function{t.Name, t.Description, s}
}

// unproven: RewritesAndThenSkips
func RewritesAndThenSkips(t Source) Parted {
	s := maps.Clone(t.InputSchema)
	if required, ok := s["required"].([]string); ok {
		s["required"] = slices.Sorted(slices.Values(required))
	}
	rest := map[string]any{}
	for key, v := range s {
		if key != "required" {
			rest[key] = v
		}
	}
	return Parted{t.Name, t.Description, Parts{ExtraFields: rest}}
}

// unproven: TranslatesAndThenDeletes
func TranslatesAndThenDeletes(t Source) Function {
	s := maps.Clone(t.InputSchema)
	if s["format"] == "uri" {
		s["type"] = "string"
	}
	delete(s, "format")
	return Function{t.Name, t.Description, s}
}

func DeletesOneValue(t Source) Function {
	s := maps.Clone(t.InputSchema)
	if s["format"] == "uri" {
		delete(s, "format") // want `deletes format`
	}
	return Function{t.Name, t.Description, s}
}

// unproven: RewritesInPlaceAndThenSkips
func RewritesInPlaceAndThenSkips(t Source) Parted {
	if required, ok := t.InputSchema["required"].([]string); ok {
		var lowered []string
		for _, name := range required {
			lowered = append(lowered, strings.ToLower(name))
		}
		t.InputSchema["required"] = lowered
	}
	rest := map[string]any{}
	for key, v := range t.InputSchema {
		if key != "required" {
			rest[key] = v
		}
	}
	return Parted{t.Name, t.Description, Parts{ExtraFields: rest}}
}

type Shape struct {
	Type     string
	Required []string
	Items    *Shape
}

type Declared struct {
	Name, Description string
	InputSchema       *Shape
}

type Projected struct {
	Name, Description string
	Parameters        *Shape
}

// unproven: SortsInPlaceAndThenForgets
func SortsInPlaceAndThenForgets(t Declared) Projected {
	return Projected{t.Name, t.Description, withoutRequired(t.InputSchema)}
}

func withoutRequired(n *Shape) *Shape {
	if n == nil {
		return nil
	}
	n.Required = slices.Sorted(slices.Values(n.Required))
	return &Shape{Type: n.Type, Items: withoutRequired(n.Items)}
}
