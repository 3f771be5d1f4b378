// Package failures follows the error or the flag that a default returns to its callers.
package failures

import (
	"errors"
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var errKind = errors.New("unsupported kind")

func strict(k agentproto.Kind) (string, error) {
	switch k {
	case agentproto.KindString:
		return "text", nil
	}
	return "", errKind
}

func Propagates(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	kind, err := strict(h.InputSchema.Type)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.Slug, err)
	}
	return &quill.Tool{Input: kind}, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func Panics(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: must(strict(h.InputSchema.Type))}
}

func Joins(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	fields := map[string]string{}
	var errs []error
	for name, s := range h.InputSchema.Properties {
		kind, err := strict(s.Type)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		fields[name] = kind
	}
	return &quill.Tool{Input: fields}, errors.Join(errs...)
}

func ErrorBecomesDegradation(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	kind, err := strict(h.InputSchema.Type)
	if errors.Is(err, errKind) {
		r.Degraded(agentproto.Degradation{Field: "type", Reason: err.Error(), Handle: h.Slug})
	} else if err != nil {
		return nil, err
	}
	return &quill.Tool{Input: kind}, nil
}

func format(name string) (string, error) {
	switch name { // want `loses`
	case "uri":
		return "link", nil
	default:
		return "", fmt.Errorf("format %q", name)
	}
}

func Blanks(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	kind, _ := format(h.InputSchema.Format)
	return &quill.Tool{Input: kind}
}

func field(s *agentproto.Schema) (*quill.Param, error) {
	switch s.Type { // want `loses`
	case agentproto.KindBoolean:
		return &quill.Param{Kind: "flag"}, nil
	default:
		return nil, errKind
	}
}

func SkipsOnError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	fields := map[string]*quill.Param{}
	for name, s := range h.InputSchema.Properties {
		p, err := field(s)
		if err != nil {
			continue
		}
		fields[name] = p
	}
	return &quill.Tool{Input: fields}, nil
}

func lookup(format string) (string, bool) {
	switch format {
	case "date":
		return "day", true
	}
	return "", false
}

func FlagRecorded(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, lost []agentproto.Degradation) {
	kind, ok := lookup(h.InputSchema.Format)
	if !ok {
		lost = append(lost, agentproto.Degradation{"format", "unknown", h.Slug})
	}
	return &quill.Tool{Input: kind}, lost
}

func pattern(format string) (string, bool) {
	switch format { // want `loses`
	case "digits":
		return `\d+`, true
	}
	return "", false
}

func FlagOnlyTested(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if re, ok := pattern(h.InputSchema.Format); ok {
		p.Pattern = re
	}
	return &quill.Tool{Input: p}
}

func orNil(s *agentproto.Schema) *quill.Param {
	switch s.Type {
	case agentproto.KindNumber:
		return &quill.Param{Kind: "float"}
	default:
		return nil
	}
}

func NilFails(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	p := orNil(h.InputSchema)
	if p == nil {
		return nil, errKind
	}
	return &quill.Tool{Input: p}, nil
}

func NamedError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	t = new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		err = errors.ErrUnsupported
	}
	return
}

func ErrorOverwritten(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	t = new(quill.Tool)
	switch h.Approval { // want `loses`
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		err = errors.ErrUnsupported
	}
	t.Endpoint, err = r.ResolveRef(h.Slug)
	return
}

func Delegates(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var kind string
	var err error
	switch h.InputSchema.Type {
	case agentproto.KindArray:
		kind = "list"
	default:
		kind, err = strict(h.InputSchema.Type)
	}
	return &quill.Tool{Input: kind}, err
}

// unproven: DelegatesToCaller
func DelegatesToCaller(h *agentproto.ToolHandle, r agentproto.HostResolvers, other func(*agentproto.Schema) *quill.Param) *quill.Tool {
	switch h.InputSchema.Type {
	case agentproto.KindString:
		return &quill.Tool{Input: &quill.Param{Kind: "text"}}
	default:
		return &quill.Tool{Input: other(h.InputSchema)}
	}
}
