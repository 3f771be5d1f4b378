package adaptertest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
)

var (
	typeName = regexp.MustCompile(`"type":"\w+"`)
	intBound = regexp.MustCompile(`("(?:min|max)(?:Length|Items|Properties)"):(\d+)`)
)

// inOpenAPI returns the adapter with its input schema spelt as Google's APIs do.
// It refuses the schemas whose keywords that dialect lacks.
func inOpenAPI(a adapter, dialect adaptertest.Dialect) adapter {
	project := a.Project
	a.Project = func(h *toolHandle) (*tool, []degradation, error) {
		if text, _ := json.Marshal(h.Input); regexp.MustCompile(`prefixItems|contains|patternProperties|propertyNames`).Match(text) {
			return nil, nil, fmt.Errorf("%s is not OpenAPI", text)
		}
		return project(h)
	}
	a.Dialect = dialect
	a.InputSchema = func(t *tool) ([]byte, error) {
		text, err := json.Marshal(t.Input)
		text = typeName.ReplaceAllFunc(text, func(pair []byte) []byte {
			return append([]byte(`"type"`), bytes.ToUpper(pair[len(`"type"`):])...)
		})
		return intBound.ReplaceAll(text, []byte(`$1:"$2"`)), err
	}
	return a
}

func TestDialect(t *testing.T) {
	if err := adaptertest.Check(inOpenAPI(conforming(), adaptertest.OpenAPI)); err != nil {
		t.Error(err)
	}
	for want, a := range map[string]adapter{
		"set Adapter.Dialect":        inOpenAPI(conforming(), adaptertest.JSONSchema),
		"maxLength is silently lost": inOpenAPI(dropping("maxLength", 0, silently), adaptertest.OpenAPI),
		"unknown Adapter.Dialect":    inOpenAPI(conforming(), 7),
	} {
		if err := adaptertest.Check(a); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
