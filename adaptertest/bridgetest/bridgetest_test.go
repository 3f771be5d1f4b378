package bridgetest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest/bridgetest"
)

type listing struct {
	Name, Description string
	InputSchema       map[string]any
}

type function struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Parameters  map[string]any `json:"parameters,omitempty"`
}

// A recorder keeps the failures of a test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Logf(string, ...any) {}
func (r *recorder) Fatal(args ...any)   { r.Fatalf("%v", args...) }

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// expect runs the kit, and wants one failure for each text, which has that in it.
func expect[S, A any](t *testing.T, convert func(S) (A, error), opts bridgetest.Options, want ...string) {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		bridgetest.Run(r, convert, opts)
	}()
	<-done
	if !slices.EqualFunc(r.failures, want, strings.Contains) {
		t.Errorf("got failures:\n%s\nwant %q", strings.Join(r.failures, "\n"), want)
	}
}

// editing returns a converter that edits a copy of the root of the schema.
func editing(edit func(schema map[string]any)) func(listing) (function, error) {
	return func(l listing) (function, error) {
		schema := maps.Clone(l.InputSchema)
		if schema != nil {
			edit(schema)
		}
		return function{l.Name, l.Description, schema}, nil
	}
}

func TestOutcomes(t *testing.T) {
	var none bridgetest.Options
	expect(t, editing(func(map[string]any) {}), none)
	expect(t, editing(func(s map[string]any) { delete(s, "required") }), none, "loses required at the root, which Parameters can hold; copy it, or log the loss (constraints)\n"+
		`in:  {"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}`+"\n"+
		`out: {"type":"object","properties":{"city":{"type":"string"}}}`+"\n{} is now accepted")
	expect(t, editing(func(s map[string]any) { delete(s, "definitions") }), none, "makes a $ref that points to nothing")
	expect(t, editing(func(s map[string]any) { _ = s["required"].([]any) }), bridgetest.Options{Reply: true}, "panics at bridgetest_test.go")
	expect(t, editing(func(s map[string]any) {
		if _, ok := s["required"].([]any); !ok {
			delete(s, "required")
		}
	}), none, "loses required at the root, which Parameters can hold, given a Go literal")
	expect(t, editing(func(s map[string]any) {
		if properties, ok := s["properties"].(map[string]any); ok {
			delete(properties, "title")
		}
	}), none, "loses the argument title", "changes the caller's tool")
	expect(t, func(all []listing) (out []function, _ error) {
		for _, l := range all {
			out = append(out, function{l.Name, l.Description, all[0].InputSchema})
		}
		return out, nil
	}, none, "changes required at the root")
}

func TestStrictModeNamesTheLevelOnce(t *testing.T) {
	expect(t, editing(func(s map[string]any) {
		if s["anyOf"] == nil {
			s["anyOf"] = []any{map[string]any{}}
		}
	}), bridgetest.Options{Host: "openai-strict"}, "makes an unsupported keyword at the root (anyOf), which OpenAI's strict mode refuses")
}

func TestCacheByNameIsNoLoss(t *testing.T) {
	cache := map[string]function{}
	expect(t, func(l listing) (function, error) {
		if _, ok := cache[l.Name]; !ok {
			cache[l.Name] = function{l.Name, l.Description, l.InputSchema}
		}
		return cache[l.Name], nil
	}, bridgetest.Options{Reply: true})
}

func TestOnlyANewLogIsAReport(t *testing.T) {
	dropping := func(say func(keyword string)) func(listing) (function, error) {
		return editing(func(s map[string]any) {
			log.Printf("converting %v", s)
			if s["minProperties"] != nil {
				delete(s, "minProperties")
				say("minProperties")
			}
		})
	}
	expect(t, dropping(func(string) {}), bridgetest.Options{}, "loses minProperties")
	expect(t, dropping(func(keyword string) { fmt.Fprintln(os.Stderr, "bye-bye,", keyword) }), bridgetest.Options{})
}

func TestReportOfPlainLoss(t *testing.T) {
	expect(t, editing(func(s map[string]any) {
		if s["required"] != nil {
			log.Print("required is not supported")
			delete(s, "required")
		}
	}), bridgetest.Options{})
}

func TestWrappersWithoutCodecs(t *testing.T) {
	type optional struct {
		Value string
		Valid bool
	}
	type schema struct {
		Properties any            `json:"properties,omitempty"`
		Extra      map[string]any `json:"-"`
	}
	type param struct {
		Name        string
		Description optional
		InputSchema schema
	}
	expect(t, func(l listing) (param, error) {
		return param{l.Name, optional{l.Description, true}, schema{l.InputSchema["properties"], l.InputSchema}}, nil
	}, bridgetest.Options{})
}

func TestSchemaInAnEnvelope(t *testing.T) {
	under := func(key string) func(listing) (any, error) {
		return func(l listing) (any, error) {
			return map[string]any{"name": l.Name, "description": l.Description, "inputSchema": map[string]any{key: l.InputSchema}}, nil
		}
	}
	expect(t, under("json"), bridgetest.Options{}, "null as the schema")
	expect(t, under("document"), bridgetest.Options{}, "in a place that the probe does not know")
}

// The same code is right for a source that holds only the properties, and wrong for OpenAI's.
func TestParametersAsProperties(t *testing.T) {
	type spec function
	wrap := func(f function) (listing, error) {
		return listing{f.Name, f.Description, map[string]any{"type": "object", "properties": maps.Collect(maps.All(f.Parameters))}}, nil
	}
	expect(t, func(s spec) (listing, error) { return wrap(function(s)) }, bridgetest.Options{Reply: true})
	expect(t, wrap, bridgetest.Options{Reply: true}, "makes a malformed keyword (properties")
}

// A parameter is typed with no thought of JSON.
type parameter struct {
	Type       kind
	Desc       string
	Required   bool
	Enum       []string
	Min        *float64
	Properties map[string]*parameter
}

type kind int

func (k kind) String() string {
	return []string{"TypeUnspecified", "TypeString", "TypeNumber", "TypeObject"}[min(k, 3)]
}

func TestTypedSchemas(t *testing.T) {
	type spec struct {
		Name, Desc string
		Params     map[string]*parameter
	}
	type declaration struct {
		Name, Description string
		Parameters        map[string]parameter
	}
	expect(t, func(s *spec) (d declaration, _ error) {
		d = declaration{s.Name, s.Desc, map[string]parameter{}}
		for name, p := range s.Params {
			d.Parameters[name] = parameter{Type: p.Type, Required: p.Required, Enum: p.Enum, Properties: p.Properties}
		}
		return d, nil
	}, bridgetest.Options{}, "loses minimum, which Min can hold")
}

func TestOwnTools(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tools.json")
	tools := `[{"name":"ok","parameters":{"type":"object","properties":{}}}, {"name":"broken","parameters":{"type":"text"}},
		{"name":"tag","parameters":{"type":"object","properties":{"id":{"type":"string"},"tags":{"type":"array","title":"Tags"}}}}]`
	if err := os.WriteFile(file, []byte(tools), 0o666); err != nil {
		t.Fatal(err)
	}
	expect(t, func(l listing) ([]byte, error) { return json.Marshal(function{l.Name, l.Description, l.InputSchema}) }, bridgetest.Options{Tools: []string{file}},
		"passes on an array without items, which OpenAI refuses, for 1 of your tools (tag); keep its items, or send \"items\":{} (hostfit)\n"+
			`in:  {"type":"object","properties":{"tags":{"type":"array"}}}`)
}

func TestCannotProbe(t *testing.T) {
	expect(t, func(listing) (*function, error) { return nil, errors.New("not connected") }, bridgetest.Options{}, "on a plain tool it returns the error not connected")
	expect(t, func(int) (*function, error) { return nil, nil }, bridgetest.Options{}, "its source has no schema")
	expect(t, editing(nil), bridgetest.Options{Host: "acme"}, `unknown host "acme"`)
	expect(t, editing(nil), bridgetest.Options{Tools: []string{"missing.json"}}, "missing.json: ")
}

func TestOutputSchema(t *testing.T) {
	type from struct {
		Name, Description         string
		InputSchema, OutputSchema map[string]any
	}
	type to from
	editing := func(edit func(output map[string]any) map[string]any) func(from) (to, error) {
		return func(tool from) (to, error) {
			if tool.OutputSchema != nil {
				tool.OutputSchema = edit(maps.Clone(tool.OutputSchema))
			}
			return to(tool), nil
		}
	}
	reply := bridgetest.Options{Reply: true}
	expect(t, editing(func(s map[string]any) map[string]any {
		delete(s, "required")
		return s
	}), reply, "loses required in the output schema, which OutputSchema can hold")
	expect(t, editing(func(s map[string]any) map[string]any {
		return map[string]any{"type": "object", "properties": map[string]any{"result": s}, "required": []string{"result"}}
	}), reply)
}

func TestSourceWhoseHostNeedsASchema(t *testing.T) {
	type plainTool struct {
		Name, Description string
		InputSchema       map[string]any `json:"input_schema"`
	}
	type anthropicTool plainTool
	expect(t, func(tool plainTool) (function, error) {
		return function{tool.Name, tool.Description + tool.InputSchema["type"].(string), tool.InputSchema}, nil
	}, bridgetest.Options{Reply: true}, "panics")
	expect(t, func(tool anthropicTool) (function, error) {
		return function{tool.Name, tool.Description + tool.InputSchema["type"].(string), tool.InputSchema}, nil
	}, bridgetest.Options{Reply: true})
}
