// Package lookups translates by tables and by runs of early returns.
package lookups

import (
	"cmp"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var formats = map[string]string{"date-time": "instant", "uri": "link"}

func tool(format string) *quill.Tool { return &quill.Tool{Input: &quill.Param{Format: format}} }

func lost(h *agentproto.ToolHandle) agentproto.Degradation {
	return agentproto.Degradation{Field: "input.format", Reason: "no format " + h.InputSchema.Format, Handle: h.Slug}
}

func Untested(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tool(formats[h.InputSchema.Format]) // want `Format`
}

func WithFallback(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tool(cmp.Or(formats[h.InputSchema.Format], "text")) // want `Format`
}

func PassesOn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tool(cmp.Or(formats[h.InputSchema.Format], h.InputSchema.Format))
}

func TestsEntry(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	format := formats[h.InputSchema.Format]
	if format == "" {
		r.Degraded(lost(h))
	}
	return tool(format)
}

func formatOf(format string) string {
	if format == "date-time" { // want `Format`
		return "instant"
	}
	if format == "uri" {
		return "link"
	}
	return "text"
}

func EarlyReturns(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tool(formatOf(h.InputSchema.Format))
}

func EarlyReturnsThenReports(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if h.InputSchema.Format == "date-time" {
		return tool("instant")
	}
	if h.InputSchema.Format == "uri" {
		return tool("link")
	}
	r.Degraded(lost(h))
	return tool("text")
}

var pairs = []struct{ from, to string }{{"date-time", "instant"}, {"uri", "link"}}

func Searches(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, pair := range pairs { // want `Format`
		if pair.from == h.InputSchema.Format {
			return tool(pair.to)
		}
	}
	return tool("text")
}

func SearchesThenReports(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, pair := range pairs {
		if pair.from == h.InputSchema.Format {
			return tool(pair.to)
		}
	}
	r.Degraded(lost(h))
	return tool("text")
}
