// Package agentproto declares the definitions that the example adapters
// project. adaptlint knows these types by their shape, so a project can copy
// them or use its own.
package agentproto

import (
	"context"
	"encoding/json"
	"fmt"
)

// A ToolHandle is the definition of a tool.
type ToolHandle struct {
	Slug        string
	Name        string
	Description string
	// InputSchema and OutputSchema are JSON Schema 2020-12. OutputSchema may
	// be nil.
	InputSchema  json.RawMessage
	OutputSchema json.RawMessage
	// Mutates lists the side effects of a call, such as "database:invoices".
	Mutates  []string
	Approval Approval
}

// An Approval says when a person must agree to a call.
type Approval string

// The approval classes. The zero value means Auto.
const (
	Auto     Approval = "auto"
	OnMutate Approval = "on-mutate"
	Always   Approval = "always"
)

// An AgentHandle is the definition of an agent.
type AgentHandle struct {
	Slug         string
	Description  string
	Instructions string
	Tools        []*ToolHandle
}

// A ProcessorHandle is the definition of a step that rewrites or vetoes a
// user's message before the model sees it.
type ProcessorHandle struct {
	Slug     string
	Priority int // the lowest runs first
}

// A Degradation names a constraint that a host cannot express.
type Degradation struct {
	Field  string // such as "input.dueDate.format"
	Reason string
	Handle string // the slug
}

// HostResolvers holds the callbacks that a host lends to an adapter. Whatever
// needs a credential happens behind them.
type HostResolvers struct {
	RunTool      func(ctx context.Context, slug string, input json.RawMessage) (json.RawMessage, error)
	RunProcessor func(ctx context.Context, slug, text string) (string, error)
	// Approve asks a person about a call. It alone may be nil: then nobody agrees.
	Approve func(ctx context.Context, slug string, input json.RawMessage) bool
	Warn    func(message string)
}

// Confirm returns an error if the call needs an approval and does not get it.
func Confirm(ctx context.Context, h *ToolHandle, r HostResolvers, input json.RawMessage) error {
	if h.needsApproval() && (r.Approve == nil || !r.Approve(ctx, h.Slug, input)) {
		return fmt.Errorf("the call of %s was not approved", h.Slug)
	}
	return nil
}

func (h *ToolHandle) needsApproval() bool {
	switch h.Approval {
	case "", Auto:
		return false
	case OnMutate:
		return len(h.Mutates) > 0
	default: // an unknown class errs on the safe side
		return true
	}
}
