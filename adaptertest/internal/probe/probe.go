// Package probe holds schemas that each exercise one JSON Schema keyword, and
// judges what is left of them after a projection.
package probe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A Probe is one keyword at one place in a schema.
type Probe struct {
	Label   string // the keyword, and its variant if it has several
	Place   string // one of Places
	Schema  string
	Control string // Schema without the keyword
	Valid   []string
	Invalid []string // Control accepts these, but Schema does not

	keyword string
	path    []string // the steps from the root to the keyword's schema
	beside  []string // the other keywords there
}

// Places names where each keyword is probed: at the root, in a property, and
// in a property of an array's items.
var Places = []string{"root", "property", "item"}

// paths gives the steps to each of Places. A step is a property's name, or items.
var paths = [][]string{nil, {"value"}, {"rows", "items", "value"}}

// All returns the probes, a row for each keyword and a column for each place.
// The caller must not modify them.
var All = sync.OnceValue(func() [][]Probe {
	rows := make([][]Probe, len(keywords))
	for i, k := range keywords {
		for j, path := range paths {
			rows[i] = append(rows[i], k.at(Places[j], path))
		}
	}
	return rows
})

type object = map[string]json.RawMessage

func (k keyword) at(place string, path []string) Probe {
	schema := decode[object](k.schema)
	control := maps.Clone(schema)
	delete(control, k.name)
	return Probe{
		Label:   strings.TrimSpace(k.name + " " + k.variant),
		Place:   place,
		Schema:  nestSchema(schema, path),
		Control: nestSchema(control, path),
		Valid:   nestValues(k.valid, path),
		Invalid: nestValues(k.invalid, path),
		keyword: k.name,
		path:    path,
		beside:  slices.Sorted(maps.Keys(control)),
	}
}

// nestSchema puts schema at path in a new one, but leaves its $defs at the root.
func nestSchema(schema object, path []string) string {
	inner := maps.Clone(schema)
	delete(inner, "$defs")
	text := encode(inner)
	for _, step := range slices.Backward(path) {
		if step == "items" {
			text = fmt.Sprintf(`{"type":"array","items":%s}`, text)
		} else {
			text = fmt.Sprintf(`{"type":"object","properties":{%q:%s},"required":[%[1]q]}`, step, text)
		}
	}
	root := decode[object](text)
	if defs, ok := schema["$defs"]; ok {
		root["$defs"] = defs
	}
	return encode(root)
}

// nestValues puts each of a JSON array's values at path in a new one.
func nestValues(list string, path []string) []string {
	var values []string
	for _, value := range decode[[]json.RawMessage](list) {
		text := string(value)
		for _, step := range slices.Backward(path) {
			if step == "items" {
				text = "[" + text + "]"
			} else {
				text = fmt.Sprintf("{%q:%s}", step, text)
			}
		}
		values = append(values, text)
	}
	return values
}

// decode and encode see only the table's own text, so a failure is a bug.
func decode[T any](text string) (v T) {
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		panic(err)
	}
	return v
}

func encode(o object) string {
	text, err := json.Marshal(o)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Judge returns nil if the projected schema treats the probe's values as the
// probe's own schema does, else an error that completes "the schema ...".
func (p Probe) Judge(projected []byte) error {
	if IsAbsent(projected) {
		return fmt.Errorf("is missing, which lets %s through", p.Invalid[0])
	}
	schema, err := compile(projected)
	if err != nil {
		return fmt.Errorf("is not valid JSON Schema (%s)", strings.Join(strings.Fields(err.Error()), " "))
	}
	// A schema that rejects too much would reject the invalid values by luck.
	for _, value := range p.Valid {
		if schema.Validate(decode[any](value)) != nil {
			return fmt.Errorf("rejects %s, which the handle's accepts", value)
		}
	}
	for _, value := range p.Invalid {
		if schema.Validate(decode[any](value)) == nil {
			return fmt.Errorf("accepts %s, which the handle's rejects", value)
		}
	}
	return nil
}

// IsAbsent reports whether the text stands for no schema at all.
func IsAbsent(schema []byte) bool {
	return len(schema) == 0 || string(schema) == "null"
}

func compile(text []byte) (*jsonschema.Schema, error) {
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft2020)
	c.AssertFormat()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // no files and no network
	const url = "urn:artifact"
	if err := c.AddResource(url, doc); err != nil {
		return nil, err
	}
	return c.Compile(url)
}

// Field returns the usual name for the probe's keyword in a degradation, such
// as "input.value.format". The side is "input" or "output".
func (p Probe) Field(side string) string {
	return strings.Join(slices.Concat([]string{side}, p.path, []string{p.keyword}), ".")
}

// NamedBy reports whether a degradation speaks of the probe's keyword. Its
// field may be a path in any notation to the keyword, to the property that has
// it, or to something around that. One that names only the schema as a whole
// must give the keyword in its reason, unless the whole schema is gone.
func (p Probe) NamedBy(side, field, reason string, gone bool) bool {
	steps := Words(field)
	if len(steps) > 0 && sides.MatchString(steps[0]) && !strings.HasPrefix(steps[0], side) {
		return false
	}
	whole := len(steps) > 0
	steps = slices.DeleteFunc(steps, wholeSchema.MatchString)
	keyword := Words(p.keyword)[0]
	if len(steps) == 0 {
		return whole && (gone || slices.Contains(Words(reason), keyword))
	}
	if slices.Contains(steps, keyword) {
		return true
	}
	last := steps[len(steps)-1]
	if len(p.path) > 0 {
		return slices.Contains(steps, p.path[len(p.path)-1]) || slices.Contains(p.path, last) ||
			keyword == "ref" && slices.Contains(steps, "defs")
	}
	// At the root, a keyword also falls with one that it depends on.
	return slices.Contains(Words(strings.Join(p.beside, " ")), last)
}

var (
	sides       = regexp.MustCompile(`^(input|output)(schema)?$`)
	wholeSchema = regexp.MustCompile(`^(input|output|(input|output)?schema|parameters)$`)
	word        = regexp.MustCompile(`[\pL\pN]+`)
)

// Words splits a path or a sentence into lower-case words.
func Words(text string) []string {
	return word.FindAllString(strings.ToLower(text), -1)
}
