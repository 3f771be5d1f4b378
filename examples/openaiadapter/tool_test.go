package openaiadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"github.com/adaptlint/adaptlint/examples/openaiadapter"
	"github.com/openai/openai-go/v3"
)

func TestConformance(t *testing.T) {
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.ToolHandle, *openaiadapter.Tool, agentproto.Degradation]{
		Handle: testhost.NewTool,
		Project: func(h *agentproto.ToolHandle) (*openaiadapter.Tool, []agentproto.Degradation, error) {
			return openaiadapter.ToOpenAITool(h, testhost.Echo())
		},
		InputSchema: func(tool *openaiadapter.Tool) ([]byte, error) {
			return json.Marshal(tool.Param.OfFunction.Function.Parameters)
		},
		OutputSchema: func(*openaiadapter.Tool) ([]byte, error) { return nil, nil },
		Call:         call,
	})
}

func call(ctx context.Context, tool *openaiadapter.Tool, input json.RawMessage) ([]byte, error) {
	var request openai.ChatCompletionMessageFunctionToolCall
	request.Function.Arguments = string(input)
	reply, err := tool.Call(ctx, request)
	if err != nil {
		return nil, err
	}
	return []byte(reply.OfTool.Content.OfString.Value), nil
}

// project projects a tool whose one argument, v, has the schema.
func project(schema string) (*openaiadapter.Tool, error) {
	const defs = `{"note":{"type":"object","properties":{"a":{"type":"string"}}},"loop":{"$ref":"#/$defs/loop"}}`
	input := `{"type":"object","required":["v"],"properties":{"v":` + schema + `},"$defs":` + defs + `}`
	tool, _, err := openaiadapter.ToOpenAITool(&agentproto.ToolHandle{Slug: "t", InputSchema: []byte(input)}, testhost.Echo())
	return tool, err
}

func TestOnlyFillersAreDropped(t *testing.T) {
	const union = `{"anyOf":[{"$ref":"#/$defs/note"},
		{"type":"object","properties":{"a":{"type":"null"},"b":{"type":"null"}},"required":["a"]}]}`
	for _, test := range []struct{ schema, sent, want string }{
		{`{"type":["string","null"]}`, `null`, `null`},
		{`{"type":"integer"}`, `9007199254740993`, `9007199254740993`},
		{`{"type":"array","items":{"$ref":"#/$defs/note"}}`, `[{"a":null},{"a":"x"}]`, `[{},{"a":"x"}]`},
		{union, `{"a":null}`, `{}`},
		{union, `{"a":null,"b":null}`, `{"a":null}`},
		{`{"$ref":"#/$defs/loop"}`, `1`, `1`},
	} {
		tool, err := project(test.schema)
		if err != nil {
			t.Fatal(err)
		}
		got, err := call(t.Context(), tool, []byte(`{"v":`+test.sent+`}`))
		if want := `{"v":` + test.want + `}`; err != nil || string(got) != want {
			t.Errorf("%s with %s: the tool got %s (error: %v), want %s", test.schema, test.sent, got, err, want)
		}
	}
}

func TestRefusesWhatStrictModeCannotSay(t *testing.T) {
	for _, schema := range []string{
		`true`, `{}`, `{"type":"array"}`, `{"type":"object","required":["a"]}`, `{"$ref":"#/properties/v"}`,
	} {
		if _, err := project(schema); !strings.Contains(fmt.Sprint(err), "input.v") {
			t.Errorf("%s: got %v, want an error about input.v", schema, err)
		}
	}
}

func ExampleToOpenAITool() {
	tool, degradations, err := openaiadapter.ToOpenAITool(&agentproto.ToolHandle{
		Slug:        "refund",
		Description: "Refunds a payment.",
		InputSchema: json.RawMessage(`{"type": "object", "required": ["cents"], "properties": {
			"cents": {"type": "integer", "minimum": 5},
			"note":  {"type": "string", "maxLength": 80}}}`),
	}, testhost.Echo())
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range degradations {
		fmt.Printf("%s: %s\n", d.Field, d.Reason)
	}

	sent, err := json.Marshal(tool.Param)
	if err != nil {
		log.Fatal(err)
	}
	received, err := call(context.Background(), tool, json.RawMessage(`{"cents":10,"note":null}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n%s\n", sent, received)
	// Output:
	// input.note.maxLength: strict mode has no such keyword
	// {"function":{"name":"refund","strict":true,"description":"Refunds a payment.","parameters":{"additionalProperties":false,"properties":{"cents":{"minimum":5,"type":"integer"},"note":{"anyOf":[{"type":"string"},{"type":"null"}]}},"required":["cents","note"],"type":"object"}},"type":"function"}
	// {"cents":10}
}
