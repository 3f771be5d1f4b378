// Package bridges has translation switches in code that does not use the standard's types.
package bridges

import (
	"encoding/json"
	"log"
	"log/slog"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/lumen"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func guess(name any) lumen.Type {
	switch name { // want `loses`
	case "number", "integer":
		return lumen.TypeNumber
	case "object":
		return lumen.TypeObject
	}
	return lumen.TypeString
}

func walk(m map[string]any, typeOf func(any) lumen.Type) *lumen.Schema {
	s := &lumen.Schema{Type: typeOf(m["type"])}
	s.Format, _ = m["format"].(string)
	if items, ok := m["items"].(map[string]any); ok {
		s.Items = walk(items, typeOf)
	}
	return s
}

func Silent(t *wire.Listing) lumen.FunctionDeclaration {
	return lumen.FunctionDeclaration{Name: t.Name, Parameters: walk(t.InputSchema, guess)}
}

func LogsValue(t *wire.Listing) lumen.FunctionDeclaration {
	return lumen.FunctionDeclaration{Name: t.Name, Parameters: walk(t.InputSchema, func(name any) lumen.Type {
		switch name {
		case "array":
			return lumen.TypeArray
		default:
			log.Printf("unknown type %v", name)
			return lumen.TypeUnspecified
		}
	})}
}

func LogsWithoutValue(t *wire.Listing) lumen.FunctionDeclaration {
	return lumen.FunctionDeclaration{Name: t.Name, Parameters: walk(t.InputSchema, func(name any) lumen.Type {
		switch name {
		case "array":
			return lumen.TypeArray
		default:
			log.Print("falling back")
			return lumen.TypeString
		}
	})}
}

type Logger interface {
	Warnf(format string, args ...any)
}

func OwnLogger(s kit.Spec, logger Logger) lumen.FunctionDeclaration {
	out := &lumen.Schema{Enum: s.Schema.Enum}
	switch s.Schema.Format {
	case "date-time":
		out.Format = "timestamp"
	default:
		if logger != nil {
			logger.Warnf("dropping format %q", s.Schema.Format)
		}
	}
	return lumen.FunctionDeclaration{Name: s.Name, Parameters: out}
}

func EveryConstant(d *lumen.FunctionDeclaration) chat.Function {
	m := map[string]any{"required": d.Parameters.Required}
	switch d.Parameters.Type {
	case lumen.TypeUnspecified:
	case lumen.TypeString, lumen.TypeNumber:
		m["type"] = "string"
	case lumen.TypeArray, lumen.TypeObject:
		m["type"] = "object"
	default:
		m["type"] = "null"
	}
	return chat.Function{Name: d.Name, Parameters: m}
}

func ConstantMissing(d *lumen.FunctionDeclaration) chat.Function {
	m := map[string]any{"enum": d.Parameters.Enum}
	switch d.Parameters.Type { // want `TypeArray`
	case lumen.TypeUnspecified, lumen.TypeString:
		m["type"] = "string"
	case lumen.TypeNumber:
		m["type"] = "number"
	default:
		m["type"] = "object"
	}
	return chat.Function{Name: d.Name, Parameters: m}
}

type Loose struct {
	Name, Description string
	Parameters        any
}

func UnknownGoType(t Loose) chat.Function {
	f := chat.Function{Name: t.Name}
	switch p := t.Parameters.(type) { // want `Go type`
	case map[string]any:
		f.Parameters = p
	case json.RawMessage:
		_ = json.Unmarshal(p, &f.Parameters)
	}
	return f
}

func OtherGoTypesReencoded(t Loose) (f chat.Function, err error) {
	f.Name = t.Name
	switch p := t.Parameters.(type) {
	case nil:
	case map[string]any:
		f.Parameters = p
	default:
		var data []byte
		if data, err = json.Marshal(p); err == nil {
			err = json.Unmarshal(data, &f.Parameters)
		}
	}
	return f, err
}

func KeywordsSkipped(f chat.Function) chat.Custom {
	var in chat.InputSchema
	for key, v := range f.Parameters {
		switch key { // want `keywords`
		case "properties":
			in.Properties = v
		case "required":
			in.Required, _ = v.([]string)
		}
	}
	return chat.Custom{Name: f.Name, InputSchema: in}
}

func KeywordsLogged(f chat.Function) chat.Custom {
	c := chat.Custom{Name: f.Name}
	for key, v := range f.Parameters {
		switch key {
		case "properties":
			c.InputSchema.Properties = v
		default:
			slog.Warn("not sent", slog.String("keyword", key))
		}
	}
	return c
}

func OnKindOfWrapper(tools []chat.Tool) (out []Loose) {
	for _, t := range tools {
		switch t.Type {
		case "function":
			out = append(out, Loose{Name: t.Function.Name, Parameters: t.Function.Parameters})
		}
	}
	return out
}

func OnMessages(calls []chat.Call) (out []string) {
	for _, c := range calls {
		switch v := c.Arguments["type"].(type) {
		case string:
			out = append(out, v)
		}
	}
	return out
}
