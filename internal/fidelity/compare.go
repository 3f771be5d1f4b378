package fidelity

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Difference is a keyword of one schema whose meaning another does not have.
type Difference struct {
	Path    tooljson.Path
	Keyword string
	// Property is set if a whole property is gone. The keyword is then "properties".
	Property string
	// Argument is one on which the two schemas disagree, as JSON. It is empty only if
	// none could be made up, and the keyword is nowhere in the other schema.
	Argument string
	// Narrowed is set if the other schema rejects the argument, and clear if it accepts it.
	Narrowed bool
}

// Effect says what has become of the argument.
func (d Difference) Effect() string {
	switch {
	case d.Argument == "":
		return ""
	case d.Narrowed:
		return d.Argument + " is now rejected"
	}
	return d.Argument + " is now accepted"
}

// Compare returns how a schema in the dialect differs in meaning from the sample's
// input schema. It fails if that is no valid schema.
func (c *Cache) Compare(sample Sample, projected []byte, dialect hosts.Dialect) ([]Difference, error) {
	in, out := c.source(sample.InputSchema), c.schema(projected, dialect)
	if flaws, _ := flawsOf(in, out); len(flaws) > 0 {
		return nil, errors.New("it has " + flaws[0].what)
	}
	return compare(in, out, sample.hints()), nil
}

// differences is compare with the sample's hints. The caller must not modify the result.
func (c *Cache) differences(in, out *schema, sample Sample) []Difference {
	type key struct {
		in, out *schema
		sample  string
	}
	return remember(&c.compared, key{in, out, sample.Name}, func() []Difference { return compare(in, out, sample.hints()) })
}

// compare returns how out differs in meaning from in. Both must compile. It tries the
// hints, and then arguments that it makes up. A difference in how the schemas are
// written does not count, since only the validator decides.
func compare(in, out *schema, hints []argument) []Difference {
	if in.text == out.text {
		return nil
	}
	c := &comparison{in: in, out: out}
	for _, hint := range hints {
		hint.valid = in.validate(hint.value) == nil
		c.arguments = append(c.arguments, hint)
	}
	c.arguments = append(c.arguments, in.arguments()...)

	var widened []argument
	var narrowed []Difference
	for _, a := range c.arguments {
		sent := withNulls(a.value, out.root, out.root, 0)
		err := out.validate(sent)
		switch {
		case a.valid && err != nil:
			narrowed = append(narrowed, c.blameNarrowing(a, err))
		case !a.valid && err == nil && in.validate(withNulls(a.value, in.root, in.root, 0)) != nil:
			// If the source requires a property that may be null, it takes the null too.
			if !c.isSideEffect(a, sent) {
				a.value = sent
				widened = append(widened, a)
			}
		case !a.valid:
			c.stillRejected = append(c.stillRejected, a)
		}
	}
	for _, a := range widened {
		c.add(c.blameWidening(a))
	}
	for _, d := range narrowed {
		c.add(d)
	}
	c.addUntested()
	return c.found
}

type comparison struct {
	in, out       *schema
	arguments     []argument
	stillRejected []argument // by both schemas
	found         []Difference
}

func (c *comparison) add(d Difference) {
	if !slices.ContainsFunc(c.found, func(other Difference) bool {
		return other.Keyword == d.Keyword && other.Property == d.Property && slices.Equal(other.Path, d.Path)
	}) {
		c.found = append(c.found, d)
	}
}

// isSideEffect reports whether the argument gets past a keyword that is still there as it
// was, because of something that a host needs. In strict mode every property is present,
// so minProperties is always met; and "items":{} leaves no item unevaluated.
func (c *comparison) isSideEffect(a argument, sent any) bool {
	inUnion := slices.ContainsFunc(a.path, func(s tooljson.Step) bool { return isUnionOrRef(s.Keyword) && s.Keyword != "$ref" })
	after, isThere := tooljson.At(c.out.root, a.path)[a.keyword]
	return isThere && reflect.DeepEqual(after, tooljson.At(c.in.root, a.path)[a.keyword]) && (a.keyword != "required" || inUnion) &&
		(a.keyword == "unevaluatedItems" || !reflect.DeepEqual(sent, a.value))
}

// withNulls returns the value as a model in strict mode would send it. There every
// property is required, and null stands for one that is left out.
func withNulls(value, schema, root any, depth int) any {
	node, ok := schema.(tooljson.Object)
	if !ok || depth > tooljson.MaxDepth {
		return value
	}
	if target, ok := tooljson.Resolve(root, node["$ref"]); ok {
		value = withNulls(value, target, root, depth+1)
	}
	if branch := branchFor(value, node, root); branch != nil {
		value = withNulls(value, branch, root, depth+1)
	}
	switch value := value.(type) {
	case []any:
		list := slices.Clone(value)
		for i := range list {
			list[i] = withNulls(list[i], node["items"], root, depth+1)
		}
		return list
	case tooljson.Object:
		object, properties := maps.Clone(value), tooljson.Properties(node)
		for name := range object {
			object[name] = withNulls(object[name], properties[name], root, depth+1)
		}
		for _, name := range tooljson.Strings(node["required"]) {
			if _, given := object[name]; !given && namesNull(properties[name]) {
				object[name] = nil
			}
		}
		return object
	}
	return value
}

// branchFor returns the first branch of a union that declares the value's members.
func branchFor(value any, node tooljson.Object, root any) tooljson.Object {
	object, _ := value.(tooljson.Object)
	for _, child := range branches(node) {
		branch, _ := child.(tooljson.Object)
		if branch["$ref"] != nil {
			target, _ := tooljson.Resolve(root, branch["$ref"])
			branch, _ = target.(tooljson.Object)
		}
		isUndeclared := func(name string) bool { return tooljson.Properties(branch)[name] == nil }
		if mainType(branch) == kindOf(value) && !slices.ContainsFunc(tooljson.Keys(object), isUndeclared) {
			return branch
		}
	}
	return nil
}

func namesNull(schema any) bool {
	node, _ := schema.(tooljson.Object)
	return tooljson.HasType(node, "null") || slices.ContainsFunc(branches(node), namesNull)
}

func branches(node tooljson.Object) []any {
	anyOf, _ := node["anyOf"].([]any)
	oneOf, _ := node["oneOf"].([]any)
	return slices.Concat(anyOf, oneOf)
}

// blameWidening names the keyword whose loss lets the argument through. If items is
// gone with all that was in it, that is items, and not the type within it.
func (c *comparison) blameWidening(a argument) Difference {
	d := Difference{Path: a.path, Keyword: a.keyword, Argument: tooljson.Format(a.value)}
	for i, step := range a.path {
		if tooljson.At(c.out.root, a.path[:i+1]) != nil {
			continue
		}
		parent := tooljson.At(c.out.root, a.path[:i])
		// What was below the step lives on if, say, a $ref has been written out.
		rewritten := slices.ContainsFunc(c.stillRejected, func(other argument) bool {
			return other.path.HasPrefix(a.path[:i+1]) && other.keyword != "type"
		})
		if isUnionOrRef(step.Keyword) && rewritten || parent["anyOf"] != nil && !isUnionOrRef(step.Keyword) {
			break
		}
		d.Path, d.Keyword = a.path[:i], step.Keyword
		if step.Keyword == "properties" && (i == 0 || len(tooljson.Properties(parent)) > 0) {
			d.Property = step.Name
		}
		break
	}
	return d
}

func isUnionOrRef(keyword string) bool {
	return keyword == "$ref" || keyword == "anyOf" || keyword == "oneOf" || keyword == "allOf"
}

// blameNarrowing names the keyword by which the other schema now rejects the argument.
func (c *comparison) blameNarrowing(a argument, rejection error) Difference {
	d := Difference{Path: a.path, Keyword: a.keyword, Argument: tooljson.Format(a.value), Narrowed: true}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](rejection)
	if !ok {
		return d
	}
	cause := innermost(invalid)
	if keywords := cause.ErrorKind.KeywordPath(); len(keywords) > 0 {
		d.Keyword = keywords[0]
	}
	d.Path = nil
	for _, key := range cause.InstanceLocation {
		next := d.Path.To("properties", key)
		if tooljson.At(c.in.root, next) == nil {
			next = d.Path.To("items", "")
		}
		if tooljson.At(c.in.root, next) == nil {
			break
		}
		d.Path = next
	}
	// A converter that cannot read a union or a reference often falls back on some type.
	before, after := tooljson.At(c.in.root, d.Path), tooljson.At(c.out.root, d.Path)
	for _, keyword := range tooljson.Keys(before) {
		if (isUnionOrRef(keyword) || keyword == "prefixItems") && after[keyword] == nil {
			d.Keyword = keyword
		}
	}
	return d
}

// hardToViolate lists the keywords for which no arguments, or too few, are made up.
var hardToViolate = strings.Fields(`pattern not if contains prefixItems patternProperties propertyNames
	dependentRequired dependentSchemas minProperties maxProperties`)

// addUntested adds the keywords that no argument put to the test and that the other
// schema has nowhere, so that what could not be checked does not pass.
func (c *comparison) addUntested() {
	hasBase := !c.in.cutShort && slices.ContainsFunc(c.arguments, func(a argument) bool { return a.valid })
	for path, node := range tooljson.Walk(c.in.root) {
		for _, keyword := range tooljson.Keys(node) {
			if !isKeyword(keyword) || hasBase && !slices.Contains(hardToViolate, keyword) || strings.Contains(c.out.text, `"`+keyword+`":`) {
				continue
			}
			tested := hasBase && slices.ContainsFunc(c.arguments, func(a argument) bool { return !a.valid && a.keyword == keyword })
			if tooljson.At(c.out.root, path) != nil && !tested && len(c.found) == 0 {
				c.add(Difference{Path: path, Keyword: keyword})
			}
		}
	}
}
