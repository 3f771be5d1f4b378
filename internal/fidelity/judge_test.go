package fidelity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// around returns a schema whose one argument, v, has the schema.
func around(schema string) string {
	return `{"type":"object","properties":{"v":` + schema + `},"required":["v"],"additionalProperties":false}`
}

func toolWith(schema string) tooljson.Tool { return sample("", Own, schema).Tool }

func TestFaults(t *testing.T) {
	const pair = `{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string","enum":["x"]}}`
	narrow := &Room{Fields: map[string]Field{"type": {Name: "Type", Text: true}, "required": {}, "additionalProperties": {}}}
	narrow.Fields["properties"] = Field{Name: "Properties", Room: narrow}
	own := &Room{Fields: map[string]Field{"type": {}, "required": {}}, Own: true}
	own.Fields["properties"] = Field{Room: own}
	for _, test := range []struct {
		name, host string
		room       *Room
		in, out    string
		want       string
	}{
		{name: "annotations", in: `{"type":"string","title":"T","default":"x"}`, out: `{"type":"string"}`},
		{name: "const as enum", in: `{"const":"a"}`, out: `{"enum":["a"]}`},
		{name: "a list as anyOf", in: `{"type":["string","null"]}`, out: `{"anyOf":[{"type":"string"},{"type":"null"}]}`},
		{name: "a redundant type", in: `{"type":"string","enum":["a"]}`, out: `{"enum":["a"]}`},
		{name: "draft-07", in: `{"type":"array","items":[{"type":"string"}]}`, out: `{"type":"array","prefixItems":[{"type":"string"}]}`},
		{name: "a reference written out", in: `{"$ref":"#/properties/v/$defs/a","$defs":{"a":` + pair + `}}}`, out: pair + `}`},
		{
			name: "strict mode's rewriting", host: "openai-strict", in: pair + `}`,
			out: `{"type":"object","properties":{"a":{"type":["string","null"]},"b":{"type":["string","null"],"enum":["x"]}},"required":["a","b"],"additionalProperties":false}`,
		},
		{
			name: "a required property that may be null", host: "openai-strict",
			in:  `{"type":"object","properties":{"a":{"type":["string","null"]},"b":{"type":"string"}},"required":["a"]}`,
			out: `{"type":"object","properties":{"a":{"type":["string","null"]},"b":{"type":["string","null"]}},"required":["a","b"],"additionalProperties":false}`,
		},
		{name: "nullable", host: "gemini", in: `{"type":["string","null"]}`, out: `{"type":"STRING","nullable":true}`},
		{name: "quoted values", host: "gemini", in: `{"type":"integer","enum":[1],"maxLength":2}`, out: `{"type":"INTEGER","enum":["1"],"maxLength":"2"}`},
		{name: "a bound as a flag", in: `{"exclusiveMinimum":1,"type":"number"}`, out: `{"type":"number","minimum":1,"exclusiveMinimum":true}`},
		{name: "null where it is taken", host: "ollama", in: `{"type":"string"}`, out: `{"type":"string","enum":null}`},
		{name: "zero fields of a struct that is for no host", room: own, in: `{}`, out: `{"type":"","required":null}`},

		{name: "enum", in: `{"type":"string","enum":["a"]}`, out: `{"type":"string"}`, want: `lost enum {"v":"other"} is now accepted`},
		{name: "a pattern", in: `{"type":"string","pattern":"^a{2}[0-9]+$"}`, out: `{"type":"string"}`, want: `lost pattern {"v":"? !"} is now accepted`},
		{name: "a pattern that Go lacks", in: `{"type":"string","pattern":"(?=a)"}`, out: `{"type":"string"}`, want: `lost pattern`},
		{name: "items", in: `{"type":"array","items":` + pair + `}}`, out: `{"type":"array"}`, want: `lost items {"v":["x"]} is now accepted`},
		{name: "an argument", in: pair + `}`, out: `{"type":"object","properties":{"a":{"type":"string"}}}`, want: `lost the argument b {"v":{"b":1.5}} is now accepted`},
		{name: "required", in: pair + `,"required":["a"]}`, out: pair + `}`, want: `lost required {"v":{}} is now accepted`},
		{name: "a union", in: `{"anyOf":[{"type":"string"},{"type":"integer"}]}`, out: `{"type":"string"}`, want: `lost anyOf {"v":1} is now rejected`},
		{
			name: "a keyword within a reference that is written out", in: `{"$ref":"#/properties/v/$defs/a","$defs":{"a":{"type":"string","minLength":2,"maxLength":3}}}`,
			out: `{"type":"string","minLength":2}`, want: `lost maxLength {"v":"xxxx"} is now accepted`,
		},
		{name: "no field", room: narrow, in: `{"type":"number","minimum":1}`, out: `{"type":"number"}`, want: `no place minimum {"v":0} is now accepted`},
		{name: "a field for one type", room: narrow, in: `{"type":["string","null"]}`, out: `{"type":"string"}`, want: `no place a list of types {"v":null} is now rejected`},
		{name: "refused by the host", host: "gemini", in: `{"type":"string","const":"a"}`, out: `{"type":"STRING"}`, want: `no place const {"v":"other"} is now accepted`},
		{name: "an enum made strings", host: "gemini", in: `{"type":"integer","enum":[1]}`, out: `{"type":"STRING","enum":["1"]}`, want: `no place type {"v":1} is now rejected`},
		{name: "dropped by the host", host: "ollama", in: `{"minimum":1}`, out: `{"minimum":1}`, want: `no place minimum`},

		{name: "passed on", host: "openai", in: `{"type":"array"}`, out: `{"type":"array"}`, want: "passed on an array without items"},
		{name: "null", in: `{"type":"object"}`, out: `{"type":"object","required":null}`, want: "invalid null as required"},
		{name: "a zero field that goes to a host", host: "openai", room: own, in: `{}`, out: `{"required":null}`, want: "invalid null as required"},
		{name: "upper case", host: "mcp", in: `{"type":"string"}`, out: `{"type":"STRING"}`, want: "invalid a type in upper case"},
		{name: "malformed", in: `{"minLength":2}`, out: `{"minLength":-2}`, want: "invalid a malformed minLength"},
		{name: "dangling", in: `{"$ref":"#/properties/v/$defs/a","$defs":{"a":{"type":"string"}}}`, out: `{"$ref":"#/$defs/a"}`, want: "invalid a $ref that points to nothing"},
	} {
		judge := Judge{Cache: new(Cache), Host: hosts.Unknown, Room: test.room}
		if test.host != "" {
			judge.Host, _ = hosts.Named(test.host)
		}
		var got []string
		for _, f := range judge.Faults(Sample{}, toolWith(around(test.in)), toolWith(around(test.out))) {
			if len(f.Path) > 0 { // Gemini and Ollama have no place for the root's additionalProperties
				got = append(got, strings.TrimSpace(fmt.Sprint(f.Outcome, " ", f.What, " ", f.Effect())))
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestHalfStrictIsTheConvertersDoing(t *testing.T) {
	openAI, _ := hosts.Named("openai")
	judge := Judge{Cache: new(Cache), Host: openAI}
	in := toolWith(around(node))
	out := in
	out.Strict = true
	for given, want := range map[*tooljson.Tool]Outcome{&in: Invalid, &out: PassedOn} {
		if faults := judge.Faults(Sample{}, *given, out); len(faults) != 1 || faults[0].Outcome != want {
			t.Errorf("given strict=%t: got %+v, want %s", given.Strict, faults, want)
		}
	}
}

func TestShrink(t *testing.T) {
	large := sample("", Own, `{"type":"object","title":"T","required":["a","b"],"properties":{"a":{"type":"string","minLength":1},
		"b":{"type":"array","minItems":1,"items":{"type":"object","properties":{"c":{"type":"string"},"d":{"type":"integer","enum":[1],"title":"D"}}}}}}`)
	small := new(Cache).Shrink(large, func(s Sample) bool { return strings.Contains(string(s.InputSchema), "enum") })
	if want := `{"type":"object","properties":{"b":{"type":"array","items":{"type":"object","properties":{"d":{"type":"integer","enum":[1]}}}}}}`; string(small.InputSchema) != want {
		t.Errorf("got %s, want %s", small.InputSchema, want)
	}
}

// References that double at each level must not make the work double too.
func TestReferencesThatMultiply(t *testing.T) {
	var defs []string
	for i := range 40 {
		defs = append(defs, fmt.Sprintf(`"d%d":{"type":"object","properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}},"required":["a","b"]}`, i, (i+1)%40))
	}
	in := sample("", Own, `{"type":"object","properties":{"v":{"$ref":"#/$defs/d0"}},"$defs":{`+strings.Join(defs, ",")+`}}`)
	differences, err := new(Cache).Compare(in, []byte(`{"type":"object","properties":{"v":{}}}`), hosts.JSONSchema)
	if err != nil || len(differences) == 0 {
		t.Errorf("got %d differences, %v", len(differences), err)
	}
}
