package standard

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// Keywords lists JSON Schema's validation and applicator keywords, those that
// tools use most first, which is the order in which messages name them.
var Keywords = strings.Fields(`type properties required $defs $ref enum format pattern minimum maximum items additionalProperties
	anyOf oneOf allOf const nullable minLength maxLength minItems maxItems uniqueItems exclusiveMinimum exclusiveMaximum
	multipleOf minProperties maxProperties patternProperties propertyNames prefixItems contains minContains maxContains
	not if then else dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties
	dependencies additionalItems $dynamicRef`)

var (
	spellings = func() map[string]string {
		m := map[string]string{
			"definitions": "$defs", "types": "type", "min": "minimum", "max": "maximum",
			"minlen": "minLength", "maxlen": "maxLength",
		}
		for _, keyword := range Keywords {
			m[fold(keyword)] = keyword
		}
		return m
	}()
	objectKeywords = sym.SetOf(`properties required $defs $ref additionalProperties anyOf oneOf allOf minProperties maxProperties
		patternProperties propertyNames not if then else dependentRequired dependentSchemas unevaluatedProperties dependencies $dynamicRef`)
	annotations  = sym.SetOf("title description desc default examples example deprecated comment readonly writeonly name")
	schemaTables = sym.SetOf("properties $defs patternProperties dependentSchemas dependencies")
)

var punctuation = strings.NewReplacer("$", "", "_", "")

func fold(name string) string {
	return strings.ToLower(punctuation.Replace(name))
}

// Keyword returns the validation keyword that a key or field name spells, or "".
func Keyword(name string) string { return spellings[fold(name)] }

// SortKeywords puts keywords in the order of [Keywords], without repeats.
func SortKeywords(keywords []string) []string {
	slices.SortFunc(keywords, func(a, b string) int { return slices.Index(Keywords, a) - slices.Index(Keywords, b) })
	return slices.Compact(keywords)
}

// AppliesToObjects reports whether the keyword means something at the root of
// a tool's schema, which is always an object.
func AppliesToObjects(keyword string) bool { return objectKeywords.Has(keyword) }

// IsAnnotation reports whether the key or field of a schema constrains nothing.
func IsAnnotation(name string) bool { return annotations.Has(fold(name)) }

// ListsTexts reports whether Go code often writes the keyword's value as a []string.
func ListsTexts(keyword string) bool { return keyword == "required" || keyword == "enum" }

// IsPlainValue reports whether the keyword's value is data that no other keyword can stand
// for, such as a bound. A type, in contrast, is translated, and items holds a schema.
func IsPlainValue(keyword string) bool {
	return slices.Contains([]string{"enum", "format", "pattern"}, keyword) || slices.Equal(Forms(keyword), []sym.TypeID{JSONNumber})
}

// HoldsSubschema reports whether the keyword's value is one schema, as that of items is.
func HoldsSubschema(keyword string) bool {
	return slices.Contains(Forms(keyword), JSONObject) && !HoldsNamedSchemas(keyword)
}

// HoldsNamedSchemas reports whether the keyword's value maps names to schemas.
func HoldsNamedSchemas(keyword string) bool { return schemaTables.Has(keyword) }

// The Go types that encoding/json decodes into an interface.
const (
	JSONObject sym.TypeID = "map[string]any"
	JSONArray  sym.TypeID = "[]any"
	JSONString sym.TypeID = "string"
	JSONNumber sym.TypeID = "float64"
	JSONBool   sym.TypeID = "bool"
)

// IsJSONForm reports whether t is one of them.
func IsJSONForm(t sym.TypeID) bool {
	return t == JSONObject || t == JSONArray || t == JSONString || t == JSONNumber || t == JSONBool
}

// Forms returns the types that a well-formed value of the keyword has in decoded
// JSON. A schema that is just true or false counts only where that is usual.
func Forms(keyword string) []sym.TypeID {
	switch keyword {
	case "":
		return nil
	case "type":
		return []sym.TypeID{JSONString, JSONArray}
	case "required", "enum", "anyOf", "oneOf", "allOf", "prefixItems":
		return []sym.TypeID{JSONArray}
	case "$ref", "$dynamicRef", "format", "pattern":
		return []sym.TypeID{JSONString}
	case "nullable", "uniqueItems":
		return []sym.TypeID{JSONBool}
	case "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems":
		return []sym.TypeID{JSONObject, JSONBool}
	case "const":
		return []sym.TypeID{JSONString, JSONNumber, JSONBool}
	}
	if slices.ContainsFunc([]string{"min", "max", "exclusive", "multiple"}, func(prefix string) bool { return strings.HasPrefix(keyword, prefix) }) {
		return []sym.TypeID{JSONNumber}
	}
	return []sym.TypeID{JSONObject}
}

// ElementForms is [Forms] for the members of a keyword's list or table.
func ElementForms(keyword string) []sym.TypeID {
	switch {
	case keyword == "type", keyword == "required":
		return []sym.TypeID{JSONString}
	case keyword == "enum":
		return Forms("const")
	case HoldsNamedSchemas(keyword), slices.Contains(Forms(keyword), JSONArray):
		return []sym.TypeID{JSONObject}
	}
	return nil
}

// IsScalarType reports whether name is a type of JSON Schema that has values and no parts.
func IsScalarType(name string) bool {
	return slices.Contains([]string{"string", "number", "integer", "boolean"}, name)
}

// NamesEveryType reports whether the labels, which are strings or the names of
// constants, include each type that a tool's argument can have.
func NamesEveryType(labels []string) bool {
	for name := range strings.FieldsSeq("string number integer boolean array object") {
		if !slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(sym.Words(label), name) }) {
			return false
		}
	}
	return true
}

// A Member is the meaning of a definition's field or getter.
type Member uint8

// The members.
const (
	OtherMember Member = iota
	Name
	Description
	InputSchema
	OutputSchema
	Gate        // side effects, approval or risk
	Annotations // hints about side effects
)

// memberNames holds the names by which each member is known, in lower case.
var memberNames = map[Member]string{
	Name:        "name displayname toolname agentname",
	Description: "description desc tooldescription",
	InputSchema: `inputschema rawinputschema inputjsonschema input inputs parameters params paramsoneof schema jsonschema
		parametersjsonschema parameterschema parametersschema paramschema paramsschema paramsjsonschema argsschema argumentsschema
		argschema argumentschema argsjsonschema argumentjsonschema argumentsjsonschema parameterjsonschema toolschema inputparameters
		paramsjson parametersjson schemajson inputschemajson rawschema rawparameters`,
	OutputSchema: "outputschema rawoutputschema outputjsonschema output outputs response responseschema responsejsonschema resultschema returnschema outputschemajson",
	Gate:         "mutates approval risklevel sideeffects requiresconfirm requiresconfirmation",
	Annotations:  "annotations",
}

var members = func() map[string]Member {
	m := map[string]Member{}
	for member := range memberNames {
		for _, name := range member.Names() {
			m[name] = member
		}
	}
	return m
}()

// MemberOf returns what a field or getter of that name holds.
func MemberOf(name string) Member {
	return members[strings.TrimPrefix(fold(name), "get")]
}

// Names returns the names by which the member is known, in lower case.
func (m Member) Names() []string { return strings.Fields(memberNames[m]) }

// IsSchema reports whether the member is one of the two schemas.
func (m Member) IsSchema() bool { return m == InputSchema || m == OutputSchema }

// Constrains reports whether the member limits how a tool may be called.
func (m Member) Constrains() bool { return m >= InputSchema }

// IsDefinitionGetter reports whether a method of that name returns the
// definition of the tool that it is called on.
func IsDefinitionGetter(name string) bool {
	return definitionGetters.Has(strings.TrimPrefix(name, "Get"))
}

var definitionGetters = sym.SetOf("Info Definition Declaration Spec")
