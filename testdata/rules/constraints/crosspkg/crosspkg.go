// Package crosspkg leaves the schemas to another package.
package crosspkg

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/constraints/crosspkg/convert"
	"example.com/rules/plank"
	"example.com/rules/quill"
)

func Lossy(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops .*enum`
	return &quill.Tool{Input: convert.Lossy(h.InputSchema())}
}

var unsupported = []struct {
	keyword string
	used    func(*agentproto.Schema) bool
}{
	{"format", func(s *agentproto.Schema) bool { return s.Format != "" }},
	{"pattern", func(s *agentproto.Schema) bool { return s.Pattern != "" }},
	{"enum", func(s *agentproto.Schema) bool { return len(s.Enum) > 0 }},
	{"minimum", func(s *agentproto.Schema) bool { return s.Minimum != nil }},
}

func AuditedSeparately(h agentproto.DefinitionHandle, r agentproto.HostResolvers) (t *quill.Tool, lost []agentproto.Degradation) {
	convert.Walk("input", h.InputSchema(), func(path string, s *agentproto.Schema) {
		for _, u := range unsupported {
			if u.used(s) {
				lost = append(lost, agentproto.Degradation{Field: path + "." + u.keyword, Reason: "not supported", Handle: h.Slug()})
			}
		}
	})
	return &quill.Tool{Input: convert.Lossy(h.InputSchema())}, lost
}

func IncompleteClone(h agentproto.DefinitionHandle, r agentproto.HostResolvers) (plank.Tool, error) { // want `drops pattern from`
	data, err := json.Marshal(convert.Clone(h.InputSchema()))
	return plank.Tool{Schema: data}, err
}

func WholeOnlyInTheLog(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops .*enum`
	slog.Debug("adapting", "schema", h.InputSchema())
	return &quill.Tool{Input: convert.Lossy(h.InputSchema())}
}

func WholeOnlyInAnError(h agentproto.DefinitionHandle, r agentproto.HostResolvers) (*quill.Tool, error) { // want `drops .*enum`
	if s := h.InputSchema(); s.Type != agentproto.KindObject {
		return nil, fmt.Errorf("not an object: %v", s)
	}
	return &quill.Tool{Input: convert.Lossy(h.InputSchema())}, nil
}

func HandleOnlyInTheLog(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.OutputSchema`
	log.Printf("adapting %+v", h)
	return &quill.Tool{Input: h.InputSchema, Writes: h.Mutates, Confirm: h.Approval != ""}
}

func ShallowCopyThenLossy(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops .*enum`
	s := *h.InputSchema()
	s.Type = agentproto.KindObject
	return &quill.Tool{Input: convert.Lossy(&s)}
}

func DeletedElsewhere(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: convert.Relax(h.InputSchema), Writes: h.Mutates} // want `deletes additionalProperties.*convert.Relax`
}

func DeletedElsewhereAndReported(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	r.Degraded(agentproto.Degradation{Field: "inputSchema", Reason: "additionalProperties is not enforced", Handle: h.ID})
	return &quill.Tool{Input: convert.Relax(h.InputSchema), Writes: h.Mutates}
}

func DeletedElsewhereAndLogged(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print("additionalProperties is not enforced")
	return &quill.Tool{Input: convert.Relax(h.InputSchema), Writes: h.Mutates} // want `deletes additionalProperties`
}

func KeywordReplaced(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := convert.Relax(h.InputSchema) // want `deletes additionalProperties`
	s["additionalProperties"] = false
	return &quill.Tool{Input: s, Writes: h.Mutates}
}

type CompilerResolvers struct {
	Compile func(*agentproto.Schema) (any, error)
	Confirm func(context.Context, *agentproto.ToolHandle) error
}

func SchemaHandedToResolver(h agentproto.DefinitionHandle, r CompilerResolvers) (*quill.Tool, error) {
	in, err := r.Compile(h.InputSchema())
	return &quill.Tool{Input: in}, err
}

func HandleHandedToResolver(h *agentproto.ToolHandle, r CompilerResolvers) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema, Output: h.OutputSchema, Run: func(ctx context.Context, _ map[string]any) (any, error) {
		return nil, r.Confirm(ctx, h)
	}}
}

func ToolsOfAnAgent(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	a := &quill.Agent{Name: h.Name}
	for _, tool := range h.Tools {
		a.Tools = append(a.Tools, toQuillTool(tool, r))
	}
	return a
}

func toQuillTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Approval`
	return &quill.Tool{Input: h.InputSchema, Output: h.OutputSchema, Writes: h.Mutates}
}

func base(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema}
}

func InnerOwesNothing(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := base(h, r)
	t.Writes = h.Mutates
	return t
}

func Overwritten(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `InputSchema`
	t := &quill.Tool{Input: h.InputSchema, Writes: h.Mutates}
	t.Input = map[string]any{"type": "object"}
	return t
}

func EmptyBranch(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Mutates`
	if h.Mutates {
		// The host has no flag for this yet.
	}
	return &quill.Tool{Input: h.InputSchema}
}

type Contract struct{ InputSchema, OutputSchema json.RawMessage }

type SealedHandle struct {
	ID string
	Contract
	approval string
}

func (h *SealedHandle) Approval() string { return h.approval }

func EmbeddedPassedWhole(h *SealedHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: h.Contract, Confirm: h.Approval() != ""}
}
