// Package getters has artifacts that choose between the two values only when asked.
package getters

import (
	"log"

	"example.com/rules/agentproto"
)

type Options struct{ Name string }

type HostFirst struct{ own, offered string }

func (t *HostFirst) Name() string {
	if t.offered != "" {
		return t.offered
	}
	return t.own
}

func Overridden(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *HostFirst {
	return &HostFirst{h.Name, o.Name} // want `replace the handle's Name`
}

type HandleFirst struct{ own, offered string }

func (t *HandleFirst) Name() string {
	if t.own == "" {
		return t.offered
	}
	return t.own
}

func Kept(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *HandleFirst {
	if o.Name != h.Name {
		log.Print("the host's name is ignored")
	}
	return &HandleFirst{h.Name, o.Name}
}
