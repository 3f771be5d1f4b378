package hosts

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

func named(t *testing.T, name string) *Host {
	t.Helper()
	h, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// withArgument returns a tool that every host takes, but for what is wrong with its one argument.
func withArgument(schema string) tooljson.Tool {
	return withSchema(`{"type":"object","properties":{"v":` + schema + `},"required":["v"]}`)
}

func withSchema(schema string) tooljson.Tool {
	tool := tooljson.Tool{Name: "find", Description: "Finds."}
	if schema != "" {
		tool.InputSchema = []byte(schema)
	}
	return tool
}

func TestEachHostTakesAPlainTool(t *testing.T) {
	for _, h := range table {
		for _, v := range h.Check(withArgument(`{"type":"string"}`)) {
			if !v.Rewrite {
				t.Errorf("%s refuses %s", h.Name, v.Rule)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	renamed := withArgument(`{}`)
	renamed.Name = "web.get"
	for _, test := range []struct {
		tool          tooljson.Tool
		rule          string
		refuse, admit string // hosts
	}{
		{renamed, "a name outside", "openai openai-strict anthropic bedrock", "gemini ollama mcp"},
		{withSchema(""), "without a schema", "anthropic bedrock mcp", "openai gemini ollama"},
		{withSchema("null"), "null as the schema", "openai", "gemini ollama"},
		{withSchema(`{"type":"object"}`), "without properties", "openai", "anthropic mcp"},
		{withSchema(`{"properties":{}}`), "type is not object", "anthropic bedrock mcp", "openai"},
		{withSchema(`{"type":"object","oneOf":[{}]}`), "keyword at the root", "openai anthropic", "mcp bedrock"},
		{withSchema(`{"type":"object","properties":{"$top":{}}}`), "argument's name", "anthropic", "openai gemini"},
		{withSchema(`{"type":"object","required":["a"]}`), "with no property", "openai-strict gemini", "openai"},
		{withSchema(`{"type":"object","properties":{"a":{}}}`), "not required", "openai-strict", "openai anthropic-strict"},
		{withArgument(`{"type":["array","null"]}`), "without items", "openai gemini", "gemini-json anthropic ollama"},
		{withArgument(`{"type":["string","null"]}`), "list of types", "gemini", "openai-strict ollama"},
		{withArgument(`{"type":"INTEGER","enum":[1]}`), "other than strings", "gemini", "ollama"},
		{withArgument(`{"type":"STRING","items":{}}`), "no array", "gemini", "openai"},
		{withArgument(`{"minimum":1}`), "unsupported keyword", "anthropic-strict bedrock-strict ollama", "openai-strict gemini"},
		{withArgument(`{"type":"array","items":{"minimum":1}}`), "unsupported keyword", "anthropic-strict", "ollama"},
		{withArgument(`{"format":"uri"}`), "format", "openai-strict", "anthropic-strict openai"},
		{withArgument(`{"minItems":2}`), "minItems", "anthropic-strict", "openai-strict"},
		{withArgument(`{"pattern":"(?=a)"}`), "look-around", "anthropic-strict", "anthropic"},
		{withArgument(`{"$ref":"#"}`), "recursive", "anthropic-strict", "openai-strict"},
		{withArgument(`{"$ref":"#","title":"x"}`), "beside $ref", "openai-strict", "openai"},
		{withArgument(`true`), "true or false", "mcp ollama", "openai"},
		{withArgument(strings.Repeat(`{"properties":{"a":`, 10) + "{}" + strings.Repeat("}}", 10)), "too deeply", "openai-strict", "openai"},
		{withArgument(`{"enum":[` + strings.Repeat("0,", 1000) + `0]}`), "too many", "openai-strict", "openai"},
	} {
		for name := range strings.FieldsSeq(test.refuse + " " + test.admit) {
			got := slices.ContainsFunc(named(t, name).Check(test.tool), func(v Violation) bool { return strings.Contains(v.Rule, test.rule) })
			if want := slices.Contains(strings.Fields(test.refuse), name); got != want {
				t.Errorf("%s, %.60s: refused for %q is %t", name, test.tool.InputSchema, test.rule, got)
			}
		}
	}
}

func TestRefuses(t *testing.T) {
	if h := named(t, "openai"); !h.Refuses("oneOf", true) || h.Refuses("oneOf", false) || !h.Strict().Refuses("oneOf", false) || Unknown.Refuses("oneOf", true) {
		t.Error("OpenAI refuses oneOf at the root, and its strict mode anywhere")
	}
}

func TestOf(t *testing.T) {
	plain := []string{"name", "description"}
	for _, test := range []struct {
		artifact Artifact
		want     string
	}{
		{Artifact{Type: "github.com/openai/openai-go/v3/shared.FunctionDefinitionParam"}, "openai"},
		{Artifact{Type: "google.golang.org/genai.FunctionDeclaration", SchemaKey: "parameters"}, "gemini"},
		{Artifact{Type: "google.golang.org/genai.FunctionDeclaration", SchemaKey: "parametersJsonSchema"}, "gemini-json"},
		{Artifact{Type: "github.com/ollama/ollama/api.ToolFunction", SchemaKey: "parameters", Keys: plain}, "ollama"},
		{Artifact{Type: "x/y.ollamaTool", SchemaKey: "parameters", Keys: plain}, "ollama"},
		{Artifact{Type: "x/gemini.openAITool", SchemaKey: "parameters", Keys: plain}, "openai"},
		{Artifact{Type: "x/y.ToolSpecification", SchemaKey: "InputSchema"}, "bedrock"},
		{Artifact{SchemaKey: "parameters", Keys: plain, Wrappers: []string{"functionDeclarations"}}, "gemini"},
		{Artifact{SchemaKey: "parameters", Keys: plain, UpperCase: true}, "gemini"},
		{Artifact{SchemaKey: "parameters", Keys: plain, UpperCase: true, Wrappers: []string{"function"}}, "openai"},
		{Artifact{Type: "x/y.Tool", SchemaKey: "input_schema", Keys: plain}, "anthropic"},
		{Artifact{Type: "x/y.Tool", SchemaKey: "inputSchema", Keys: plain}, "mcp"},
		{Artifact{Type: "x/y.Tool", SchemaKey: "input_schema", Keys: []string{"name", "provider_options"}}, ""},
		{Artifact{Type: "x/y.Tool", SchemaKey: "Parameters"}, ""},
	} {
		if got := Of(test.artifact).Name; got != test.want {
			t.Errorf("%+v: got %q, want %q", test.artifact, got, test.want)
		}
	}
}

// Each rule has a source, and the manual has each rule.
func TestManualListsTheRules(t *testing.T) {
	page, err := os.ReadFile("../../docs/hosts.md")
	if err != nil {
		t.Fatal(err)
	}
	namePattern := regexp.MustCompile(`\[.*\}`)
	for _, h := range table {
		section := "## " + h.Name + "\n\n"
		for i, r := range h.rules {
			what := namePattern.ReplaceAllString(r.what, "`$0`")
			if r.drops {
				what = "(silently dropped) " + what
			}
			if len(r.keywords) > 0 {
				what += ": " + strings.Join(r.keywords, ", ")
			}
			if r.source == "" {
				t.Errorf("%s: %s has no source", h.Name, what)
			}
			// Rules with one source share an item.
			if i == 0 || h.rules[i-1].source != r.source {
				section += "- "
			}
			if i+1 < len(h.rules) && h.rules[i+1].source == r.source {
				section += what + ";\n  "
			} else {
				section += what + " (" + r.source + ")\n"
			}
		}
		if !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), section) {
			t.Errorf("docs/hosts.md should have:\n%s", section)
		}
	}
}
