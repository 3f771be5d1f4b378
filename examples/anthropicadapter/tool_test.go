package anthropicadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/anthropicadapter"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"github.com/anthropics/anthropic-sdk-go"
)

func TestConformance(t *testing.T) {
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.ToolHandle, *anthropicadapter.Tool, agentproto.Degradation]{
		Handle: testhost.NewTool,
		Project: func(h *agentproto.ToolHandle) (*anthropicadapter.Tool, []agentproto.Degradation, error) {
			return anthropicadapter.ToAnthropicTool(h, testhost.Echo())
		},
		InputSchema:  func(tool *anthropicadapter.Tool) ([]byte, error) { return json.Marshal(tool.Param.OfTool.InputSchema) },
		OutputSchema: func(*anthropicadapter.Tool) ([]byte, error) { return nil, nil },
		Call:         call,
	})
}

func call(ctx context.Context, tool *anthropicadapter.Tool, input json.RawMessage) ([]byte, error) {
	return json.Marshal(tool.Call(ctx, anthropic.ToolUseBlock{ID: "use1", Input: input}))
}

// The SDK sets each extra field by a path, in which some characters are special.
func TestExtensionKeywordsSurvive(t *testing.T) {
	for _, keyword := range []string{"x-acme.owner", "x-*", "@context", "#", "a|b", `a\b`, ":id", "0"} {
		source, err := json.Marshal(map[string]string{"type": "object", keyword: "kept"})
		if err != nil {
			t.Fatal(err)
		}
		tool, degradations, err := anthropicadapter.ToAnthropicTool(&agentproto.ToolHandle{Slug: "t", InputSchema: source}, testhost.Echo())
		if err != nil {
			t.Fatal(err)
		}
		sent, err := json.Marshal(tool.Param.OfTool.InputSchema)
		var got map[string]string
		if err != nil || json.Unmarshal(sent, &got) != nil || got[keyword] != "kept" && len(degradations) == 0 {
			t.Errorf("%s is sent as %s (error: %v)", source, sent, err)
		}
	}
}

func ExampleToAnthropicTool() {
	tool, degradations, err := anthropicadapter.ToAnthropicTool(&agentproto.ToolHandle{
		Slug:        "refund",
		Description: "Refunds a payment.",
		InputSchema: json.RawMessage(`{"type": "object", "properties": {"cents": {"$ref": "#/$defs/money"}},
			"anyOf": [{"required": ["cents"]}], "$defs": {"money": {"type":"integer"}}}`),
		Approval: agentproto.Always,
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
	result, err := call(context.Background(), tool, json.RawMessage(`{"cents":10}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n%s\n", sent, result)
	// Output:
	// input.anyOf: the API refuses this keyword at the root
	// {"input_schema":{"properties":{"cents":{"$ref":"#/$defs/money"}},"type":"object","$defs":{"money":{"type":"integer"}}},"name":"refund","description":"Refunds a payment."}
	// {"tool_use_id":"use1","is_error":true,"content":[{"text":"the call of refund was not approved","type":"text"}],"type":"tool_result"}
}
