// Package composedname covers one way to write an adapter or a bridge.
package composedname

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type AgentOptions struct{ Name, Model, Instructions, ModelName string }

func AgentMadeOfTools(hs []*agentproto.ToolHandle, r agentproto.HostResolvers, o AgentOptions) *quill.Agent {
	a := &quill.Agent{Name: o.Name}
	for _, h := range hs {
		a.Tools = append(a.Tools, &quill.Tool{Name: h.Name})
	}
	return a
}
