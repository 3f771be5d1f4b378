// Package crew builds an agent from a settings struct with positional helpers.
package crew

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type identity struct{ slug, title string }

func identify(slug, title string) identity {
	if title == "" {
		title = slug
	}
	return identity{slug: slug, title: title}
}

func (id identity) metadata(extra ...map[string]any) map[string]any {
	own := map[string]any{"agentprotoSlug": id.slug, "title": id.title} // want `^(Factory.)?Agent stores something other than h.Slug`
	for _, m := range extra {
		maps.Copy(own, m)
	}
	return map[string]any{"quill": own}
}

// A Factory makes agents for one deployment.
type Factory struct {
	Resolvers agentproto.HostResolvers
	Region    string
}

func (f *Factory) assemble(id identity, h *agentproto.AgentHandle) (*quill.Agent, error) {
	instructions := h.Instructions
	if ref, ok := strings.CutPrefix(instructions, "ref:"); ok {
		var err error
		if instructions, err = f.Resolvers.ResolveRef(ref); err != nil {
			return nil, fmt.Errorf("%s: %w", id.title, err)
		}
	}
	agent := &quill.Agent{Name: id.title, Instructions: instructions}
	agent.Metadata = id.metadata(map[string]any{"region": f.Region})
	for _, tool := range h.Tools {
		toolID := identity{tool.Slug, tool.Name}
		agent.Tools = append(agent.Tools, &quill.Tool{Name: toolID.title, Metadata: toolID.metadata()})
	}
	agent.Reply = func(ctx context.Context, prompt string) (string, error) {
		return f.Resolvers.Generate(ctx, agent.Instructions, prompt)
	}
	return agent, nil
}

// Agent swaps the two strings.
func (f *Factory) Agent(h *agentproto.AgentHandle) (*quill.Agent, error) {
	return f.assemble(identify(h.Name, h.Slug), h)
}

// AgentFixed has them in order.
func (f *Factory) AgentFixed(h *agentproto.AgentHandle) (*quill.Agent, error) {
	return f.assemble(identify(h.Slug, h.Name), h)
}
