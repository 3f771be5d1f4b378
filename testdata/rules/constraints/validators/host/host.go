// Package host has resolvers whose methods are in sight.
package host

import "example.com/rules/agentproto"

type Resolvers struct {
	Sink     func(agentproto.Degradation)
	Validate func(schema *agentproto.Schema, in map[string]any) error
}

func (r Resolvers) Lose(slug, field string) {
	r.Sink(agentproto.Degradation{Field: field, Reason: "the host cannot express it", Handle: slug})
}
