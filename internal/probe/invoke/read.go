package invoke

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// An artifact is a tool that was read, with what it takes to read it again in a test.
type artifact struct {
	Artifact
	value reflect.Value
	path  *path
	typed members // those whose types say what it has a place for, as a map's do not
	name  hop     // from the tool to its name
	// schema leads on from the tool to the value that encodes as its input schema,
	// which is schemaValue. If direct is clear, that encoding is no JSON Schema.
	schema      []hop
	schemaValue reflect.Value
	direct      bool
}

// A reading says how to read a tool.
type reading struct {
	// ofSource asks for what the value holds, and not for how it would be encoded.
	ofSource bool
	// isTable is set if the source's map holds only the properties.
	isTable bool
}

var (
	inputKeys  = []string{"parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"}
	outputKeys = []string{"outputSchema", "output_schema", "responseJsonSchema", "response"}
)

// isMapKey reports whether a tool that is a map may have a member under the key.
func isMapKey(key string) bool {
	return slices.Contains(inputKeys, key) || slices.Contains(outputKeys, key) || key == "name" || key == "description" || key == "strict"
}

func membersOfMap(m reflect.Value) (all members) {
	for _, key := range sortedKeys(m) {
		if name := key.String(); isMapKey(name) {
			all = append(all, member{name: name, role: roleByName(name), value: addressable(m.MapIndex(key)), key: name, code: keyHop(key)})
		}
	}
	return all
}

// isToolMap reports whether the map has a name, beside a description or a schema.
func isToolMap(m reflect.Value) bool {
	if m.Type().Key().Kind() != reflect.String {
		return false
	}
	all := membersOfMap(m)
	names := all.with(roleName)
	return len(names) == 1 && concrete(names[0].value).Kind() == reflect.String && len(all.with(roleInput))+len(all.with(roleDescription)) > 0
}

func readMap(m reflect.Value) *artifact {
	a := readMembers(membersOfMap(m), reading{})
	a.HasDescription, a.typed = true, nil
	for _, key := range sortedKeys(m) {
		a.Keys = append(a.Keys, key.String())
	}
	return a
}

func readGetters(v reflect.Value) *artifact {
	var all members
	for _, g := range gettersOf(v.Type()) {
		if g.role == noRole {
			continue
		}
		if result, err := g.call(v); err == nil {
			all = append(all, member{name: g.name, role: g.role, value: result, code: getterHop(g)})
		}
	}
	return readMembers(all, reading{})
}

func readStruct(v reflect.Value) *artifact {
	all := membersOfStruct(v, false)
	a := readMembers(all, reading{})
	a.Keys = keysOf(v.Type())
	if !implements(v.Type(), marshalerType) {
		return a
	}
	// The type's own encoding has the last word, if it gives a tool.
	text, err := marshal(v.Addr().Interface())
	if err != nil {
		a.Malformed = cmp.Or(a.Malformed, "a tool that cannot be encoded: "+err.Error())
	}
	var encoded map[string]json.RawMessage
	if json.Unmarshal(text, &encoded) == nil && encoded["name"] != nil {
		if key, ok := first(inputKeys, func(key string) bool { return encoded[key] != nil }); ok && len(all.with(roleRequired)) == 0 {
			a.SchemaKey, a.InputSchema = key, encoded[key]
		}
	}
	return a
}

// keysOf returns the JSON keys that a struct's tags give.
func keysOf(t reflect.Type) (keys []string) {
	for _, f := range fieldsOf(t) {
		if f.key != "" && f.key != "-" {
			keys = append(keys, f.key)
		}
	}
	return keys
}

func readMembers(all members, how reading) *artifact {
	a := &artifact{typed: all}
	for _, m := range all {
		switch m.role {
		case roleName:
			if name, _ := scalar[string](m.value); a.Name == "" || fold(m.name) == "name" && name != "" {
				a.Name, a.name = name, m.code
			}
		case roleDescription:
			description, readable := scalar[string](m.value)
			a.Description, a.HasDescription = cmp.Or(a.Description, description), readable
		case roleStrict:
			a.Strict, a.HasStrict = scalar[bool](m.value)
		case roleOutput:
			a.HasOutput = true
			if text := readSchema(m, how).text; text != nil {
				a.OutputSchema = text
			}
		}
	}

	inputs := all.with(roleInput)
	if len(inputs) == 0 {
		return a
	}
	set := slices.DeleteFunc(slices.Clone(inputs), func(m member) bool { return m.value.IsZero() })
	// A type that is never encoded may keep one schema in two forms, unless they are Gemini's two.
	if len(set) > 1 && (set[0].key != "" && set[1].key != "" || fold(set[0].name)+"jsonschema" == fold(set[1].name)) {
		a.Malformed = fmt.Sprintf("both %s and %s", set[0].name, set[1].name)
	}
	// Of two members, one may be only a shell, such as {"type":"object"}.
	input, schema := inputs[0], readSchema(inputs[0], how)
	for i, m := range set {
		if other := readSchema(m, how); i == 0 || len(other.text) > len(schema.text) {
			input, schema = m, other
		}
	}
	a.SchemaKey, a.InputSchema = cmp.Or(input.key, input.name), schema.text
	a.schema, a.schemaValue, a.direct = append([]hop{input.code}, schema.hops...), schema.value, schema.direct
	if schema.err != nil {
		a.Malformed = "a schema that cannot be encoded: " + schema.err.Error()
	}
	a.addRequired(all.with(roleRequired), schema.isTable, how)
	return a
}

// addRequired completes the schema of a tool that holds only the properties, or that
// lists the required names itself.
func (a *artifact) addRequired(required members, isTable bool, how reading) {
	if len(required) == 0 && !how.isTable {
		return
	}
	var schema map[string]json.RawMessage
	_ = json.Unmarshal(a.InputSchema, &schema) // it stays nil if there is none
	onlyProperties := how.isTable || !how.ofSource && !bytes.HasPrefix(schema["type"], []byte(`"`))
	switch {
	case onlyProperties && !isTable && a.InputSchema != nil:
		schema = map[string]json.RawMessage{"type": []byte(`"object"`), "properties": a.InputSchema}
	case len(required) == 0 || schema == nil:
		return
	}
	for _, m := range required {
		if text := readSchema(m, how).text; text != nil && (schema["required"] == nil || !m.value.IsZero()) {
			schema["required"] = text
		}
	}
	a.InputSchema, a.direct = mustEncode(schema), false
}

// scalar returns what v encodes as, which may be a pointer or a param.Opt.
func scalar[T any](v reflect.Value) (value T, readable bool) {
	if f, ok := optionalValue(v.Type()); ok && !v.IsZero() {
		v = fieldAt(v, f.Index, false)
	}
	text, err := marshal(v.Addr().Interface())
	readable = v.IsZero() || err == nil && json.Unmarshal(text, &value) == nil
	return value, readable
}

// An encoding is the JSON of a schema, and how it was got.
type encoding struct {
	text    json.RawMessage
	err     error
	hops    []hop         // from the member to value
	value   reflect.Value // that was encoded
	direct  bool          // encoding/json gives the same text for value, or value is the text
	isTable bool
}

func readSchema(m member, how reading) encoding {
	if how.ofSource && m.value.Kind() == reflect.Struct && m.value.IsZero() && m.role == roleInput {
		return encoding{text: json.RawMessage("{}")} // a struct cannot be absent, as a pointer can
	}
	// What is empty and has no key in JSON never goes out as null.
	if m.value.IsZero() && (m.key == "" || m.omitEmpty || how.ofSource) {
		return encoding{value: m.value, direct: true}
	}
	e := encode(m.value, how, 0)
	if string(e.text) == "null" && (m.key == "" || how.ofSource) {
		e.text = nil
	}
	return e
}

// encoderOf returns the method by which a type that only holds a schema gives it, as
// Bedrock's documents and Eino's ParamsOneOf do.
func encoderOf(t reflect.Type) (getter, bool) {
	for _, name := range []string{"MarshalSmithyDocument", "ToJSONSchema", "ToOpenAPIV3"} {
		if g, ok := first(gettersOf(reflect.PointerTo(t)), func(g getter) bool { return g.name == name }); ok && !isSchemaStruct(t) && !isTable(t) {
			return g, true
		}
	}
	return getter{}, false
}

// maxHolders bounds the holders and unions around one schema.
const maxHolders = 3

// encode returns the schema that v holds, as its host's SDK would encode it.
func encode(outer reflect.Value, how reading, depth int) (e encoding) {
	e.value, e.direct = outer, true
	v := concrete(outer)
	if !v.IsValid() {
		e.text = json.RawMessage("null")
		return e
	}
	t := v.Type()
	through := func(inner reflect.Value, step hop) encoding {
		e := encode(inner, how, depth+1)
		e.hops = slices.Insert(e.hops, 0, step)
		if outer.Kind() == reflect.Interface && step.getter == nil {
			e.hops = slices.Insert(e.hops, 0, assertHop(outer.Elem().Type()))
		}
		return e
	}
	if g, ok := encoderOf(t); ok && depth < maxHolders {
		result, err := g.call(v.Addr())
		if err != nil {
			return encoding{err: err}
		}
		e = through(result, getterHop(g))
		if object := decodeObject(e.text); object != nil && isBytes(result.Type()) {
			e.text = mustEncode(object) // Smithy writes a map's keys in any order, whatever the converter does
		}
		return e
	}
	switch {
	case (t.Kind() == reflect.String || isBytes(t)) && v.Len() == 0:
		e.text = json.RawMessage("null")
	case (t.Kind() == reflect.String || isBytes(t)) && outer.Kind() != reflect.Interface:
		e.text, e.err = marshal(json.RawMessage(v.Convert(reflect.TypeFor[[]byte]()).Bytes()))
	case isTable(t) && !implements(t, marshalerType):
		schema := tableByFields(v, 0)
		schema["type"] = "object"
		e.text, e.err = marshal(schema)
		e.direct, e.isTable = false, true
	case isSchemaStruct(t) && (how.ofSource || !isMadeForJSON(t)):
		e.text, e.err = marshal(byFields(v, 0))
		e.direct = false
	case t.Kind() == reflect.Map && v.Len() == 1 && v.MapKeys()[0].String() == "json" && depth == 0 && !how.ofSource:
		return through(addressable(v.MapIndex(v.MapKeys()[0])), keyHop(v.MapKeys()[0])) // as Bedrock wraps a schema
	case t.Kind() == reflect.Struct && !isSchemaStruct(t) && !implements(t, marshalerType) && depth < maxHolders:
		// A holder or a union, such as Bedrock's ToolInputSchemaMemberJson.
		for _, f := range fieldsOf(t) {
			if inner := fieldAt(v, f.Index, false); len(f.Index) == 1 && !inner.IsZero() {
				return through(inner, fieldHop(f.StructField))
			}
		}
	default:
		e.text, e.err = marshal(v.Addr().Interface())
	}
	return e
}
