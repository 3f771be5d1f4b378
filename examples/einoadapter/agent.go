// Package einoadapter projects tools, agents and processor chains into the
// agent kit of Eino, github.com/cloudwego/eino.
//
// It shows composition: several handles become one artifact, and none of them
// is changed or loses its slug.
package einoadapter

import (
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/cloudwego/eino/adk"
)

// An Agent is an Eino agent's configuration, which has no place of its own for
// a slug. The host adds the model, since a model holds credentials:
//
//	agent.Config.Model = model
//	runnable, err := adk.NewChatModelAgent(ctx, agent.Config)
type Agent struct {
	AgentprotoSlug string
	Config         *adk.ChatModelAgentConfig
}

// BuildEinoAgent projects an agent with its tools, and returns their degradations.
func BuildEinoAgent(h *agentproto.AgentHandle, r agentproto.HostResolvers) (*Agent, []agentproto.Degradation, error) {
	config := &adk.ChatModelAgentConfig{Name: h.Slug, Description: h.Description, Instruction: h.Instructions}
	var degradations []agentproto.Degradation
	for _, toolHandle := range h.Tools {
		tool, lost, err := ToEinoTool(toolHandle, r)
		if err != nil {
			return nil, nil, err
		}
		config.ToolsConfig.Tools = append(config.ToolsConfig.Tools, tool)
		degradations = append(degradations, lost...)
	}
	return &Agent{AgentprotoSlug: h.Slug, Config: config}, degradations, nil
}
