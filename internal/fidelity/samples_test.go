package fidelity

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// Each sample of the grid must turn on its keyword and on nothing else.
func TestGridIsDecisive(t *testing.T) {
	var c Cache
	for _, s := range slices.Concat(Grid()...) {
		with, without := c.source(s.InputSchema), c.source(s.Without(s.Path, s.Keyword))
		for _, text := range s.Valid {
			if err := with.validate(mustParse(text)); err != nil {
				t.Errorf("%s: %s is not valid: %v", s.Name, text, err)
			}
		}
		for _, text := range s.Invalid {
			if with.validate(mustParse(text)) == nil || without.validate(mustParse(text)) != nil {
				t.Errorf("%s: %s does not turn on the keyword", s.Name, text)
			}
		}
		differences, _ := c.Compare(s, s.Without(s.Path, s.Keyword), hosts.JSONSchema)
		if len(differences) == 0 || differences[0].Keyword != s.Keyword {
			t.Errorf("%s: without the keyword, the differences are %+v", s.Name, differences)
		}
	}
}

func TestSamplesAreValidAndDistinct(t *testing.T) {
	var c Cache
	names := map[string]bool{}
	for _, s := range append(Samples(), Plain(), Orderly()) {
		if _, err := c.inJSONSchema(s.Tool); err != nil || names[s.Name] || !slices.Contains(Groups, s.Group) {
			t.Errorf("%s: %v", s.Name, err)
		}
		names[s.Name] = true
	}
}

// The validator's copy of the meta-schemas is the list of keywords to cover.
func TestVocabulariesAreCovered(t *testing.T) {
	for _, vocabulary := range []string{"validation", "applicator", "unevaluated"} {
		schema, err := compile(tooljson.Object{"$ref": "https://json-schema.org/draft/2020-12/meta/" + vocabulary})
		if err != nil || len(schema.Ref.Properties) == 0 {
			t.Fatalf("the %s vocabulary has no keywords: %v", vocabulary, err)
		}
		for name := range schema.Ref.Properties {
			if Rank(name) < 0 {
				t.Errorf("no sample for %s", name)
			}
		}
	}
}
