package genaiadapter

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"google.golang.org/genai"
)

// A translator turns JSON Schema into genai.Schema, and notes what is lost.
type translator struct {
	slug         string
	degradations []agentproto.Degradation
}

func (t *translator) degrade(field, reason string) {
	t.degradations = append(t.degradations, agentproto.Degradation{Field: field, Reason: reason, Handle: t.slug})
}

// decode reports a value that does not fit its field, such as an enum of numbers.
func decode[T any](t *translator, field string, value json.RawMessage) T {
	var decoded, zero T
	if err := json.Unmarshal(value, &decoded); err != nil {
		t.degrade(field, fmt.Sprintf("genai.Schema cannot hold %s", value))
		return zero
	}
	return decoded
}

// schema visits every keyword that is there, rather than looking up those that
// it knows, so that none can go missing unnoticed.
func (t *translator) schema(path string, source json.RawMessage) *genai.Schema {
	s := new(genai.Schema)
	keywords := decode[map[string]json.RawMessage](t, path, source)
	for _, keyword := range slices.Sorted(maps.Keys(keywords)) {
		t.keyword(s, path, keyword, keywords[keyword])
	}
	return s
}

func (t *translator) keyword(s *genai.Schema, path, keyword string, value json.RawMessage) {
	field := path + "." + keyword
	switch keyword {
	case "type":
		if name, ok := orNull(value); ok {
			value, s.Nullable = name, genai.Ptr(true)
		}
		s.Type = t.kind(field, value)
	case "title":
		s.Title = decode[string](t, field, value)
	case "description":
		s.Description = decode[string](t, field, value)
	case "default":
		s.Default = value
	case "enum":
		s.Enum = decode[[]string](t, field, value)
	case "format":
		s.Format = decode[string](t, field, value)
	case "pattern":
		s.Pattern = decode[string](t, field, value)
	case "minLength":
		s.MinLength = decode[*int64](t, field, value)
	case "maxLength":
		s.MaxLength = decode[*int64](t, field, value)
	case "minimum":
		s.Minimum = decode[*float64](t, field, value)
	case "maximum":
		s.Maximum = decode[*float64](t, field, value)
	case "items":
		s.Items = t.schema(field, value)
	case "minItems":
		s.MinItems = decode[*int64](t, field, value)
	case "maxItems":
		s.MaxItems = decode[*int64](t, field, value)
	case "properties":
		properties := decode[map[string]json.RawMessage](t, field, value)
		s.Properties = make(map[string]*genai.Schema)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			s.Properties[name] = t.schema(path+"."+name, properties[name])
		}
	case "required":
		s.Required = decode[[]string](t, field, value)
	case "minProperties":
		s.MinProperties = decode[*int64](t, field, value)
	case "maxProperties":
		s.MaxProperties = decode[*int64](t, field, value)
	case "anyOf":
		for i, branch := range decode[[]json.RawMessage](t, field, value) {
			s.AnyOf = append(s.AnyOf, t.schema(fmt.Sprintf("%s[%d]", field, i), branch))
		}
	default:
		t.degrade(field, "genai.Schema has no such keyword")
	}
}

var kinds = map[string]genai.Type{
	"array":   genai.TypeArray,
	"boolean": genai.TypeBoolean,
	"integer": genai.TypeInteger,
	"null":    genai.TypeNULL,
	"number":  genai.TypeNumber,
	"object":  genai.TypeObject,
	"string":  genai.TypeString,
}

// orNull returns the other type of a list such as ["array","null"].
func orNull(value json.RawMessage) (name json.RawMessage, ok bool) {
	var names []json.RawMessage
	if json.Unmarshal(value, &names) != nil || len(names) != 2 {
		return nil, false
	}
	for i, name := range names {
		if string(name) == `"null"` {
			return names[1-i], true
		}
	}
	return nil, false
}

func (t *translator) kind(field string, value json.RawMessage) genai.Type {
	var name string
	if err := json.Unmarshal(value, &name); err != nil || kinds[name] == "" {
		t.degrade(field, fmt.Sprintf("genai.Schema has no type %s", value))
	}
	return kinds[name]
}
