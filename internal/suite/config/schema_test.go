package config

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

func compileSchema(t *testing.T, fragment string) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../../adaptlint.schema.json" + fragment)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaHasEveryName(t *testing.T) {
	schema := compileSchema(t, "")
	got := slices.Collect(maps.Keys(schema.Properties))
	for key := range schema.Properties["registry"].Properties {
		got = append(got, "registry."+key)
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(keys())), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("keys (-decoder +schema):\n%s", diff)
	}

	var analyzers []string
	for _, name := range compileSchema(t, "#/$defs/analyzer").Enum.Values {
		analyzers = append(analyzers, name.(string))
	}
	if !slices.Equal(analyzers, Analyzers) {
		t.Errorf("the schema has the analyzers %v, want %v", analyzers, Analyzers)
	}
}

func TestSchemaAgreesWithDecoder(t *testing.T) {
	schema := compileSchema(t, "")
	samples := []string{everyKey, "", "unknown: 1", "registry: {unknown: 1}", "min-adapters: -1", "handles: Spec", "builds: linux/arm64,a", "builds: [linux]"}
	for _, key := range keys() {
		for _, value := range []string{"null", "nocreds", "[nocreds]", "[[nocreds]]", "{a: b}", "''"} {
			if section, name, ok := strings.Cut(key, "."); ok {
				samples = append(samples, section+": {"+name+": "+value+"}")
			} else {
				samples = append(samples, key+": "+value)
			}
		}
	}
	for _, text := range samples {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, decodeErr := decode("f.yml", []byte(text))
		if schemaErr := schema.Validate(value); (schemaErr == nil) != (decodeErr == nil) {
			t.Errorf("%q: the decoder says %v; the schema says %v", text, decodeErr, schemaErr)
		}
	}
}

func TestDocsHaveEveryKey(t *testing.T) {
	page, err := os.ReadFile("../../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range keys() {
		if key != "registry" && !strings.Contains(string(page), "| `"+key+"` |") {
			t.Errorf("docs/settings.md has no row for %s", key)
		}
	}
}
