// Package logged tests a constraint only in order to log.
package logged

import (
	"log"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type GatedHandle struct {
	Slug    string
	Mutates bool
}

func Constant(h *GatedHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Mutates`
	if h.Mutates {
		log.Print("careful")
	}
	return &quill.Tool{Name: h.Slug}
}

func Named(h *GatedHandle, r agentproto.HostResolvers) *quill.Tool {
	if h.Mutates {
		log.Print(h.Slug, " has side effects")
	}
	return &quill.Tool{Name: h.Slug}
}
