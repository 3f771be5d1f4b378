package output

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func TestSARIFMatchesSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, fixture := range fixtures {
		t.Run(name, func(t *testing.T) {
			out := mode{print: (*Stream).Check, format: "sarif"}.render(t, fixture(newRepo(t)))
			log, err := jsonschema.UnmarshalJSON(strings.NewReader(out))
			if err != nil {
				t.Fatal(err)
			}
			if err := schema.Validate(log); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSARIFLocationOutsideRepository(t *testing.T) {
	r := newRepo(t)
	pos := result.Position{File: filepath.Join(r.root, "../replaced module/a.go"), Line: 1}
	got := newView(emptyRun(r)).sarifPhysical(pos).Artifact
	if got.Base != "" || !strings.HasPrefix(got.URI, "file:///") || !strings.HasSuffix(got.URI, "/replaced%20module/a.go") {
		t.Errorf("got %+v, want an absolute file URI", got)
	}
}
