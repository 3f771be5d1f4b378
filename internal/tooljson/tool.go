// Package tooljson handles tool definitions and their schemas as JSON: it reads
// them in any provider's shape, walks them and prints them. It knows no Go type
// of any SDK.
package tooljson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
)

// A Tool is a definition, reduced to what all providers have in common.
//
// A schema that is absent is nil. That differs from the text null, which most
// hosts refuse.
type Tool struct {
	Name         string          `json:"name"`
	Description  string          `json:"description,omitempty"`
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	Strict       bool            `json:"strict,omitempty"`
}

// An Object is a decoded JSON object, such as a schema.
type Object = map[string]any

// Parse decodes one JSON value. Numbers stay as they are written, in a [json.Number].
func Parse(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("more text follows the JSON value")
	}
	return value, nil
}

// Decode is [Parse] for text that is known to be JSON, or to be empty, which gives nil.
func Decode(text []byte) any {
	value, _ := Parse(text)
	return value
}

// IsAbsent reports whether the text stands for no schema at all.
func IsAbsent(schema []byte) bool { return len(schema) == 0 || IsNull(schema) }

// IsNull reports whether the text is JSON's null.
func IsNull(text []byte) bool { return string(bytes.TrimSpace(text)) == "null" }

// Format encodes a decoded value on one line. Keys come in the order in which
// people write a schema, so equal values give equal text.
func Format(value any) string {
	var b bytes.Buffer
	format(&b, value)
	return b.String()
}

func format(b *bytes.Buffer, value any) {
	switch value := value.(type) {
	case Object:
		b.WriteByte('{')
		for i, key := range Keys(value) {
			if i > 0 {
				b.WriteByte(',')
			}
			format(b, key)
			b.WriteByte(':')
			format(b, value[key])
		}
		b.WriteByte('}')
	case []any:
		b.WriteByte('[')
		for i, item := range value {
			if i > 0 {
				b.WriteByte(',')
			}
			format(b, item)
		}
		b.WriteByte(']')
	default:
		encoder := json.NewEncoder(b)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value) // a decoded scalar always encodes
		b.Truncate(b.Len() - len("\n"))
	}
}

var leadingKeys = []string{"name", "description", "type", "properties", "required", "items"}

// Keys returns the keys of an object: those that lead a definition or a schema,
// and then the rest in alphabetical order.
func Keys(object Object) []string {
	rank := func(key string) uint { return uint(slices.Index(leadingKeys, key)) } // -1 becomes the largest
	return slices.SortedFunc(maps.Keys(object), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
	})
}
