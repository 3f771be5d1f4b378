package einoadapter_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/einoadapter"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
)

func inputSchema(t tool.InvokableTool) ([]byte, error) {
	info, err := t.Info(context.Background())
	if err != nil {
		return nil, err
	}
	parameters, err := info.ToJSONSchema()
	if err != nil {
		return nil, err
	}
	return json.Marshal(parameters)
}

func invoke(ctx context.Context, t tool.InvokableTool, input json.RawMessage) ([]byte, error) {
	output, err := t.InvokableRun(ctx, string(input))
	return []byte(output), err
}

func TestToolConformance(t *testing.T) {
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.ToolHandle, tool.InvokableTool, agentproto.Degradation]{
		Handle: testhost.NewTool,
		Project: func(h *agentproto.ToolHandle) (tool.InvokableTool, []agentproto.Degradation, error) {
			return einoadapter.ToEinoTool(h, testhost.Echo())
		},
		InputSchema: inputSchema,
		// There never is one, so the kit checks that a degradation says so.
		OutputSchema: func(tool.InvokableTool) ([]byte, error) { return nil, nil },
		Call:         invoke,
	})
}

// The agent takes the definition's slug, and its one tool takes the constraints.
func TestAgentConformance(t *testing.T) {
	toolOf := func(a *einoadapter.Agent) tool.InvokableTool {
		return a.Config.ToolsConfig.Tools[0].(tool.InvokableTool)
	}
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.AgentHandle, *einoadapter.Agent, agentproto.Degradation]{
		Handle: func(d adaptertest.Definition) (*agentproto.AgentHandle, error) {
			agent := &agentproto.AgentHandle{Slug: d.Slug, Description: d.Description}
			d.Slug = "tool"
			h, err := testhost.NewTool(d)
			agent.Tools = append(agent.Tools, h)
			return agent, err
		},
		Project: func(h *agentproto.AgentHandle) (*einoadapter.Agent, []agentproto.Degradation, error) {
			return einoadapter.BuildEinoAgent(h, testhost.Echo())
		},
		InputSchema: func(a *einoadapter.Agent) ([]byte, error) { return inputSchema(toolOf(a)) },
		Call: func(ctx context.Context, a *einoadapter.Agent, input json.RawMessage) ([]byte, error) {
			return invoke(ctx, toolOf(a), input)
		},
	})
}

func TestProcessorConformance(t *testing.T) {
	type chain = []*agentproto.ProcessorHandle
	adaptertest.Run(t, adaptertest.Adapter[chain, *einoadapter.Processor, agentproto.Degradation]{
		Handle: func(d adaptertest.Definition) (chain, error) {
			return chain{{Slug: d.Slug, Priority: 2}, {Slug: "trim", Priority: 1}}, nil
		},
		Project: func(handles chain) (*einoadapter.Processor, []agentproto.Degradation, error) {
			return einoadapter.MakeEinoProcessor(handles, testhost.Echo()), nil, nil
		},
		Call: func(ctx context.Context, p *einoadapter.Processor, input json.RawMessage) ([]byte, error) {
			state := &adk.ChatModelAgentState{Messages: []*schema.Message{schema.UserMessage(string(input))}}
			_, state, err := p.BeforeModelRewriteState(ctx, state, nil)
			if err != nil {
				return nil, err
			}
			return []byte(state.Messages[0].Content), nil
		},
	})
}
