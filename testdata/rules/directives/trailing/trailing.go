// Package trailing has stale waivers that share a line, a list or a doc comment.
package trailing

import (
	"log"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// AfterCode has one at the end of a statement.
func AfterCode(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(h.Slug) //adaptlint:ignore purity logging once counted // want `waives nothing`
	return &quill.Tool{Name: h.Slug}
}

// Half needs one of the two analyzers that it names.
func Half(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	/* want `nocreds waives nothing` */ //adaptlint:ignore nocreds,nomutate scratch space
	h.Name = ""
	return &quill.Tool{Name: h.Slug}
}

// Documented has one for the whole adapter.
//
//adaptlint:ignore nocreds the key moved to the host // want `waives nothing`
func Documented(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

// NoAdapter is reached by nothing that is checked.
func NoAdapter() string {
	//adaptlint:ignore nocreds drivers may read keys // want `waives nothing`
	return os.Getenv("DRIVER_KEY")
}
