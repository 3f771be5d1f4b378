package invoke

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// This file knows the members of tools and schemas by their names. The analyzers have
// a table of their own, which this package may not import; a test holds the two together.

// A role is the meaning of a tool's field or getter.
type role int

const (
	noRole role = iota
	roleName
	roleDescription
	roleInput
	roleOutput
	roleRequired
	roleStrict
)

var roleNames = map[role]*regexp.Regexp{
	roleName:        regexp.MustCompile(`^(slug|id|(display|tool|agent)?name)$`),
	roleDescription: regexp.MustCompile(`^(desc|(tool)?description)$`),
	roleInput: regexp.MustCompile(`^(inputs?|paramsoneof|inputparameters|(raw)?(parameters|params)(json)?|` +
		`(raw)?(input|tool|param(eter)?s?|arg(ument)?s?)?(json)?schema(json)?)$`),
	roleOutput:   regexp.MustCompile(`^(outputs?|response|(raw)?(output|response|result|return)(json)?schema(json)?)$`),
	roleRequired: regexp.MustCompile(`^required$`),
	roleStrict:   regexp.MustCompile(`^(is)?strict(schema|jsonschema|mode)?$`),
}

var punctuation = strings.NewReplacer("$", "", "_", "")

func fold(name string) string { return strings.ToLower(punctuation.Replace(name)) }

// memo returns f with a cache, which several goroutines may use.
func memo[K comparable, V any](f func(K) V) func(K) V {
	var cache sync.Map
	return func(key K) V {
		value, ok := cache.Load(key)
		if !ok {
			value, _ = cache.LoadOrStore(key, f(key))
		}
		return value.(V)
	}
}

var roleByName = memo(func(name string) role {
	for r, pattern := range roleNames {
		if pattern.MatchString(strings.TrimPrefix(fold(name), "get")) {
			return r
		}
	}
	return noRole
})

// roleOf tells a member from its namesake, such as Output string.
func roleOf(name string, t reflect.Type) role {
	r, kind := roleByName(name), deref(t).Kind()
	fits := false
	switch r {
	case roleName, roleDescription:
		fits = kind == reflect.String || kind == reflect.Struct // such as param.Opt[string]
	case roleInput, roleOutput:
		isNamedText := strings.Contains(fold(name), "schema") || strings.Contains(fold(name), "json") || fold(name) == "parameters"
		fits = kind == reflect.String && isNamedText || slices.Contains([]reflect.Kind{reflect.Struct, reflect.Map, reflect.Slice, reflect.Interface}, kind)
	case roleRequired:
		fits = kind == reflect.Slice
	case roleStrict:
		fits = kind == reflect.Bool || kind == reflect.Struct
	}
	if !fits {
		return noRole
	}
	return r
}

// A field is one of a struct's, which may be promoted.
type field struct {
	reflect.StructField
	key       string // in JSON, if a tag gives one
	omitEmpty bool
	role      role   // in a tool
	keyword   string // in a schema
}

var fieldsOf = memo(func(t reflect.Type) (fields []field) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, sf := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(sf.Tag.Get("json"), ",")
		f := field{StructField: sf, key: key, omitEmpty: strings.Contains(options, "omit"), role: roleOf(sf.Name, sf.Type)}
		f.keyword = cmp.Or(keywords[fold(key)], keywords[fold(sf.Name)])
		if len(sf.Index) > 1 && roleByName(t.Field(sf.Index[0]).Name) == roleInput {
			f.role = noRole // it belongs to a schema that the tool embeds
		}
		fields = append(fields, f)
	}
	return fields
})

// keywords gives the keyword that a folded key or field name spells.
var keywords = func() map[string]string {
	m := map[string]string{
		"types": "type", "desc": "description", "min": "minimum", "max": "maximum", "minlen": "minLength", "maxlen": "maxLength",
		"eleminfo": "items", "subparams": "properties",
	}
	for keyword := range strings.FieldsSeq(`type properties required $defs definitions $ref enum format pattern minimum maximum items
		additionalProperties anyOf oneOf allOf const nullable minLength maxLength minItems maxItems uniqueItems exclusiveMinimum
		exclusiveMaximum multipleOf minProperties maxProperties patternProperties propertyNames prefixItems contains minContains
		maxContains not if then else dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties dependencies
		additionalItems $dynamicRef title description default`) {
		m[fold(keyword)] = keyword
	}
	return m
}()

// first returns the first item that matches.
func first[T any](items []T, matches func(T) bool) (item T, ok bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}

// fieldFor returns the struct's first field for the keyword.
func fieldFor(t reflect.Type, keyword string) (field, bool) {
	return first(fieldsOf(deref(t)), func(f field) bool { return f.keyword == keyword })
}

// isSchemaStruct reports whether t, or what it points to, has fields for keywords.
func isSchemaStruct(t reflect.Type) bool {
	_, hasType := fieldFor(t, "type")
	_, hasProperties := fieldFor(t, "properties")
	return hasType || hasProperties
}

// restField returns the map in which a schema struct keeps the keywords that have no field.
func restField(t reflect.Type) (field, bool) {
	return first(fieldsOf(t), func(f field) bool {
		return f.keyword == "" && f.IsExported() && isOpenMap(f.Type) && !strings.Contains(f.Name, "Extension")
	})
}

// isTable reports whether t is a map or a list of parameters, such as map[string]*Param.
func isTable(t reflect.Type) bool {
	return (t.Kind() == reflect.Map || t.Kind() == reflect.Slice) && isSchemaStruct(t.Elem())
}

// isToolStruct reports whether t has fields for a name and an input schema.
func isToolStruct(t reflect.Type) bool {
	has := func(r role) bool { return slices.ContainsFunc(fieldsOf(t), func(f field) bool { return f.role == r }) }
	return has(roleName) && has(roleInput)
}

// A getter is a method that takes nothing, or a context, and returns a value.
type getter struct {
	name         string
	result       reflect.Type
	role         role
	takesContext bool
	results      int
}

var gettersOf = memo(func(t reflect.Type) (getters []getter) {
	for method := range t.Methods() {
		params := slices.Collect(method.Type.Ins())
		if t.Kind() != reflect.Interface {
			params = params[1:]
		}
		if method.IsExported() && method.Type.NumOut() > 0 && (len(params) == 0 || len(params) == 1 && params[0] == contextType) {
			result := method.Type.Out(0)
			getters = append(getters, getter{method.Name, result, roleOf(method.Name, result), len(params) == 1, method.Type.NumOut()})
		}
	}
	return getters
})

// hasToolGetters reports whether t has methods for a name and an input schema.
func hasToolGetters(t reflect.Type) bool {
	has := func(r role) bool {
		return slices.ContainsFunc(gettersOf(t), func(g getter) bool { return g.role == r })
	}
	return has(roleName) && has(roleInput)
}

// isDefinition reports whether the getter returns the whole tool, as Info does.
func (g getter) isDefinition() bool {
	if !slices.Contains([]string{"Info", "Definition", "Declaration", "Spec", "Tool"}, strings.TrimPrefix(g.name, "Get")) {
		return false
	}
	_, tool := RouteTo(g.result)
	return isToolStruct(tool)
}

// call returns the getter's result, or the error beside it.
func (g getter) call(v reflect.Value) (reflect.Value, error) {
	var args, results []reflect.Value
	if g.takesContext {
		args = append(args, reflect.ValueOf(context.Background()))
	}
	userCode(func() { results = v.MethodByName(g.name).Call(args) })
	err, _ := results[len(results)-1].Interface().(error)
	return addressable(results[0]), err
}

var (
	anyType         = reflect.TypeFor[any]()
	errorType       = reflect.TypeFor[error]()
	contextType     = reflect.TypeFor[context.Context]()
	objectType      = reflect.TypeFor[map[string]any]()
	marshalerType   = reflect.TypeFor[json.Marshaler]()
	unmarshalerType = reflect.TypeFor[json.Unmarshaler]()
)

func deref(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

func isAny(t reflect.Type) bool { return t.Kind() == reflect.Interface && t.NumMethod() == 0 }

// isOpenMap reports whether t is like map[string]any.
func isOpenMap(t reflect.Type) bool {
	return t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && isAny(t.Elem())
}

// implements reports whether t or a pointer to it has the interface's methods.
func implements(t, iface reflect.Type) bool { return reflect.PointerTo(deref(t)).Implements(iface) }

// nameOf returns a named type's path and name, without any type arguments.
func nameOf(t reflect.Type) string {
	if t.PkgPath() == "" {
		return ""
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return t.PkgPath() + "." + name
}

// addressable returns v, or a copy of it that has an address. Every value in this
// package has one, so that its unexported fields can be reached.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// fieldAt returns a struct's field, exported or not. If it is promoted through a nil
// pointer, the result is invalid unless allocate is set.
func fieldAt(v reflect.Value, index []int, allocate bool) reflect.Value {
	for _, i := range index {
		if allocate {
			v = pointee(v)
		} else if v = reflect.Indirect(v); !v.IsValid() {
			return v
		}
		f := v.Field(i)
		v = reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
	}
	return v
}

// pointee follows pointers, and allocates those that are nil.
func pointee(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = v.Elem()
	}
	return v
}

// concrete follows pointers and interfaces. The result is invalid if one is nil.
func concrete(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return v
	}
	return addressable(v)
}

func zero(t reflect.Type) reflect.Value { return reflect.New(t).Elem() }

// sortedKeys returns a map's keys in order, if they are strings.
func sortedKeys(m reflect.Value) []reflect.Value {
	return slices.SortedFunc(m.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
}
