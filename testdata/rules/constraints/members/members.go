// Package members reads, or fails to read, the constraints that a handle declares.
package members

import (
	"context"
	"encoding/json"
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

func Everything(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema, Output: h.OutputSchema, Writes: h.Mutates, Confirm: h.Approval != agentproto.ApprovalAuto}
}

func Nothing(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.InputSchema, h.OutputSchema, h.Mutates and h.Approval`
	return &quill.Tool{Name: h.Name}
}

func schemas(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema, Output: h.OutputSchema}
}

func Blanked(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Approval;`
	t := schemas(h)
	t.Writes = h.Mutates
	_ = h.Approval
	return t
}

func gates(h *agentproto.ToolHandle) (writes, confirm bool) {
	return h.Mutates, h.Approval == agentproto.ApprovalAlways
}

func SecondResultBlanked(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Approval;`
	t := schemas(h)
	t.Writes, _ = gates(h)
	return t
}

func BothResultsUsed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := schemas(h)
	t.Writes, t.Confirm = gates(h)
	return t
}

func withGates(t *quill.Tool, writes bool, _ agentproto.Approval) *quill.Tool {
	t.Writes = writes
	return t
}

func ParameterUnused(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Approval;`
	return withGates(schemas(h), h.Mutates, h.Approval)
}

type plan struct {
	in, out  *agentproto.Schema
	writes   bool
	approval agentproto.Approval
}

func planFor(h *agentproto.ToolHandle) plan {
	return plan{h.InputSchema, h.OutputSchema, h.Mutates, h.Approval}
}

func StagedAndForgotten(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.OutputSchema;`
	p := planFor(h)
	return &quill.Tool{Input: p.in, Writes: p.writes, Confirm: p.approval != agentproto.ApprovalAuto}
}

func MarshalledAndDropped(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*relay.Tool, error) { // want `never reads h.OutputSchema;`
	in, err := json.Marshal(h.InputSchema)
	if err != nil {
		return nil, err
	}
	_, _ = json.Marshal(h.OutputSchema)
	t := relay.NewTool(h.Slug, relay.WithSchemas(in, in))
	t.SetDestructive(h.Mutates)
	t.SetApproval(string(h.Approval))
	return t, nil
}

func SetOnACopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) quill.Tool { // want `never reads h.Mutates and h.Approval`
	t := *schemas(h)
	func(t quill.Tool) { t.Writes, t.Confirm = gates(h) }(t)
	return t
}

func Refuses(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	if h.Mutates || h.Approval != agentproto.ApprovalAuto {
		return nil, errors.New("only unattended reads are supported")
	}
	return schemas(h), nil
}

func EnforcedAtCallTime(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := schemas(h)
	t.Run = func(ctx context.Context, in map[string]any) (any, error) {
		if writes, confirm := gates(h); writes && confirm {
			return nil, errors.New("needs approval")
		}
		return r.RunTool(ctx, h.Slug, in)
	}
	return t
}

func ReportedFromTable(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t plank.Tool, lost []agentproto.Degradation) {
	t.Schema, _ = json.Marshal(h.InputSchema)
	for field, set := range map[string]bool{"output": h.OutputSchema != nil, "mutates": h.Mutates, "approval": h.Approval != ""} {
		if set {
			lost = append(lost, agentproto.Degradation{Field: field, Reason: "not supported", Handle: h.Slug})
		}
	}
	return t, lost
}

func WholeHandleEncoded(h *agentproto.ToolHandle, r agentproto.HostResolvers) (plank.Tool, error) {
	data, err := json.Marshal(h)
	return plank.Tool{Schema: data}, err
}

func WholeHandleInMetadata(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"quill.definition": *h}}
}

func CopyOfHandle(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Mutates and h.Approval`
	c := *h
	return schemas(&c)
}

var confirms = map[agentproto.Approval]bool{agentproto.ApprovalAlways: true}

func ByLookup(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := schemas(h)
	t.Writes, t.Confirm = h.Mutates, confirms[h.Approval]
	return t
}

func Each(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) (out []*quill.Tool) { // want `Mutates.*Approval`
	for _, h := range hs {
		out = append(out, schemas(h))
	}
	return out
}

func AgentDeclaresNone(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	return &quill.Agent{Name: h.Name}
}

type Policy struct {
	RiskLevel       int
	SideEffects     []string
	RequiresConfirm *bool
}

func (p *Policy) risky() bool { return p.RiskLevel > 1 || len(p.SideEffects) > 0 }

type ActionHandle struct {
	*Policy
	ID string
}

func PromotedPartly(h ActionHandle, r agentproto.HostResolvers) quill.Tool { // want `never reads h.RequiresConfirm;`
	return quill.Tool{Confirm: h.risky()}
}

func PromotedWholly(h ActionHandle, r agentproto.HostResolvers) quill.Tool {
	return quill.Tool{Confirm: h.risky() || h.RequiresConfirm != nil && *h.RequiresConfirm}
}

type GatedHandle interface {
	agentproto.DefinitionHandle
	Mutates() bool
}

func EmbeddedInterface[H GatedHandle](h H, r agentproto.HostResolvers) quill.Tool { // want `never reads h.InputSchema`
	return quill.Tool{Writes: h.Mutates()}
}

func MethodValue(h GatedHandle, r agentproto.HostResolvers) quill.Tool {
	schema := h.InputSchema
	return quill.Tool{Input: schema(), Writes: h.Mutates()}
}

type Lazy struct{ h GatedHandle }

func (l Lazy) Schema() *agentproto.Schema { return l.h.InputSchema() }
func (l Lazy) ReadOnly() bool             { return !l.h.Mutates() }

func ReadByMethods(h GatedHandle, r agentproto.HostResolvers) Lazy { return Lazy{h} }

type Partial struct{ h GatedHandle }

func (p *Partial) Schema() *agentproto.Schema { return p.h.InputSchema() }

func HeldButNotRead(h GatedHandle, r agentproto.HostResolvers) *Partial { // want `never reads h.Mutates`
	return &Partial{h}
}

//adaptlint:ignore constraints the host gates every call itself
func Waived(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { return schemas(h) }

// unproven: LeftToCaller
func LeftToCaller(h *agentproto.ToolHandle, r agentproto.HostResolvers, gate func(*agentproto.ToolHandle) bool) *quill.Tool {
	t := schemas(h)
	t.Confirm = gate(h)
	return t
}
