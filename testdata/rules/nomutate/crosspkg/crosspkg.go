// Package crosspkg writes through another package.
package crosspkg

import (
	"example.com/rules/agentproto"
	"example.com/rules/nomutate/crosspkg/tidy"
	"example.com/rules/quill"
)

// BuilderAdopts labels an adopted map.
func BuilderAdopts(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tidy.New().Adopt(h.Labels).Label("k", "v").Build() // want `Labels`
}

// BuilderMerges is the harmless counterpart of BuilderAdopts.
func BuilderMerges(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tidy.New().Merge(h.Labels).Label("k", "v").Build()
}

// BuilderAdoptsLast adopts after the last write.
func BuilderAdoptsLast(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tidy.New().Label("k", "v").Adopt(h.Labels).Build()
}

// Options combines options.
func Options(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tidy.Tool(tidy.Labels(h.Labels), tidy.Label("k")) // want `Labels`
}

// CopyingOptions is the harmless counterpart of Options.
func CopyingOptions(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return tidy.Tool(tidy.CopiedLabels(h.Labels), tidy.Label("k"))
}

// MethodValue binds a method.
func MethodValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f := tidy.Set(h.Labels).Add
	f("k") // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// ReadingMethodValue is the harmless counterpart of MethodValue.
func ReadingMethodValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f := tidy.Set(h.Labels).Has
	f("k")
	return &quill.Tool{Name: h.Slug}
}

// Spread spreads a slice.
func Spread(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tidy.Lower(h.Tags...) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// Listed is the harmless counterpart of Spread.
func Listed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tidy.Lower(h.Tags[0], h.Name)
	return &quill.Tool{Name: h.Slug}
}

// InPlaceFlag chooses by a constant.
func InPlaceFlag(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tidy.Normal(h.Tags, true) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// CopyFlag is the harmless counterpart of InPlaceFlag.
func CopyFlag(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tidy.Normal(h.Tags, false)
	return &quill.Tool{Name: h.Slug}
}
