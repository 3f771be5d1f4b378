package openaiadapter

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/adaptlint/adaptlint/examples/agentproto"
)

// A translator turns JSON Schema into the subset of strict mode, and notes what
// is lost.
type translator struct {
	slug         string
	degradations []agentproto.Degradation
}

func (t *translator) degrade(field, reason string) {
	t.degradations = append(t.degradations, agentproto.Degradation{Field: field, Reason: reason, Handle: t.slug})
}

var (
	formats = []string{"date", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "time", "uuid"}
	// A reference to anything else could dangle, since properties are rewritten.
	reference = regexp.MustCompile(`^#(/\$defs/[\w.-]+)?$`)
)

// schema visits every keyword that is there, rather than looking up those that
// it knows, so that none can go missing unnoticed.
func (t *translator) schema(path string, source json.RawMessage) (map[string]any, error) {
	var keywords map[string]json.RawMessage
	if err := json.Unmarshal(source, &keywords); err != nil {
		return nil, fmt.Errorf("%s: strict mode cannot express the schema %s", path, source)
	}
	s := make(map[string]any)
	for _, keyword := range slices.Sorted(maps.Keys(keywords)) {
		field := path + "." + keyword
		switch {
		case keywords["$ref"] != nil && keyword != "$ref" && keyword != "$defs":
			t.degrade(field, "strict mode allows nothing beside $ref")
		case keywords["type"] != nil && keyword == "anyOf":
			t.degrade(field, "in strict mode anyOf takes the place of a type, and cannot refine one")
		default:
			if err := t.keyword(s, path, keyword, keywords[keyword]); err != nil {
				return nil, err
			}
		}
	}

	switch {
	case s["type"] == nil && s["anyOf"] == nil && s["$ref"] == nil:
		return nil, fmt.Errorf("%s: strict mode needs a type", path)
	case hasType(s, "array") && s["items"] == nil:
		return nil, fmt.Errorf("%s: strict mode needs the items of an array", path)
	case hasType(s, "object"):
		return s, t.closeObject(s, path, keywords)
	}
	return s, nil
}

func (t *translator) keyword(s map[string]any, path, keyword string, value json.RawMessage) (err error) {
	field := path + "." + keyword
	switch keyword {
	case "title", "description", "enum", "const", "pattern", "minItems", "maxItems",
		"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		s[keyword] = value
	case "type":
		s[keyword], err = decode[any](field, value) // a name, or a list of them
	case "required":
		s[keyword], err = decode[[]string](field, value)
	case "format":
		if format, err := decode[string](field, value); err == nil && slices.Contains(formats, format) {
			s[keyword] = value
		} else {
			t.degrade(field, fmt.Sprintf("strict mode has no format %s", value))
		}
	case "$ref":
		if target, err := decode[string](field, value); err != nil || !reference.MatchString(target) {
			return fmt.Errorf("%s: %s is neither the root nor one of its $defs", field, value)
		}
		s[keyword] = value
	case "additionalProperties":
		if s[keyword] = false; string(value) != "false" {
			t.degrade(field, "strict mode allows only the properties that are named")
		}
	case "items":
		s[keyword], err = t.schema(field, value)
	case "properties":
		s[keyword], err = t.named(path, value)
	case "$defs":
		s[keyword], err = t.named(field, value)
	case "anyOf":
		s[keyword], err = t.list(field, value)
	default:
		t.degrade(field, "strict mode has no such keyword")
	}
	return err
}

// closeObject requires all the properties, and lets those that were optional be null.
func (t *translator) closeObject(s map[string]any, path string, keywords map[string]json.RawMessage) error {
	properties, _ := s["properties"].(map[string]any)
	required, _ := s["required"].([]string)
	for _, name := range required {
		if properties[name] == nil {
			return fmt.Errorf("%s: strict mode needs a schema for the required property %q", path, name)
		}
	}
	if keywords["properties"] == nil && keywords["additionalProperties"] == nil {
		t.degrade(path+".properties", "in strict mode an object without properties is always empty")
	}

	names, all := []string{}, map[string]any{} // not nil, which would go out as null
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		names, all[name] = append(names, name), properties[name]
		if !slices.Contains(required, name) {
			all[name] = map[string]any{"anyOf": []any{properties[name], map[string]any{"type": "null"}}}
		}
	}
	s["properties"], s["required"], s["additionalProperties"] = all, names, false
	return nil
}

func (t *translator) named(path string, value json.RawMessage) (map[string]any, error) {
	sources, err := decode[map[string]json.RawMessage](path, value)
	if err != nil {
		return nil, err
	}
	schemas := make(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if schemas[name], err = t.schema(path+"."+name, sources[name]); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func (t *translator) list(path string, value json.RawMessage) ([]any, error) {
	sources, err := decode[[]json.RawMessage](path, value)
	if err != nil {
		return nil, err
	}
	schemas := make([]any, len(sources))
	for i, source := range sources {
		if schemas[i], err = t.schema(fmt.Sprintf("%s[%d]", path, i), source); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func hasType(s map[string]any, name string) bool {
	union, _ := s["type"].([]any)
	return s["type"] == name || slices.Contains(union, any(name))
}

func decode[T any](field string, value json.RawMessage) (decoded T, err error) {
	if err := json.Unmarshal(value, &decoded); err != nil {
		return decoded, fmt.Errorf("%s: %w", field, err)
	}
	return decoded, nil
}
