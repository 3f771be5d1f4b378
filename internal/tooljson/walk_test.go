package tooljson

import (
	"slices"
	"strings"
	"testing"
)

func TestWalkEntersOnlySchemas(t *testing.T) {
	root := Decode([]byte(`{"properties":{"items":{"anyOf":[{},{"items":{}}]}},"default":{"properties":{"x":{}}},"$defs":{"a":{}}}`))
	var got []string
	for path := range Walk(root) {
		got = append(got, strings.Join(path.Keys(), "/"))
	}
	want := []string{"", "properties/items", "properties/items/anyOf/0", "properties/items/anyOf/1", "properties/items/anyOf/1/items", "$defs/a"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAtFollowsReferences(t *testing.T) {
	root := Decode([]byte(`{"properties":{"a":{"$ref":"#/$defs/x~1y%20z"},"b":{"$ref":"#/$defs/gone"}},"$defs":{"x/y z":{"type":"string"}}}`))
	if got := At(root, Path{}.To("properties", "a").To("$ref", "")); got["type"] != "string" {
		t.Errorf("got %v", got)
	}
	if got := At(root, Path{}.To("properties", "b").To("$ref", "")); got != nil {
		t.Errorf("a dangling reference leads to %v", got)
	}
}

func TestFormat(t *testing.T) {
	got := Format(Decode([]byte(`{"pattern": "a<b", "enum": [9007199254740993, 1.0], "type": "x"}`)))
	if want := `{"type":"x","enum":[9007199254740993,1.0],"pattern":"a<b"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
