// Package literals checks that a Degradation says what was lost, why and from where.
package literals

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func NoField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	r.Degraded(agentproto.Degradation{Reason: "no output schemas", Handle: h.Slug}) // want `without Field`
	return &quill.Tool{Name: h.Name}
}

func OnlyField(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, *agentproto.Degradation) {
	return &quill.Tool{Name: h.Name}, &agentproto.Degradation{Field: "mutates"} // want `without Reason and Handle`
}

func EmptyReason(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	return &quill.Tool{Name: h.Name}, []agentproto.Degradation{{Field: "mutates", Reason: "", Handle: h.Slug}} // want `without Reason`
}

func FieldByField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var d agentproto.Degradation
	d.Handle, d.Field = h.Slug, "approval"
	d.Reason = "no such gate"
	r.Degraded(d)
	return &quill.Tool{Name: h.Name}
}

func FromTemplate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	base := agentproto.Degradation{Reason: "not supported", Handle: h.Slug}
	for _, field := range []string{"mutates", "approval"} {
		d := base
		d.Field = field
		r.Degraded(d)
	}
	return &quill.Tool{Name: h.Name}
}

func anonymous(h *agentproto.ToolHandle) (all []agentproto.Degradation) {
	if h.Mutates {
		all = append(all, agentproto.Degradation{Field: "mutates", Reason: "no such flag"})
	}
	return all
}

func StampedByIndex(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	all := anonymous(h)
	for i := range all {
		all[i].Handle = h.Slug
	}
	return &quill.Tool{Name: h.Name}, all
}

func StampedOnTheWayOut(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, d := range anonymous(h) {
		d.Handle = h.Slug
		r.Degraded(d)
	}
	return &quill.Tool{Name: h.Name}
}

func StampedOnRangeCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	all := []agentproto.Degradation{{Field: "approval", Reason: "no such gate"}} // want `without Handle`
	for _, d := range all {
		d.Handle = h.Slug
	}
	return &quill.Tool{Name: h.Name}, all
}

func maybe(h *agentproto.ToolHandle) (agentproto.Degradation, bool) {
	if h.OutputSchema == nil {
		return agentproto.Degradation{}, false
	}
	return agentproto.Degradation{Field: "outputSchema", Reason: "not supported", Handle: h.Slug}, true
}

func ZeroMeansNone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if d, ok := maybe(h); ok {
		r.Degraded(d)
	}
	return &quill.Tool{Name: h.Name}
}

var noStreaming = agentproto.Degradation{Field: "outputSchema", Reason: "results are plain text"}

func FromPackageVariable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	d := noStreaming
	d.Handle = h.Slug
	r.Degraded(d)
	return &quill.Tool{Name: h.Name}
}

//adaptlint:degradation
type Loss struct{ Path, Why string }

func (l *Loss) Error() string { return l.Path + ": " + l.Why }

func MarkedType(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []Loss) {
	switch h.InputSchema.Type {
	case agentproto.KindObject:
		return &quill.Tool{Input: "record"}, nil
	default:
		return &quill.Tool{}, []Loss{{Path: "type", Why: "only objects"}}
	}
}

type Note struct{ Field, Reason, Handle string }

func LookAlike(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []Note) {
	switch h.InputSchema.Type { // want `loses`
	case agentproto.KindObject:
		return &quill.Tool{Input: "record"}, nil
	default:
		return &quill.Tool{}, []Note{{"type", "only objects", h.Slug}}
	}
}
