// Package fixes has the faults that one edit corrects, and some that none does.
package fixes

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

func OneLine(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Name} // want `without h.Slug`
}

func ManyLines(def agentproto.DefinitionHandle, r agentproto.HostResolvers) quill.Tool {
	t := quill.Tool{
		Name:        def.Slug(),
		Description: def.Description(),
	}
	return t // want `without def.Slug`
}

func OtherEntries(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{ // want `without h.ID`
		Metadata: map[string]any{
			"quill.mutates": h.Mutates,
		},
	}
}

type Slug string

type SkillHandle struct{ Slug Slug }

type Skill struct {
	Title string
	Meta  map[string]string
}

func NeedsConversion(h SkillHandle, r agentproto.HostResolvers) Skill {
	return Skill{Title: "skill"} // want `without h.Slug`
}

func FlatKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"quill.agentProtoSlug": h.Slug}} // want `misspelt`
}

func NestedKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"quill": map[string]any{"agentproto_slug": h.Slug}}} // want `misspelt`
}

const relayKey = "relay/agentprotoSulg"

func ConstantKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Name, relay.WithMetadata(relayKey, h.Slug)) // want `misspelt`
}

// The store would undo an edit to the literal.
func ReplacedAfterwards(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	t.Metadata = h.Metadata
	return t // want `without h.Slug`
}

// The literal has no field names to add to.
func Positional(h SkillHandle, r agentproto.HostResolvers) Skill {
	return Skill{"skill", nil} // want `without h.Slug`
}

// The handle has no name to refer to it by.
func Unnamed(_ *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: "fixed"} // want `without`
}
