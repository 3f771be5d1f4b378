package naming

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

var paths = map[string]tooljson.Path{
	"property": tooljson.Path{}.To("properties", "value"),
	"item":     tooljson.Path{}.To("properties", "rows").To("items", "").To("properties", "value"),
}

func TestNamedBy(t *testing.T) {
	for _, test := range []struct {
		keyword, place, field, reason string
		gone, want                    bool
	}{
		{"pattern", "property", "input.value.pattern", "", false, true},
		{"pattern", "property", "#/properties/value", "", false, true},
		{"pattern", "item", "InputSchema.rows[].value", "", false, true},
		{"pattern", "item", "input.rows.items", "", false, true},
		{"pattern", "root", "input", "no pattern here", false, true},
		{"pattern", "root", "inputSchema", "no schemas here", true, true},
		{"then", "root", "input.if", "", false, true},
		{"$ref", "property", "input.$defs", "", false, true},

		{"pattern", "root", "input", "some of it is lost", false, false},
		{"pattern", "root", "", "no pattern here", true, false},
		{"pattern", "root", "approval", "no pattern here", true, false},
		{"pattern", "property", "output.value.pattern", "", false, false},
		{"pattern", "property", "input.required", "", false, false},
		{"pattern", "item", "input.rows.minItems", "", false, false},
	} {
		place := Place{Keyword: test.keyword, Path: paths[test.place], Beside: []string{"type", "if"}}
		if got := place.NamedBy("input", test.field, test.reason, test.gone); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
