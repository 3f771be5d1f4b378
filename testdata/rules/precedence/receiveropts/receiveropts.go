// Package receiveropts covers one way to write an adapter or a bridge.
package receiveropts

import (
	"cmp"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct {
	Name, Description string
	OutputSchema      *agentproto.Schema
	Endpoint          string
	Timeout           time.Duration
	NamePrefix        string
}

type Adapter struct {
	resolvers agentproto.HostResolvers
	options   Options
}

func (a *Adapter) FromReceiver(h agentproto.DefinitionHandle) *quill.Tool {
	return &quill.Tool{Description: cmp.Or(a.options.Description, h.Description())} // want `replace the handle's Description`
}
