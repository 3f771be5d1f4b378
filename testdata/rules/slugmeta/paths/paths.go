// Package paths stores the slug on all or only some of the ways to a return.
package paths

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

const key = "quill.agentprotoSlug"

var errNoSchema = errors.New("no input schema")

func draft(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Name: h.Name} }

func Refusals(h *agentproto.ToolHandle, r agentproto.HostResolvers) (quill.Tool, error) {
	switch {
	case h == nil:
		return quill.Tool{}, nil
	case h.InputSchema == nil:
		return quill.Tool{Name: h.Name}, errNoSchema
	case r.RunTool == nil:
		return quill.Tool{Name: h.Name}, fmt.Errorf("%s: no runner", h.Slug)
	}
	return quill.Tool{Metadata: map[string]any{key: h.Slug}}, nil
}

func NakedReturns(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	t = &quill.Tool{Name: h.Name}
	if t.Endpoint, err = r.ResolveRef(h.Slug); err != nil {
		return
	}
	t.Metadata = map[string]any{key: h.Slug}
	return
}

func SwallowedError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := draft(h)
	endpoint, err := r.ResolveRef(h.Slug)
	if err != nil {
		r.Warn("endpoint", err.Error())
		return t, nil // want `h.Slug`
	}
	t.Endpoint, t.Metadata = endpoint, map[string]any{key: h.Slug}
	return t, nil
}

type invalidError struct{ slug string }

func (e *invalidError) Error() string { return e.slug + " is invalid" }

func OwnErrorType(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := &quill.Tool{Name: h.Name}
	if h.Description == "" {
		return t, &invalidError{h.Slug}
	}
	t.Metadata = map[string]any{key: h.Slug}
	return t, nil
}

func finish(t *quill.Tool, h *agentproto.ToolHandle) error {
	if h.InputSchema == nil {
		return errNoSchema
	}
	t.Metadata = map[string]any{key: h.Slug}
	return nil
}

func ErrorOfHelperReturned(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := new(quill.Tool)
	err := finish(t, h)
	return t, err
}

func ErrorOfHelperChecked(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := new(quill.Tool)
	if err := finish(t, h); err != nil {
		return nil, err
	}
	return t, nil
}

func ErrorOfHelperIgnored(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := draft(h)
	_ = finish(t, h)
	return t // want `h.Slug`
}

func DeferredOnSuccess(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	defer func() {
		if err == nil {
			t.Metadata = map[string]any{key: h.Slug}
		}
	}()
	if h.InputSchema == nil {
		return nil, errNoSchema
	}
	return &quill.Tool{Input: h.InputSchema}, nil
}

func SingleExit(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := &quill.Tool{Name: h.Name}
	var err error
	if h.InputSchema == nil {
		err = errNoSchema
	} else {
		t.Metadata = map[string]any{key: h.Slug}
	}
	return t, err
}

func InsideLoop(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{}}
	for name, value := range h.Labels {
		t.Metadata[name] = value
		t.Metadata[key] = h.Slug
	}
	return t // want `some paths`
}

func OneCaseForgets(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var t *quill.Tool
	switch h.Approval {
	case agentproto.ApprovalAuto:
		t = &quill.Tool{Metadata: map[string]any{key: h.Slug}}
	case agentproto.ApprovalAlways:
		t = &quill.Tool{Confirm: true, Metadata: map[string]any{key: h.Slug}}
	default:
		t = &quill.Tool{Confirm: h.Mutates}
		t.Metadata = maps.Clone(h.Metadata)
	}
	return t // want `h.Slug`
}

func OnlyAtCallTime(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	t.Metadata = map[string]any{}
	t.Run = func(ctx context.Context, in map[string]any) (any, error) {
		t.Metadata[key] = h.Slug
		return r.RunTool(ctx, h.Slug, in)
	}
	return t // want `without h.Slug`
}

func Shadowed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := maps.Clone(h.Metadata)
	if h.Revision >= 0 {
		meta := map[string]any{key: h.Slug}
		slog.Debug("built", "meta", meta)
	}
	return &quill.Tool{Metadata: meta} // want `without h.Slug`
}

func UnknownKeysAfter(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{key: h.Slug}
	maps.Copy(meta, h.Metadata)
	for name, value := range h.Labels {
		meta[name] = value
	}
	return &quill.Tool{Metadata: meta}
}

func Cleared(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{key: h.Slug}
	t := &quill.Tool{Metadata: meta}
	clear(meta)
	return t // want `without h.Slug`
}

func DeletedAndRestored(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{key: "pending"}
	delete(meta, key)
	meta[key] = h.Slug
	return &quill.Tool{Metadata: meta}
}

func CopiedOver(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{"quill": map[string]any{"agentprotoSlug": h.Slug}}
	maps.Copy(meta, map[string]any{"quill": map[string]any{"revision": h.Revision}})
	return &quill.Tool{Metadata: meta} // want `without h.Slug`
}

func OptionOverwrites(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	t := relay.NewTool(h.Name, relay.WithMetadata(key, h.Slug))
	t.SetMetadata(key, h.Name) // want `other than h.Slug`
	return t
}

func CommaOK(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, bool) {
	if h.InputSchema == nil {
		return nil, false
	}
	return &quill.Tool{Metadata: map[string]any{key: h.Slug}}, true
}

func EmptyPointer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if h == nil {
		return &quill.Tool{}
	}
	return &quill.Tool{Metadata: map[string]any{key: h.Slug}}
}

func Waived(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	//adaptlint:ignore slugmeta the host strips all metadata
	return &quill.Tool{Name: h.Name}
}
