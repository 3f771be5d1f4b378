package invoke

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// This file moves schemas into and out of Go types. Many of those are not made for
// JSON: they have no tags, say Desc for description, or mark each parameter as Required.
// So a struct is filled and read field by field, unless it has a codec of its own.

// assign gives v as much of a decoded value as its type can hold.
func (b *builder) assign(v reflect.Value, value any) {
	if value == nil {
		return
	}
	t := v.Type()
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case implements(t, unmarshalerType) || !isSchemaStruct(t) && !isTable(t):
		if f, ok := fieldFor(t, "type"); ok {
			value = b.program.respell(value, deref(f.Type))
		}
		if recode(value, v) != nil {
			v.SetZero()
		}
	case isSchemaStruct(t) && isObject:
		b.assignStruct(pointee(v), object)
	case t.Kind() == reflect.Map && isObject:
		b.assignTable(v, map[string]any{"properties": object})
	case t.Kind() == reflect.Slice && isList:
		v.Set(reflect.MakeSlice(t, len(list), len(list)))
		for i, item := range list {
			b.assign(v.Index(i), item)
		}
	}
}

func (b *builder) assignStruct(v reflect.Value, schema map[string]any) {
	// A type of one word may say "or null" by a flag.
	if names, _ := schema["type"].([]any); len(names) == 2 && slices.Contains(names, any("null")) {
		if _, ok := fieldFor(v.Type(), "nullable"); ok {
			schema = maps.Clone(schema)
			schema["type"], schema["nullable"] = names[1-slices.Index(names, any("null"))], true
		}
	}
	for _, f := range fieldsOf(v.Type()) {
		value, ok := schema[f.keyword]
		if !ok {
			continue
		}
		name, isName := value.(string)
		switch target := fieldAt(v, f.Index, true); {
		case f.keyword == "properties" && isTable(f.Type):
			b.assignTable(target, schema)
		case f.keyword == "type" && isName:
			b.assignType(target, name)
		default:
			b.assign(target, value)
		}
	}
}

// assignTable puts the schema's properties in a map or a list of parameters.
func (b *builder) assignTable(v reflect.Value, schema map[string]any) {
	properties, ok := schema["properties"].(map[string]any)
	if !ok {
		return
	}
	required, _ := schema["required"].([]any)
	v = pointee(v)
	if v.Kind() == reflect.Map {
		makeMap(v)
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		parameter := zero(v.Type().Elem())
		b.assign(parameter, properties[name])
		for _, f := range fieldsOf(deref(parameter.Type())) {
			if f.keyword == "required" && deref(f.Type).Kind() == reflect.Bool {
				putScalar(fieldAt(parameter, f.Index, true), slices.Contains(required, any(name)))
			} else if f.Name == "Name" {
				putScalar(fieldAt(parameter, f.Index, true), name)
			}
		}
		if v.Kind() == reflect.Map {
			setEntry(v, name, parameter)
		} else {
			v.Set(reflect.Append(v, parameter))
		}
	}
}

func (b *builder) assignType(v reflect.Value, name string) {
	switch t := deref(v.Type()); {
	case t.Kind() == reflect.String:
		pointee(v).SetString(b.program.spell(t, name))
	case t.Kind() == reflect.Slice:
		b.assign(v, []any{name})
	case zero(t).CanInt():
		for n := range int64(len(typeNames) + 2) {
			if candidate := reflect.ValueOf(n).Convert(t); typeNamedBy(candidate) == name {
				pointee(v).Set(candidate)
			}
		}
	default:
		b.assign(v, name)
	}
}

var typeNames = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// typeNamedBy returns the type that a constant such as TypeString prints as.
func typeNamedBy(constant reflect.Value) string {
	text := strings.ToLower(fmt.Sprint(constant.Interface()))
	name, _ := first(typeNames, func(name string) bool { return strings.HasSuffix(text, name) })
	return name
}

// spell returns the value of the type's constant for the word, or the word.
func (p *Program) spell(t reflect.Type, word string) string {
	return cmp.Or(p.Spellings[nameOf(t)][word], word)
}

// respell returns a copy of a decoded schema, with its types spelt as t's constants are.
func (p *Program) respell(value any, t reflect.Type) any {
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for key, member := range value {
			if name, ok := member.(string); ok && key == "type" {
				object[key] = p.spell(t, name)
			} else {
				object[key] = p.respell(member, t)
			}
		}
		return object
	case []any:
		list := slices.Clone(value)
		for i := range list {
			list[i] = p.respell(list[i], t)
		}
		return list
	}
	return value
}

// asLiteral rewrites decoded JSON within v as people write it in Go: a list of strings
// as a []string, and a whole number as an int.
func asLiteral(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		asLiteral(v.Elem())
	case reflect.Struct:
		for f, inner := range v.Fields() {
			if f.IsExported() {
				asLiteral(inner)
			}
		}
	case reflect.Map:
		for key, entry := range v.Seq2() {
			entry = addressable(entry)
			asLiteral(entry)
			v.SetMapIndex(key, entry)
		}
	case reflect.Interface:
		switch value := v.Interface().(type) {
		case map[string]any:
			asLiteral(v.Elem())
		case float64:
			if value == float64(int(value)) {
				v.Set(reflect.ValueOf(int(value)))
			}
		case []any:
			texts := []string{}
			if !slices.Contains(value, nil) && recode(value, reflect.ValueOf(&texts).Elem()) == nil {
				v.Set(reflect.ValueOf(texts))
				return
			}
			for i := range value {
				asLiteral(reflect.ValueOf(value).Index(i))
			}
		}
	}
}

// isMadeForJSON reports whether encoding a struct gives a JSON Schema.
var isMadeForJSON = memo(func(t reflect.Type) bool {
	_, hasRest := restField(t)
	return implements(t, marshalerType) || !hasRest && !slices.ContainsFunc(fieldsOf(t), func(f field) bool {
		return f.keyword != "" && f.key != "-" && (f.key == "" || f.keyword == "required" && deref(f.Type).Kind() == reflect.Bool)
	})
})

// maxSchemaDepth ends the reading of a schema whose pointers form a cycle.
const maxSchemaDepth = 200

// byFields returns a value that encodes as the JSON Schema that v stands for. A field
// that is nil or zero is absent.
func byFields(v reflect.Value, depth int) any {
	if depth > maxSchemaDepth {
		fail("the schema contains itself")
	}
	switch v = concrete(v); {
	case !v.IsValid():
		return nil
	case implements(v.Type(), marshalerType):
	case isSchemaStruct(v.Type()):
		return structByFields(v, depth)
	case isTable(v.Type()) && v.Kind() == reflect.Map:
		return tableByFields(v, depth)["properties"]
	case isTable(v.Type()):
		list := []any{}
		for _, item := range v.Seq2() {
			list = append(list, byFields(item, depth+1))
		}
		return list
	}
	return v.Addr().Interface()
}

func structByFields(v reflect.Value, depth int) map[string]any {
	schema := map[string]any{}
	if f, ok := restField(v.Type()); ok {
		if rest := fieldAt(v, f.Index, false); rest.IsValid() {
			for key, value := range rest.Seq2() {
				schema[key.String()] = value.Interface()
			}
		}
	}
	for _, f := range fieldsOf(v.Type()) {
		value := fieldAt(v, f.Index, false)
		switch {
		case f.keyword == "" || !value.IsValid() || value.IsZero():
		case f.keyword == "required" && deref(f.Type).Kind() == reflect.Bool: // it is for the table around it
		case f.keyword == "properties" && isTable(f.Type):
			maps.Copy(schema, tableByFields(value, depth))
		case f.keyword == "type" && concrete(value).CanInt():
			schema["type"] = typeNamedBy(concrete(value))
		case f.keyword == "type" && concrete(value).Kind() == reflect.String:
			name := concrete(value).String()
			schema["type"] = cmp.Or(typeAliases[name], name)
		default:
			schema[f.keyword] = byFields(value, depth+1)
		}
	}
	// Beside a type in upper case the flag is understood, as part of Google's dialect.
	if name, ok := schema["type"].(string); ok && name == strings.ToLower(name) && schema["nullable"] != nil && string(mustEncode(schema["nullable"])) == "true" {
		schema["type"] = []string{name, "null"}
		delete(schema, "nullable")
	}
	return schema
}

// typeAliases holds the words that a Go type of one's own may have for JSON's types.
var typeAliases = map[string]string{"int": "integer", "float": "number", "bool": "boolean", "list": "array", "map": "object"}

// tableByFields returns the keywords properties and required for a table of parameters.
func tableByFields(v reflect.Value, depth int) map[string]any {
	properties, required := map[string]any{}, []string{}
	for key, parameter := range v.Seq2() {
		if parameter = concrete(parameter); !parameter.IsValid() {
			continue
		}
		name := key.String()
		if f, ok := parameter.Type().FieldByName("Name"); ok && v.Kind() == reflect.Slice {
			name = concrete(fieldAt(parameter, f.Index, true)).String()
		}
		properties[name] = byFields(parameter, depth+1)
		if f, ok := fieldFor(parameter.Type(), "required"); ok {
			if flag := concrete(fieldAt(parameter, f.Index, false)); flag.Kind() == reflect.Bool && flag.Bool() {
				required = append(required, name)
			}
		}
	}
	schema := map[string]any{"properties": properties}
	if slices.Sort(required); len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

// marshal encodes a value whose MarshalJSON methods are the user's code.
func marshal(value any) (text json.RawMessage, err error) {
	userCode(func() { text, err = json.Marshal(value) })
	return text, err
}
