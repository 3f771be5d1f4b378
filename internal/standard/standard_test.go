package standard_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/standard"
)

func TestHoldsNamedSchemas(t *testing.T) {
	for keyword, want := range map[string]bool{"properties": true, "$defs": true, "items": false, "required": false} {
		if standard.HoldsNamedSchemas(keyword) != want {
			t.Errorf("HoldsNamedSchemas(%q) = %t", keyword, !want)
		}
	}
}

func TestKeyword(t *testing.T) {
	for _, keyword := range standard.Keywords {
		if got := standard.Keyword(keyword); got != keyword {
			t.Errorf("Keyword(%q) = %q", keyword, got)
		}
	}
	for field, want := range map[string]string{"MinLength": "minLength", "Ref": "$ref", "Description": ""} {
		if got := standard.Keyword(field); got != want {
			t.Errorf("Keyword(%q) = %q, want %q", field, got, want)
		}
	}
}

func TestToolShapes(t *testing.T) {
	for shape, want := range map[string]bool{
		`struct{ Name, Description string; InputSchema map[string]any }`:                true,
		`interface{ Name() string; Description() string; Parameters() map[string]any }`: true,
		`struct{ Name, Description string }`:                                            false,
		`struct{ Description string; InputSchema map[string]any }`:                      false,
	} {
		fn := tracetest.Function(t, tracetest.Load(t, "type T "+shape+"; func f(T) {}"), "f")
		if got := standard.ToolOf(fn.Signature.Params().At(0).Type()) != nil; got != want {
			t.Errorf("%s is a tool: %t", shape, got)
		}
	}
}
