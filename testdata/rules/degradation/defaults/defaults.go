// Package defaults varies what the default of a translation switch does.
package defaults

import (
	"fmt"
	"log"
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func lost(h *agentproto.ToolHandle, field string) agentproto.Degradation {
	return agentproto.Degradation{Field: field, Reason: "not supported", Handle: h.Slug}
}

func Fallback(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type { // want `loses h.InputSchema.Type`
	case agentproto.KindNumber:
		p.Kind = "float"
	default:
		p.Kind = "text"
	}
	return &quill.Tool{Input: p}
}

func NilCheckedSink(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type {
	case agentproto.KindNumber:
		p.Kind = "float"
	default:
		if r.Degraded != nil {
			r.Degraded(lost(h, "type"))
		}
	}
	return &quill.Tool{Input: p}
}

type Options struct {
	Verbose, Strict bool
	OnLoss          func(agentproto.Degradation)
	Logger          *slog.Logger
}

func OnlyWhenVerbose(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Format { // want `loses h.InputSchema.Format`
	case "uri":
		p.Kind = "link"
	default:
		if o.Verbose && r.Degraded != nil {
			r.Degraded(lost(h, "format"))
		}
	}
	return &quill.Tool{Input: p}
}

func StrictFailsElseRecords(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) (*quill.Tool, error) {
	p := new(quill.Param)
	switch format := h.InputSchema.Format; format {
	case "uri":
		p.Kind = "link"
	default:
		if o.Strict {
			return nil, fmt.Errorf("format %q", format)
		}
		r.Degraded(lost(h, "format"))
	}
	return &quill.Tool{Input: p}, nil
}

func StrictFailsElseSilent(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) (*quill.Tool, error) {
	p := new(quill.Param)
	switch format := h.InputSchema.Format; format { // want `loses`
	case "uri":
		p.Kind = "link"
	default:
		if o.Strict {
			return nil, fmt.Errorf("format %q", format)
		}
	}
	return &quill.Tool{Input: p}, nil
}

func (o Options) report(d agentproto.Degradation) {
	if o.OnLoss == nil {
		return
	}
	o.OnLoss(d)
}

func CallbackInOptions(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		o.report(lost(h, "approval"))
	}
	return t
}

func LoggedAsAttribute(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		o.Logger.Warn("degraded", slog.Any("loss", lost(h, "approval")))
	}
	return t
}

func PlainWarning(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval { // want `ApprovalAuto or .*ApprovalOnMutate`
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		slog.Warn("unsupported", "approval", h.Approval)
	}
	return t
}

func UnlessUnset(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Format {
	case "email":
		p.Kind = "address"
	default:
		if h.InputSchema.Format != "" {
			r.Degraded(lost(h, "format"))
		}
	}
	return &quill.Tool{Input: p}
}

func FallsIntoDefault(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type {
	case agentproto.KindString:
		p.Kind = "text"
	case agentproto.KindArray:
		p.Kind = "list"
		fallthrough
	default:
		r.Degraded(lost(h, "type"))
	}
	return &quill.Tool{Input: p}
}

func DefaultFallsIntoCase(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type { // want `loses`
	default:
		fallthrough
	case agentproto.KindString:
		p.Kind = "text"
	case agentproto.KindArray:
		p.Kind = "list"
	}
	return &quill.Tool{Input: p}
}

func PassesOn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch kind := h.InputSchema.Type; kind {
	case agentproto.KindNumber:
		p.Kind = "float"
	default:
		p.Kind = string(kind)
	}
	return &quill.Tool{Input: p}
}

func PassesWholeSchemaOn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	switch h.InputSchema.Type {
	case agentproto.KindString:
		return &quill.Tool{Input: &quill.Param{Kind: "text"}}
	}
	return &quill.Tool{Input: h.InputSchema}
}

func PassesSomethingElseOn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Format { // want `loses h.InputSchema.Format`
	case "date":
		p.Kind = "day"
	default:
		p.Kind = string(h.InputSchema.Type)
	}
	return &quill.Tool{Input: p}
}

func FlagThenRecord(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p, known := new(quill.Param), true
	switch h.InputSchema.Format {
	case "date":
		p.Kind = "day"
	default:
		known = false
	}
	if !known {
		r.Degraded(lost(h, "format"))
	}
	return &quill.Tool{Input: p}
}

func EmptyThenRecord(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var kind string
	switch h.InputSchema.Format {
	case "date":
		kind = "day"
	case "uri":
		kind = "link"
	}
	if kind == "" {
		r.Degraded(lost(h, "format"))
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

func UnrelatedRecordAfter(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var kind string
	switch h.InputSchema.Format { // want `loses`
	case "date":
		kind = "day"
	case "uri":
		kind = "link"
	}
	if h.Mutates {
		r.Degraded(lost(h, "mutates"))
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

func RecordsInOneCaseOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Format { // want `loses`
	case "date":
		p.Kind = "day"
	case "binary":
		r.Degraded(lost(h, "format"))
	}
	return &quill.Tool{Input: p}
}

func NamesFirstRecordsLater(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	fields := map[string]*quill.Param{}
	var skipped []string
	for name, s := range h.InputSchema.Properties {
		switch s.Type {
		case agentproto.KindString:
			fields[name] = &quill.Param{Kind: "text"}
		default:
			skipped = append(skipped, name)
		}
	}
	var all []agentproto.Degradation
	for _, name := range skipped {
		all = append(all, lost(h, name))
	}
	return &quill.Tool{Input: fields}, all
}

func Exits(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type {
	case agentproto.KindString:
		p.Kind = "text"
	default:
		log.Panicf("type %s", h.InputSchema.Type)
	}
	return &quill.Tool{Input: p}
}

func ReturnsNothing(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	switch h.InputSchema.Type { // want `loses`
	case agentproto.KindObject:
		return &quill.Tool{Input: &quill.Param{Kind: "record"}}, nil
	default:
		return nil, nil
	}
}

func Waived(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	//adaptlint:ignore degradation the host asks before every other call
	switch h.Approval {
	case agentproto.ApprovalAuto:
		t.Tags = []string{"unattended"}
	}
	return t
}
