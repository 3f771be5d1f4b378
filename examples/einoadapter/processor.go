package einoadapter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/schema"
)

// A Processor is a middleware for an agent's Handlers. It passes the text of
// each message from the user through a chain of processors.
type Processor struct {
	adk.BaseChatModelAgentMiddleware

	// AgentprotoSlug lists the chain in the order that it runs.
	AgentprotoSlug []string

	resolvers agentproto.HostResolvers
}

// MakeEinoProcessor folds processors into one middleware.
func MakeEinoProcessor(chain []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *Processor {
	chain = slices.Clone(chain) // the caller's order is not ours to change
	slices.SortStableFunc(chain, func(a, b *agentproto.ProcessorHandle) int { return cmp.Compare(a.Priority, b.Priority) })

	p := &Processor{resolvers: r}
	for _, h := range chain {
		p.AgentprotoSlug = append(p.AgentprotoSlug, h.Slug)
	}
	return p
}

// BeforeModelRewriteState runs the chain. A processor's error ends the turn
// before the model sees the message.
func (p *Processor) BeforeModelRewriteState(ctx context.Context, state *adk.ChatModelAgentState, _ *adk.ModelContext) (context.Context, *adk.ChatModelAgentState, error) {
	// Eino calls this before each use of the model, with all that was said so
	// far, so a mark keeps a message from going through twice.
	mark := "processed by " + strings.Join(p.AgentprotoSlug, ",")

	next := *state
	next.Messages = slices.Clone(state.Messages)
	for i, original := range state.Messages {
		if original.Role != schema.User || original.Extra[mark] != nil {
			continue
		}
		message := *original
		message.Extra = map[string]any{mark: true}
		maps.Copy(message.Extra, original.Extra)
		for _, slug := range p.AgentprotoSlug {
			text, err := p.resolvers.RunProcessor(ctx, slug, message.Content)
			if err != nil {
				return ctx, nil, fmt.Errorf("processor %s: %w", slug, err)
			}
			message.Content = text
		}
		next.Messages[i] = &message
	}
	return ctx, &next, nil
}
