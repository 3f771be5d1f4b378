package fidelity

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

var typeNames = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// annotations are the keywords that constrain nothing.
var annotations = []string{"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "$comment", "$schema"}

// A schema is a JSON Schema in normal form: 2020-12, without annotations, and with
// its flaws cut out, so that the rest of it can still be compared.
type schema struct {
	root  any
	text  string // root, formatted
	flaws []flaw

	// These take far longer than the rest, and most schemas never need them.
	validator func() (*jsonschema.Schema, error)
	arguments func() []argument
	// cutShort is set by arguments if it left a part of the schema out.
	cutShort bool
}

// A flaw is something that no valid schema has.
type flaw struct {
	what, remedy string
	path         tooljson.Path
	keyword      string
	isZero       bool // the keyword's value is null or ""
}

// A Cache holds the schemas that have been read and judged, since most converters leave most
// samples as they are. The zero value is empty, and it is safe for concurrent use.
type Cache struct{ schemas, checked, compared sync.Map }

// remember returns the map's value for the key, which it computes if there is none yet.
func remember[K comparable, V any](m *sync.Map, key K, compute func() V) V {
	value, ok := m.Load(key)
	if !ok {
		value, _ = m.LoadOrStore(key, compute())
	}
	return value.(V)
}

func (c *Cache) schema(text []byte, dialect hosts.Dialect) *schema {
	type key struct {
		text    string
		dialect hosts.Dialect
	}
	return remember(&c.schemas, key{string(text), dialect}, func() *schema { return newSchema(text, dialect) })
}

// source reads a schema that a converter was given, in whichever dialect it is.
func (c *Cache) source(text []byte) *schema {
	if HasUpperCaseTypes(text) {
		return c.schema(text, hosts.OpenAPI)
	}
	return c.schema(text, hosts.JSONSchema)
}

func newSchema(text []byte, dialect hosts.Dialect) *schema {
	s := &schema{root: tooljson.Object{}}
	if !tooljson.IsAbsent(text) {
		switch value := tooljson.Decode(text).(type) {
		case tooljson.Object, bool:
			s.root = value
		default:
			s.flaws = []flaw{{what: "a schema that is no JSON object", remedy: "decode it into a map first"}}
		}
	}
	if dialect == hosts.OpenAPI {
		fromOpenAPI(s.root)
	}
	for path, node := range tooljson.Walk(s.root) {
		s.cutFlaws(path, node)
	}
	for _, node := range tooljson.Walk(s.root) {
		modernise(node)
	}
	s.text = tooljson.Format(s.root)
	s.validator = sync.OnceValues(func() (*jsonschema.Schema, error) { return compile(s.root) })
	s.arguments = sync.OnceValue(s.generate)
	return s
}

// cutFlaws notes the common flaws in one schema, and removes them.
func (s *schema) cutFlaws(path tooljson.Path, node tooljson.Object) {
	cut := func(keyword, what, remedy string) {
		s.flaws = append(s.flaws, flaw{what, remedy, path, keyword, node[keyword] == nil || node[keyword] == ""})
		delete(node, keyword)
	}
	for _, keyword := range tooljson.Keys(node) {
		if node[keyword] == nil && keyword != "const" && keyword != "default" && (isKeyword(keyword) || slices.Contains(annotations, keyword)) {
			cut(keyword, "null as "+keyword, "send an empty value, or leave the key out")
		}
	}
	for _, name := range tooljson.Types(node) {
		if isUpperCaseType(name) {
			s.flaws = append(s.flaws, flaw{"a type in upper case", "spell it in lower case", path, "type", false})
			convertType(node)
		} else if !slices.Contains(typeNames, name) {
			cut("type", fmt.Sprintf("the type %q", name), "leave type out where there is none")
		}
	}
	if _, isLocal := tooljson.PointerKeys(node["$ref"]); isLocal {
		if _, found := tooljson.Resolve(s.root, node["$ref"]); !found {
			cut("$ref", "a $ref that points to nothing", "keep its target, or write that out in its place")
		}
	}
}

// modernise drops the annotations of one schema, and rewrites what older drafts spell otherwise.
func modernise(node tooljson.Object) {
	for _, keyword := range annotations {
		delete(node, keyword)
	}
	if _, isTuple := node["items"].([]any); isTuple {
		rename(node, "items", "prefixItems")
		rename(node, "additionalItems", "items")
	}
	dependencies, _ := node["dependencies"].(tooljson.Object)
	for name, dependency := range dependencies {
		keyword := "dependentSchemas"
		if _, isList := dependency.([]any); isList {
			keyword = "dependentRequired"
		}
		table, ok := node[keyword].(tooljson.Object)
		if !ok {
			table = tooljson.Object{}
		}
		table[name], node[keyword] = dependency, table
	}
	delete(node, "dependencies")
	for exclusive, inclusive := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		if flag, isFlag := node[exclusive].(bool); isFlag {
			if delete(node, exclusive); flag {
				rename(node, inclusive, exclusive)
			}
		}
	}
	// OpenAI's guide makes an enum optional by its type alone.
	if values, ok := node["enum"].([]any); ok && tooljson.HasType(node, "null") && !slices.Contains(values, nil) {
		node["enum"] = append(values, nil)
	}
	if required, ok := node["required"].([]any); ok {
		slices.SortFunc(required, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		if len(required) == 0 {
			delete(node, "required")
		}
	}
}

func rename(node tooljson.Object, from, to string) {
	if value, ok := node[from]; ok {
		node[to] = value
		delete(node, from)
	}
}

func compile(root any) (*jsonschema.Schema, error) {
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft2020)
	c.AssertFormat()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // no files and no network
	c.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) {
		if re, err := regexp.Compile(pattern); err == nil {
			return re, nil
		}
		return regexp.Compile("") // ECMAScript has syntax that Go lacks, such as look-ahead
	})
	const url = "urn:schema"
	if err := c.AddResource(url, root); err != nil {
		return nil, err
	}
	return c.Compile(url)
}

// malformation returns the flaw that keeps the schema from compiling, if one does.
func (s *schema) malformation() (flaw, bool) {
	_, err := s.validator()
	if err == nil {
		return flaw{}, false
	}
	f := flaw{what: "a $ref that cannot be resolved", remedy: "follow JSON Schema 2020-12"}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		f.what = "a malformed schema"
		if cause, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			location := innermost(cause).InstanceLocation
			for path := range tooljson.Walk(s.root) {
				if keys := path.Keys(); len(keys) < len(location) && slices.Equal(keys, location[:len(keys)]) {
					f.path, f.keyword = path, location[len(keys)]
					f.what = Malformed + f.keyword
				}
			}
		}
	}
	return f, true
}

// innermost returns the cause that lies deepest in the value. The validator lists
// causes in map order, so among those it takes the first by location and keyword.
func innermost(err *jsonschema.ValidationError) *jsonschema.ValidationError {
	if len(err.Causes) == 0 {
		return err
	}
	var leaves []*jsonschema.ValidationError
	for _, cause := range err.Causes {
		leaves = append(leaves, innermost(cause))
	}
	return slices.MinFunc(leaves, func(a, b *jsonschema.ValidationError) int {
		return cmp.Or(len(b.InstanceLocation)-len(a.InstanceLocation),
			slices.Compare(a.InstanceLocation, b.InstanceLocation), slices.Compare(a.ErrorKind.KeywordPath(), b.ErrorKind.KeywordPath()))
	})
}

// validate returns why the schema rejects the value, or nil.
func (s *schema) validate(value any) error {
	validator, err := s.validator()
	if err != nil {
		return err
	}
	return validator.Validate(value)
}

// problem says why the schema is not valid, or returns nil.
func (s *schema) problem() error {
	if len(s.flaws) > 0 {
		return errors.New(s.flaws[0].what)
	}
	if f, ok := s.malformation(); ok {
		return errors.New(f.what)
	}
	return nil
}

// isEmpty reports whether the schema says nothing of any argument.
func (s *schema) isEmpty() bool {
	root, isObject := s.root.(tooljson.Object)
	for keyword := range root {
		if keyword != "type" && keyword != "properties" && keyword != "additionalProperties" && isKeyword(keyword) {
			return false
		}
	}
	_, describesRest := root["additionalProperties"].(tooljson.Object)
	return isObject && len(tooljson.Properties(root)) == 0 && !describesRest && (root["type"] == nil || root["type"] == "object")
}
