package genaiadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/genaiadapter"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"google.golang.org/genai"
)

func TestConformance(t *testing.T) {
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.ToolHandle, *genaiadapter.Tool, agentproto.Degradation]{
		Handle: testhost.NewTool,
		Project: func(h *agentproto.ToolHandle) (*genaiadapter.Tool, []agentproto.Degradation, error) {
			return genaiadapter.ToGenAITool(h, testhost.Echo())
		},
		InputSchema:  func(tool *genaiadapter.Tool) ([]byte, error) { return json.Marshal(tool.Declaration.Parameters) },
		OutputSchema: func(tool *genaiadapter.Tool) ([]byte, error) { return json.Marshal(tool.Declaration.Response) },
		Dialect:      adaptertest.OpenAPI,
		Host:         "gemini",
		Call:         call,
	})
}

func call(ctx context.Context, tool *genaiadapter.Tool, input json.RawMessage) ([]byte, error) {
	request := &genai.FunctionCall{Name: tool.Declaration.Name}
	if err := json.Unmarshal(input, &request.Args); err != nil {
		return nil, err
	}
	response, err := tool.Call(ctx, request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(response)
}

func ExampleToGenAITool() {
	tool, degradations, err := genaiadapter.ToGenAITool(&agentproto.ToolHandle{
		Slug: "refund",
		InputSchema: json.RawMessage(`{"type": "object", "properties": {
			"cents": {"type": "integer", "minimum": 5, "multipleOf": 5},
			"tier":  {"type": "integer", "enum": [1, 2]}}}`),
		Mutates: []string{"database:payments"},
	}, testhost.Echo())
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range degradations {
		fmt.Printf("%s: %s\n", d.Field, d.Reason)
	}

	response, err := call(context.Background(), tool, json.RawMessage(`{"cents":10}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", response)
	// Output:
	// input.cents.multipleOf: genai.Schema has no such keyword
	// input.tier.enum: genai.Schema cannot hold [1, 2]
	// mutates: a function declaration cannot state side effects
	// {"name":"refund","response":{"output":{"cents":10}}}
}
