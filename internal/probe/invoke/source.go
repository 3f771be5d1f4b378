package invoke

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// A member is a field, a getter's result or a map's entry that has a role in a tool.
type member struct {
	name  string
	role  role
	value reflect.Value
	// key is its key in JSON, or empty if it has none. If omitEmpty is clear, an empty
	// value is encoded all the same.
	key       string
	omitEmpty bool
	// code is what follows the tool in an expression for it.
	code hop
}

// members are those of one tool.
type members []member

func (all members) with(r role) members {
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return m.role != r })
}

func membersOfStruct(v reflect.Value, allocate bool) (all members) {
	for _, f := range fieldsOf(v.Type()) {
		if f.role == noRole {
			continue
		}
		if value := fieldAt(v, f.Index, allocate); value.IsValid() {
			all = append(all, member{f.Name, f.role, value, strings.TrimPrefix(f.key, "-"), f.omitEmpty, fieldHop(f.StructField)})
		}
	}
	return all
}

// A source is one tool that the converter is given.
type source struct {
	typ     reflect.Type
	members func() members
	// isTable is set if its map holds only the properties.
	isTable bool
}

func (s *source) read() Tool {
	return readMembers(s.members(), reading{ofSource: true, isTable: s.isTable}).Tool
}

func (s *source) equal(other *source) bool {
	return slices.EqualFunc(s.members(), other.members(), func(a, b member) bool {
		return reflect.DeepEqual(a.value.Interface(), b.value.Interface())
	})
}

// putSource makes v the tool.
func (b *builder) putSource(v reflect.Value, tool Tool) {
	s := &source{typ: deref(v.Type())}
	b.sources = append(b.sources, s)
	var all members
	s.members = func() members { return all }
	switch {
	case b.converter.TakesSchema:
		s.typ, all = nil, members{{name: "schema", role: roleInput, value: v}}
	case s.typ.Kind() == reflect.Struct:
		v = pointee(v)
		all = membersOfStruct(v, true)
		// Beside the schema, Type may mean something else, so one fill leaves it empty.
		if b.request.Fill != FillNothing && slices.ContainsFunc(all, func(m member) bool { return m.key == "parameters" }) {
			b.markAsFunction(v)
		}
		b.unfilled = slices.ContainsFunc(fieldsOf(s.typ), func(f field) bool {
			mayBeSchema := isTable(f.Type) || isSchemaStruct(f.Type) || isOpenMap(f.Type) || isBytes(f.Type)
			return f.role == noRole && !f.IsExported() && mayBeSchema && slices.Contains(b.converter.Uses, f.Name)
		})
	case isAny(s.typ), isOpenMap(s.typ):
		b.putMap(s, makeMap(pointee(v)), tool)
		return
	case s.typ.Kind() == reflect.Interface:
		standIn := b.standInFor(v, 0)
		for _, g := range gettersOf(s.typ) {
			if g.role != noRole {
				all = append(all, member{name: g.name, role: g.role, value: standIn.supply(g.name)})
			}
		}
	}
	b.putMembers(s, all, tool)
}

// putMap makes m a tool under the keys that the converter reads.
func (b *builder) putMap(s *source, m reflect.Value, tool Tool) {
	entry := func(key string) member { return member{name: key, role: roleByName(key), value: zero(anyType)} }
	all := members{entry("name"), entry("description")}
	for _, key := range b.converter.Uses {
		if isMapKey(key) && key != "name" && key != "description" {
			all = append(all, entry(key))
		}
	}
	if len(all.with(roleInput)) == 0 {
		all = append(all, entry("parameters"))
	}
	b.putMembers(s, all, tool)
	for _, member := range all {
		if !member.value.IsNil() {
			setEntry(m, member.name, member.value)
		}
		if member.name == "parameters" && b.request.Fill != FillNothing {
			setEntry(m, "type", reflect.ValueOf("function"))
		}
	}
	s.members = func() members { return membersOfMap(m) }
	b.recipes[identify(addressable(m))] = recipe{isSource: true}
}

func (b *builder) putMembers(s *source, all members, tool Tool) {
	for _, m := range all {
		switch {
		case m.role == roleName:
			putScalar(m.value, tool.Name)
		case m.role == roleDescription && tool.Description != "":
			putScalar(m.value, tool.Description)
		case m.role == roleStrict && tool.Strict:
			putScalar(m.value, true)
		}
	}

	forms := b.formsOfSource(all)
	b.formNames = nil
	for _, f := range forms {
		b.formNames = append(b.formNames, f.name)
	}
	if len(forms) == 0 {
		fail("its source has no schema that a sample can be put in")
	}
	chosen := forms[b.request.Form]
	s.isTable = chosen.isTable
	if s.typ != nil {
		b.sourceType = SourceType{nameOf(s.typ), chosen.member.key}
	}
	if tool.InputSchema != nil {
		schema := decodeObject(tool.InputSchema)
		chosen.put(chosen.member.value, schema)
		for _, required := range all.with(roleRequired) {
			b.assign(required.value, schema["required"])
		}
	}
	if outputs := all.with(roleOutput); tool.OutputSchema != nil && len(outputs) > 0 {
		if forms := b.formsOf(outputs[0].value.Type(), 0); len(forms) > 0 {
			forms[0].put(outputs[0].value, decodeObject(tool.OutputSchema))
		}
	}
}

// putScalar sets v, which may be a pointer or a type such as param.Opt[string].
func putScalar(v reflect.Value, value any) {
	if f, ok := optionalValue(v.Type()); ok {
		for _, other := range fieldsOf(deref(v.Type())) {
			if other.Type.Kind() == reflect.Bool { // such as Valid
				fieldAt(v, other.Index, true).SetBool(true)
			}
		}
		v = fieldAt(v, f.Index, true)
	}
	_ = recode(value, v) // reading back shows if it took
}

// optionalValue returns the field Value of a wrapper such as Opt[string] that has no JSON codec.
func optionalValue(t reflect.Type) (reflect.StructField, bool) {
	if t = deref(t); t.Kind() != reflect.Struct || implements(t, marshalerType) {
		return reflect.StructField{}, false
	}
	return t.FieldByName("Value")
}

// recode gives v the value by way of JSON.
func recode(value any, v reflect.Value) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, v.Addr().Interface())
}

func decodeObject(text []byte) (object map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&object) // any other value is no object
	return object
}

// A form is one way in which a Go value can hold a schema.
type form struct {
	name    string
	put     func(v reflect.Value, schema map[string]any)
	member  member
	isTable bool
}

// The names of the forms.
const (
	formDecoded = "decoded JSON"
	FormLiteral = "a Go literal"
	FormRaw     = "raw JSON"
	formTyped   = "a typed schema"
	// FormTable is a map or a list of structs that each describe one parameter.
	FormTable = "a table of parameters"
)

// GoForms lists the forms that an any or a map has only if Go code put them there.
var GoForms = []string{FormLiteral, FormRaw}

// formsOfSource returns the forms of all the members that may hold the input schema.
func (b *builder) formsOfSource(all members) (forms []form) {
	for _, m := range all.with(roleInput) {
		// A field that JSON leaves out is empty in a reply.
		if b.converter.Reply && m.key == "" && len(forms) > 0 {
			continue
		}
		for _, f := range b.formsOf(m.value.Type(), 0) {
			f.member = m
			if hasRequired := len(all.with(roleRequired)) > 0; hasRequired != b.request.Flip && b.mayBeTable(m, hasRequired) {
				f = onlyProperties(f)
			}
			if slices.ContainsFunc(forms, func(other form) bool { return other.name == f.name }) {
				f.name += " in " + m.name
			}
			forms = append(forms, f)
		}
	}
	// The first form is the one for the user's tools, and a table holds the least of those.
	if i := slices.IndexFunc(forms, func(f form) bool { return f.name != FormTable }); i > 0 {
		forms[0], forms[i] = forms[i], forms[0]
	}
	return forms
}

// mayBeTable reports whether the member might hold only the properties, as Parameters
// does beside a Required. A name can rule that out, since hosts give theirs one meaning.
func (b *builder) mayBeTable(m member, hasRequired bool) bool {
	names := m.name
	if t := b.sources[0].typ; t != nil {
		names += t.Name()
	}
	for _, step := range b.converter.Routes[b.request.Route].Steps {
		names += step.Name
	}
	t := m.value.Type()
	return (isOpenMap(t) || isAny(t)) && !strings.Contains(fold(m.name), "schema") && (hasRequired || !strings.Contains(fold(names), "function"))
}

func onlyProperties(f form) form {
	put := f.put
	f.isTable, f.put = true, func(v reflect.Value, schema map[string]any) {
		if properties, ok := schema["properties"].(map[string]any); ok {
			put(v, properties)
		}
	}
	return f
}

// formsOf returns the forms in which a value of the type can hold a schema.
func (b *builder) formsOf(t reflect.Type, depth int) []form {
	assigned := func(v reflect.Value, schema map[string]any) { b.assign(v, schema) }
	literal := form{name: FormLiteral, put: func(v reflect.Value, schema map[string]any) {
		b.assign(v, schema)
		asLiteral(v)
	}}
	// also adds the forms that only Go code makes, unless the source is a reply.
	also := func(first form, others ...form) []form {
		if b.converter.Reply {
			return []form{first}
		}
		return append([]form{first}, slices.DeleteFunc(others, func(f form) bool { return slices.Contains(b.request.Omit, f.name) })...)
	}
	switch base := deref(t); {
	case base.Kind() == reflect.String, isBytes(base):
		return []form{{name: FormRaw, put: func(v reflect.Value, schema map[string]any) { b.putText(pointee(v), mustEncode(schema)) }}}
	case isAny(base):
		others := []form{literal}
		for _, typed := range append([]reflect.Type{reflect.TypeFor[json.RawMessage]()}, b.converter.Typed...) {
			others = append(others, b.formsOf(typed, 0)[0].storedBy(typed, func(v, inner reflect.Value) { pointee(v).Set(inner) }))
		}
		return also(form{name: formDecoded, put: assigned}, others...)
	case isOpenMap(base):
		return also(form{name: formDecoded, put: assigned}, literal)
	case isTable(base):
		return []form{{name: FormTable, put: b.assignTable}}
	case base.Kind() == reflect.Map:
		return []form{{name: formDecoded, put: assigned}}
	case isSchemaStruct(base):
		if f, ok := fieldFor(base, "properties"); ok && (isAny(f.Type) || isOpenMap(f.Type)) {
			return also(form{name: formTyped, put: assigned}, literal)
		}
		return []form{{name: formTyped, put: assigned}}
	case depth < 2:
		return b.formsOfHolder(t, depth)
	}
	return nil
}

// storedBy returns the form that puts the schema in a new value of the type, as f does,
// and then has store put that in its place.
func (f form) storedBy(t reflect.Type, store func(v, inner reflect.Value)) form {
	put := f.put
	f.put = func(v reflect.Value, schema map[string]any) {
		inner := zero(t)
		put(inner, schema)
		store(v, inner)
	}
	return f
}

// formsOfHolder returns the forms of a type that only holds a schema, in one of several
// ways, as Eino's ParamsOneOf does. Its constructors say which, or else its fields.
func (b *builder) formsOfHolder(t reflect.Type, depth int) (forms []form) {
	add := func(inner reflect.Type, store func(v, inner reflect.Value)) {
		for _, f := range b.formsOf(inner, depth+1) {
			forms = append(forms, f.storedBy(inner, store))
		}
	}
	for _, constructor := range b.program.Constructors {
		if fn := reflect.ValueOf(constructor); fn.Type().NumIn() == 1 && fn.Type().Out(0) == t {
			add(fn.Type().In(0), func(v, inner reflect.Value) { v.Set(b.construct(fn, inner)) })
		}
	}
	if len(forms) > 0 {
		return forms
	}
	if implements(t, unmarshalerType) {
		return []form{{name: formTyped, put: func(v reflect.Value, schema map[string]any) { b.assign(v, schema) }}}
	}
	for _, f := range fieldsOf(deref(t)) {
		if len(f.Index) == 1 && (f.Type.Kind() != reflect.String || f.role == roleInput) {
			add(f.Type, func(v, inner reflect.Value) { fieldAt(v, f.Index, true).Set(inner) })
		}
	}
	return forms
}

func mustEncode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		fail("%v", err)
	}
	return text
}
