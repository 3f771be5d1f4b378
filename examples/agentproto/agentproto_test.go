package agentproto_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/adaptlint/adaptlint/examples/agentproto"
)

func TestConfirm(t *testing.T) {
	answer := func(yes bool) agentproto.HostResolvers {
		return agentproto.HostResolvers{Approve: func(context.Context, string, json.RawMessage) bool { return yes }}
	}
	writes := []string{"database:invoices"}
	for _, test := range []struct {
		name    string
		tool    agentproto.ToolHandle
		host    agentproto.HostResolvers
		allowed bool
	}{
		{"no class", agentproto.ToolHandle{Mutates: writes}, answer(false), true},
		{"on-mutate, read-only", agentproto.ToolHandle{Approval: agentproto.OnMutate}, answer(false), true},
		{"on-mutate, declined", agentproto.ToolHandle{Approval: agentproto.OnMutate, Mutates: writes}, answer(false), false},
		{"always, agreed", agentproto.ToolHandle{Approval: agentproto.Always}, answer(true), true},
		{"always, nobody to ask", agentproto.ToolHandle{Approval: agentproto.Always}, agentproto.HostResolvers{}, false},
		{"unknown class", agentproto.ToolHandle{Approval: "policy:audit"}, answer(false), false},
	} {
		if err := agentproto.Confirm(t.Context(), &test.tool, test.host, nil); (err == nil) != test.allowed {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}
