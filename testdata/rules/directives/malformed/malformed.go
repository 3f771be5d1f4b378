// Package malformed misspells and misplaces directives.
package malformed

import (
	"context"
	"os"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// UnknownAnalyzer waives a rule that does not exist.
//
//adaptlint:ignore nosuch kept for old hosts // want `nosuch`
func UnknownAnalyzer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

// UnknownCapability allows something unheard of.
//
//adaptlint:allow timers,telepathy // want `telepathy`
func UnknownCapability(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	time.Sleep(1)
	return &quill.Tool{Name: h.Slug}
}

// Environment allows what no adapter may have.
//
//adaptlint:allow environment // want `environment`
func Environment(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

//adaptlint:skip // want `skip`
func unknownDirective() {}

//adaptlint:handle // want `handle`
func handleOnFunction() {}

//adaptlint:resolvers // want `resolvers`
var resolversOnVariable int

//adaptlint:pure // want `pure`
type pureOnType struct{}

//adaptlint:adapter // want `adapter`
type adapterOnType struct{}
type (
	//adaptlint:handle
	Grouped struct{ Name string }
	//adaptlint:degradation
	Loss struct{ Field, Reason, Handle string }
)

// NoReason waives without saying why.
func NoReason(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	/* want `reason` */ //adaptlint:ignore nomutate
	h.Name = ""
	return &quill.Tool{Name: h.Slug}
}

// InUse has waivers that each waive something.
func InUse(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Name = "" //adaptlint:ignore nomutate the caller owns no other reference
	//adaptlint:ignore nocreds,nomutate the region is public
	h.Name = os.Getenv("REGION")
	return &quill.Tool{Name: h.Slug}
}

// Unfinished keeps its waiver, since the rule cannot see to the end.
//
//adaptlint:ignore nomutate the hook may edit the handle
func Unfinished(h *agentproto.ToolHandle, r agentproto.HostResolvers, hook func(*agentproto.ToolHandle)) *quill.Tool {
	hook(h)
	return &quill.Tool{Name: h.Slug}
}

// Empty names nothing.
func Empty(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	/* want `names no analyzer` */ //adaptlint:ignore
	//adaptlint:allow network // want `no effect`
	return &quill.Tool{Name: h.Slug}
}

//adaptlint:adapter // want `no handle`
func onlyContext(ctx context.Context) *quill.Tool { return nil }

type fields struct {
	//adaptlint:handle // want `no effect`
	Slug string
}

//adaptlint:allow network // want `no effect`
type notPlugIn struct{}

//adaptlint:degradation // want `no effect`
func degradationOnFunction() {}

//adaptlint:pure // want `no effect`

func detached() {}
