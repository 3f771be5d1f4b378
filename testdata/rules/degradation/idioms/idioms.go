// Package idioms translates schemas with everyday constructs.
package idioms

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type report struct {
	slug string
	all  []agentproto.Degradation
}

func (r *report) add(field, reason string) {
	r.all = append(r.all, agentproto.Degradation{Field: field, Reason: reason, Handle: r.slug})
}

func (r *report) once(field, reason string) {
	if !slices.ContainsFunc(r.all, func(d agentproto.Degradation) bool { return d.Field == field }) {
		r.add(field, reason)
	}
}

func ContinueThenRecord(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	rep, kinds := report{slug: h.Slug}, map[string]string{}
	for name, s := range h.InputSchema.Properties {
		switch s.Type {
		case agentproto.KindString:
			kinds[name] = "text"
			continue
		case agentproto.KindNumber:
			kinds[name] = "float"
			continue
		}
		rep.add(name, "left out")
	}
	return &quill.Tool{Input: kinds}, rep.all
}

func ListTakenTooEarly(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	rep := &report{slug: h.Slug}
	all := rep.all
	t := new(quill.Tool)
	if h.Mutates {
		rep.all = append(rep.all, agentproto.Degradation{Field: "mutates", Reason: "no such flag", Handle: h.Slug}) // want `throws`
	}
	return t, all
}

func note(all []agentproto.Degradation, slug string) {
	all = append(all, agentproto.Degradation{Field: "mutates", Reason: "no such flag", Handle: slug}) // want `throws`
}

func AppendedToParameter(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	all := []agentproto.Degradation{}
	note(all, h.Slug)
	return &quill.Tool{Name: h.Name}, all
}

func threaded(slug string, s *agentproto.Schema, all []agentproto.Degradation) (*quill.Param, []agentproto.Degradation) {
	p := new(quill.Param)
	switch s.Type {
	case agentproto.KindObject:
		p.Fields = map[string]*quill.Param{}
		for name, child := range s.Properties {
			p.Fields[name], all = threaded(slug, child, all)
		}
	default:
		all = append(all, agentproto.Degradation{Field: "type", Reason: "untyped", Handle: slug})
	}
	return p, all
}

func Threaded(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, all := threaded(h.Slug, h.InputSchema, nil)
	out, all := threaded(h.Slug, h.OutputSchema, all)
	return &quill.Tool{Input: in, Output: out}, all
}

func shallow(slug string, s *agentproto.Schema) (*quill.Param, []agentproto.Degradation) {
	switch s.Type {
	case agentproto.KindArray:
		elem, _ := shallow(slug, s.Items) // want `throws`
		return &quill.Param{Kind: "list", Elem: elem}, nil
	default:
		return &quill.Param{}, []agentproto.Degradation{{Field: "type", Reason: "untyped", Handle: slug}}
	}
}

func NestedListBlanked(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, all := shallow(h.Slug, h.InputSchema)
	return &quill.Tool{Input: in}, all
}

func lenient(s *agentproto.Schema) (*quill.Param, error) {
	switch s.Type { // want `loses`
	case agentproto.KindArray:
		elem, _ := lenient(s.Items)
		return &quill.Param{Kind: "list", Elem: elem}, nil
	case agentproto.KindString:
		return &quill.Param{Kind: "text"}, nil
	}
	return nil, errors.ErrUnsupported
}

func NestedErrorBlanked(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	in, err := lenient(h.InputSchema)
	return &quill.Tool{Input: in}, err
}

func optional(slug, format string) (string, *agentproto.Degradation) {
	switch format {
	case "", "uri":
		return format, nil
	}
	return "", &agentproto.Degradation{Field: "format", Reason: format + " is unknown", Handle: slug}
}

func PointerResult(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	format, d := optional(h.Slug, h.InputSchema.Format)
	if d != nil && r.Degraded != nil {
		r.Degraded(*d)
	}
	return &quill.Tool{Input: &quill.Param{Format: format}}
}

func ReasonThenRecord(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t, reason := new(quill.Tool), ""
	switch h.Approval {
	case agentproto.ApprovalAuto:
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		reason = fmt.Sprintf("class %q", h.Approval)
	}
	if reason != "" {
		r.Degraded(agentproto.Degradation{Field: "approval", Reason: reason, Handle: h.Slug})
	}
	return t
}

func NarrowedByOuterSwitch(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	p := new(quill.Param)
	switch kind := h.InputSchema.Type; kind {
	case agentproto.KindString, agentproto.KindNumber:
		switch kind {
		case agentproto.KindString:
			p.Kind = "text"
		case agentproto.KindNumber:
			p.Kind = "float"
		}
	default:
		return nil, errors.ErrUnsupported
	}
	return &quill.Tool{Input: p}, nil
}

func ChainOfEveryConstant(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	if h.Approval == agentproto.ApprovalAlways {
		t.Confirm = true
	} else if h.Approval == agentproto.ApprovalOnMutate {
		t.Confirm = h.Mutates
	} else if h.Approval == agentproto.ApprovalAuto {
		t.Tags = []string{"unattended"}
	}
	return t
}

func ConvertedTag(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch string(h.Approval) { // want `loses h.Approval`
	case "always":
		t.Confirm = true
	}
	return t
}

func TaglessOnTwoMembers(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch { // want `loses h.Approval`
	case h.Approval == agentproto.ApprovalAlways:
		t.Confirm = true
	case h.Approval == agentproto.ApprovalOnMutate && h.Mutates:
		t.Confirm, t.Writes = true, true
	}
	return t
}

func OnLength(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch len(h.InputSchema.Enum) {
	case 0:
	case 1:
		p.Pattern = regexp.QuoteMeta(h.InputSchema.Enum[0])
	default:
		p.Choices = h.InputSchema.Enum
	}
	return &quill.Tool{Input: p}
}

func OnPropertyName(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	fields := map[string]*agentproto.Schema{}
	for name, s := range h.InputSchema.Properties {
		switch name {
		case "id":
			fields["key"] = s
		default:
			fields[name] = s
		}
	}
	return &quill.Tool{Input: fields}
}

func OnlyDecidesTheLog(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	level := slog.LevelDebug
	switch h.Approval {
	case agentproto.ApprovalAlways:
		level = slog.LevelInfo
	}
	slog.Log(context.Background(), level, "adapting")
	return &quill.Tool{Name: h.Name}
}

func OnlyReports(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	switch h.Approval {
	case agentproto.ApprovalOnMutate:
		r.Degraded(agentproto.Degradation{Field: "approval", Reason: "asks every time", Handle: h.Slug})
	}
	return &quill.Tool{Confirm: h.Approval != agentproto.ApprovalAuto}
}

func ChoosesHandler(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval { // want `ApprovalOnMutate`
	case agentproto.ApprovalAuto:
		t.Run = func(ctx context.Context, in map[string]any) (any, error) { return r.RunTool(ctx, h.Slug, in) }
	case agentproto.ApprovalAlways:
		t.Run = func(context.Context, map[string]any) (any, error) { return nil, errors.New("needs approval") }
	}
	return t
}

func ToolsOfAnAgent(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	a := new(quill.Agent)
	for _, tool := range h.Tools {
		switch tool.Approval { // want `loses h.Tools.*Approval`
		case agentproto.ApprovalAuto:
			a.Tools = append(a.Tools, &quill.Tool{Name: tool.Slug})
		}
	}
	return a
}

type Risk int

const (
	Low Risk = iota
	High
	Critical
)

func (r Risk) label() string {
	switch r { // want `Critical`
	case Low:
		return "low"
	case High:
		return "high"
	}
	return "unknown"
}

type Node interface{ node() }

type (
	Text struct{ Pattern string }
	List struct{ Of Node }
)

func (Text) node() {}
func (List) node() {}

type TreeHandle struct {
	Slug        string
	RiskLevel   Risk
	SideEffects []string
	InputSchema Node
}

func MethodOfTheTag(h TreeHandle, r agentproto.HostResolvers) quill.Tool {
	return quill.Tool{Tags: []string{h.RiskLevel.label()}}
}

func OnEachEffect(h TreeHandle, r agentproto.HostResolvers) (t quill.Tool) {
	for _, effect := range h.SideEffects {
		switch effect { // want `loses h.SideEffects`
		case "write", "delete":
			t.Writes = true
		}
	}
	return t
}

func tree(n Node) *quill.Param {
	switch n := n.(type) { // want `Go type`
	case Text:
		return &quill.Param{Pattern: n.Pattern}
	case *List:
		return &quill.Param{Elem: tree(n.Of)}
	}
	return nil
}

func SumType(h TreeHandle, r agentproto.HostResolvers) quill.Tool {
	return quill.Tool{Input: tree(h.InputSchema)}
}
