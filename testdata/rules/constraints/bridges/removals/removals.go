// Package removals takes keywords out of copies of schemas.
package removals

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func Overwritten(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	s["additionalProperties"] = false // want `overwrites additionalProperties in its copy of t.InputSchema`
	return chat.Function{Name: t.Name, Parameters: s}
}

func Defaulted(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	s["type"] = "object"
	if _, ok := s["additionalProperties"]; !ok {
		s["additionalProperties"] = false
	}
	if v, ok := s["properties"]; !ok || v == nil {
		s["properties"] = map[string]any{}
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

func DraftSeven(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	delete(s, "dependencies") // want `deletes dependencies`
	return chat.Function{Name: t.Name, Parameters: s}
}

func MalformedDeleted(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	if _, decoded := s["required"].([]any); !decoded {
		if _, written := s["required"].([]string); !written {
			delete(s, "required")
		}
	}
	if _, draftFour := s["exclusiveMinimum"].(bool); draftFour {
		delete(s, "exclusiveMinimum")
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

func WellFormedDeleted(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	if _, decoded := s["required"].([]any); !decoded {
		delete(s, "required") // want `deletes required`
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

var (
	refused  = map[string]struct{}{"pattern": {}, "enum": {}, "title": {}}
	accepted = map[string]bool{"type": true, "properties": true, "required": true}
)

func SkippedBySet(t *wire.Listing) chat.Function {
	s := map[string]any{}
	for key, v := range t.InputSchema {
		if _, skip := refused[key]; !skip { // want `leaves enum and pattern out of its copy`
			s[key] = v
		}
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

func SkippedAndMoved(t *wire.Listing) chat.Custom {
	in := chat.InputSchema{ExtraFields: map[string]any{}}
	for key, v := range t.InputSchema {
		switch key {
		case "properties":
			in.Properties = v
		case "required":
			names, _ := v.([]any)
			for _, name := range names {
				in.Required = append(in.Required, fmt.Sprint(name))
			}
		default:
			in.ExtraFields[key] = v
		}
	}
	return chat.Custom{Name: t.Name, InputSchema: in}
}

func OnlyListedCopied(t *wire.Listing) chat.Function {
	s := map[string]any{}
	for key, v := range t.InputSchema {
		if accepted[key] {
			s[key] = v // want `keeps only listed keywords in its copy of t.InputSchema, which drops \$defs, \$ref`
		}
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

func UnlistedDeleted(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	for key := range s {
		if !accepted[key] {
			delete(s, key) // want `keeps only listed keywords`
		}
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

func UnlistedLogged(t *wire.Listing) chat.Function {
	s := map[string]any{}
	for key, v := range t.InputSchema {
		if !accepted[key] {
			slog.Warn("dropped", "keyword", key)
			continue
		}
		s[key] = v
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

type Raw struct {
	Name, Description string
	InputSchema       json.RawMessage
}

type (
	Field     struct{ Type string }
	Arguments struct {
		Type       string
		Properties map[string]Field
		Required   []string
	}
	Narrow struct {
		Name, Description string
		Parameters        Arguments
	}
)

func NarrowProperties(t Raw) (Narrow, error) {
	n := Narrow{Name: t.Name}
	err := json.Unmarshal(t.InputSchema, &n.Parameters) // want `decodes the properties of t.InputSchema into Field, which drops properties, required, enum and items; Field has no place`
	return n, err
}

// A map for other keys is filled if a tag or the decoder's own code says so.
type (
	Unfilled struct {
		Properties  any
		ExtraFields map[string]any `json:"-"`
	}
	Tagged struct {
		Properties  any
		ExtraFields map[string]any `json:"-" api:"extrafields"`
	}
	Filled struct {
		Properties any
		Rest       map[string]any `json:"-"`
	}
)

func (s *Unfilled) UnmarshalJSON([]byte) error    { return nil }
func (s *Tagged) UnmarshalJSON([]byte) error      { return nil }
func (s *Filled) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.Rest) }

type (
	WithUnfilled struct {
		Name, Description string
		InputSchema       Unfilled
	}
	WithTagged struct {
		Name, Description string
		InputSchema       Tagged
	}
	WithFilled struct {
		Name, Description string
		InputSchema       Filled
	}
)

func IntoUnfilled(t Raw) (WithUnfilled, error) {
	var s Unfilled
	err := json.Unmarshal(t.InputSchema, &s) // want `into Unfilled, .*; put them in ExtraFields`
	return WithUnfilled{t.Name, t.Description, s}, err
}

func IntoTagged(t Raw) (WithTagged, error) {
	var s Tagged
	err := json.Unmarshal(t.InputSchema, &s)
	return WithTagged{t.Name, t.Description, s}, err
}

func IntoFilled(t Raw) (WithFilled, error) {
	var s Filled
	err := json.Unmarshal(t.InputSchema, &s)
	return WithFilled{t.Name, t.Description, s}, err
}

func OneKeyEdited(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	for key, v := range s {
		if key == "type" {
			s[key] = fmt.Sprint(v)
		}
	}
	return chat.Function{Name: t.Name, Parameters: s}
}

// unproven: DefsInlined
func DefsInlined(t *wire.Listing) chat.Function {
	s := maps.Clone(t.InputSchema)
	if ref, ok := s["$ref"].(string); ok {
		target, _ := t.OutputSchema[ref].(map[string]any)
		maps.Copy(s, target)
	}
	delete(s, "$defs")
	return chat.Function{Name: t.Name, Parameters: s}
}
