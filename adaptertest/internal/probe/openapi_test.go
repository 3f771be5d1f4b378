package probe

import "testing"

func TestFromOpenAPI(t *testing.T) {
	for _, test := range []struct{ name, schema, valid, invalid string }{
		{"types", `{"type":"ARRAY","items":{"anyOf":[{"type":"STRING"},{"type":"NULL"}]}}`, `[["x",null]]`, `["x",[1]]`},
		{"no type", `{"type":"TYPE_UNSPECIFIED","minimum":2}`, `["x",2]`, `[1]`},
		{"nullable", `{"type":"STRING","nullable":true}`, `["x",null]`, `[1]`},
		{"not nullable", `{"type":"string","nullable":false}`, `["x"]`, `[null]`},
		{"nullable union", `{"anyOf":[{"type":"STRING"},{"type":"INTEGER"}],"nullable":true}`, `["x",1,null]`, `[true]`},
		{"quoted bounds", `{"type":"STRING","minLength":"2","maxLength":"3"}`, `["xx"]`, `["x","xxxx"]`},
		{"exclusive bounds", `{"minimum":1,"exclusiveMinimum":true,"maximum":3,"exclusiveMaximum":false}`, `[2,3]`, `[1,4]`},
		{"enum of numbers", `{"type":"INTEGER","format":"enum","enum":["1","2"]}`, `[2]`, `[3,"1"]`},
		{"enum of digits", `{"type":"STRING","enum":["1"]}`, `["1"]`, `[1]`},
		{"keywords as data", `{"properties":{"type":{"enum":[{"type":"A"}]},"nullable":true}}`, `[{"type":{"type":"A"}}]`, `[{"type":{"type":"a"}}]`},
		{"references", `{"ref":"#/defs/a","nullable":true,"defs":{"a":{"type":"STRING"}}}`, `["x",null]`, `[1]`},
	} {
		schema, err := FromOpenAPI([]byte(test.schema))
		if err == nil {
			err = Probe{Valid: nestValues(test.valid, nil), Invalid: nestValues(test.invalid, nil)}.Judge(schema)
		}
		if err != nil {
			t.Errorf("%s: %s %v", test.name, schema, err)
		}
	}
}

func TestFromOpenAPIKeepsFaults(t *testing.T) {
	for _, text := range []string{`{"type":"TEXT"}`, `{"minLength":"two"}`, `{"minimum":"NaN"}`, `{"type":`, `null`} {
		schema, err := FromOpenAPI([]byte(text))
		if err == nil && (Probe{Invalid: []string{"1"}}).Judge(schema) == nil {
			t.Errorf("%s became the sound schema %s", text, schema)
		}
	}
}
