// Package testhost holds what the tests of the example adapters share.
package testhost

import (
	"context"
	"encoding/json"
	"log"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
)

// NewTool builds a handle from one of the kit's definitions.
func NewTool(d adaptertest.Definition) (*agentproto.ToolHandle, error) {
	return &agentproto.ToolHandle{
		Slug:         d.Slug,
		Name:         d.Name,
		Description:  d.Description,
		InputSchema:  d.InputSchema,
		OutputSchema: d.OutputSchema,
		Mutates:      d.Mutates,
		Approval:     agentproto.Approval(d.Approval),
	}, nil
}

// Echo returns a host whose tools return their input, whose processors sign the
// text with their slug, and which approves nothing.
func Echo() agentproto.HostResolvers {
	return agentproto.HostResolvers{
		RunTool: func(_ context.Context, _ string, input json.RawMessage) (json.RawMessage, error) {
			return input, nil
		},
		RunProcessor: func(_ context.Context, slug, text string) (string, error) {
			return text + " +" + slug, nil
		},
		Warn: func(message string) { log.Print(message) },
	}
}
