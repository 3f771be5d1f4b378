package probe

import (
	"slices"
	"strings"
	"testing"
)

// Each probe must turn on its keyword and on nothing else.
func TestProbesAreDecisive(t *testing.T) {
	for _, p := range slices.Concat(All()...) {
		if err := p.Judge([]byte(p.Schema)); err != nil {
			t.Errorf("%s, %s: its own schema %v", p.Label, p.Place, err)
		}
		control, err := compile([]byte(p.Control))
		if err != nil {
			t.Fatal(err)
		}
		for _, value := range p.Invalid {
			if err := control.Validate(decode[any](value)); err != nil {
				t.Errorf("%s, %s: %s is invalid without the keyword too", p.Label, p.Place, value)
			}
		}
	}
}

// The validator's copy of the meta-schemas is the list of keywords to cover.
func TestVocabulariesAreCovered(t *testing.T) {
	for _, vocabulary := range []string{"validation", "applicator", "unevaluated"} {
		schema, err := compile([]byte(`{"$ref":"https://json-schema.org/draft/2020-12/meta/` + vocabulary + `"}`))
		if err != nil {
			t.Fatal(err)
		}
		if len(schema.Ref.Properties) == 0 {
			t.Fatalf("the %s vocabulary has no keywords", vocabulary)
		}
		for name := range schema.Ref.Properties {
			if !slices.ContainsFunc(keywords, func(k keyword) bool { return k.name == name }) {
				t.Errorf("no probe for %s", name)
			}
		}
	}
}

func find(t *testing.T, label, place string) Probe {
	t.Helper()
	all := slices.Concat(All()...)
	i := slices.IndexFunc(all, func(p Probe) bool { return p.Label == label && p.Place == place })
	if i < 0 {
		t.Fatalf("no probe for %s, %s", label, place)
	}
	return all[i]
}

func TestJudge(t *testing.T) {
	p := find(t, "pattern", "property")
	for projected, want := range map[string]string{
		p.Control:                 `accepts {"value":"X"}`,
		`false`:                   `rejects {"value":"x"}`,
		`null`:                    "is missing",
		`{`:                       "is not valid JSON Schema",
		`{"type":"OBJECT"}`:       "is not valid JSON Schema",
		`{"$ref":"#/$defs/gone"}`: "is not valid JSON Schema",
	} {
		if err := p.Judge([]byte(projected)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Judge(%s) = %v, want %q", projected, err, want)
		}
	}
}

func TestNamedBy(t *testing.T) {
	for _, test := range []struct {
		label, place, field, reason string
		gone, want                  bool
	}{
		{"pattern", "property", "input.value.pattern", "", false, true},
		{"pattern", "property", "#/properties/value", "", false, true},
		{"pattern", "item", "InputSchema.rows[].value", "", false, true},
		{"pattern", "item", "input.rows.items", "", false, true},
		{"pattern", "root", "input", "no pattern here", false, true},
		{"pattern", "root", "inputSchema", "no schemas here", true, true},
		{"then", "root", "input.if", "", false, true},
		{"$ref with $defs", "property", "input.$defs", "", false, true},

		{"pattern", "root", "input", "some of it is lost", false, false},
		{"pattern", "root", "", "no pattern here", true, false},
		{"pattern", "root", "approval", "no pattern here", true, false},
		{"pattern", "property", "output.value.pattern", "", false, false},
		{"pattern", "property", "input.required", "", false, false},
		{"pattern", "item", "input.rows.minItems", "", false, false},
	} {
		if got := find(t, test.label, test.place).NamedBy("input", test.field, test.reason, test.gone); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
