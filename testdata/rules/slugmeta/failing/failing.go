// Package failing returns unfinished artifacts beside errors.
package failing

import (
	"context"
	"errors"
	"io/fs"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func stamp(t *quill.Tool, slug string) *quill.Tool {
	t.Metadata = map[string]any{"quill.agentprotoSlug": slug}
	return t
}

func Recognised(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := unstamped(h)
	if _, err := r.ResolveRef(h.Slug); errors.Is(err, fs.ErrNotExist) {
		return t, err
	}
	return stamp(t, h.Slug), nil
}

func Unrecognised(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := unstamped(h)
	if _, err := r.ResolveRef(h.Slug); !errors.Is(err, fs.ErrNotExist) {
		return t, err // want `without h.Slug`
	}
	return stamp(t, h.Slug), nil
}

func Cancelled(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx context.Context) (*quill.Tool, error) {
	t := unstamped(h)
	select {
	case <-ctx.Done():
		return t, ctx.Err()
	default:
	}
	return stamp(t, h.Slug), nil
}

func NotCancelled(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx context.Context) (*quill.Tool, error) {
	return unstamped(h), ctx.Err() // want `without h.Slug`
}

func unstamped(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Name: h.Name} }

func StampedOnSuccess(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	defer func() {
		if err == nil {
			stamp(t, h.Slug)
		}
	}()
	t = new(quill.Tool)
	t.Endpoint, err = r.ResolveRef(h.Slug)
	return t, err
}

func StampedOnFailure(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, err error) {
	defer func() {
		if err != nil {
			stamp(t, h.Slug)
		}
	}()
	t = new(quill.Tool)
	t.Endpoint, err = r.ResolveRef(h.Slug)
	return t, err // want `h.Slug`
}

func CancelledFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx context.Context) (*quill.Tool, error) {
	if ctx.Err() != nil {
		return unstamped(h), context.Cause(ctx)
	}
	return stamp(unstamped(h), h.Slug), nil
}

func CancelledLast(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx context.Context, ready chan bool) (*quill.Tool, error) {
	select {
	case <-ready:
		return stamp(unstamped(h), h.Slug), nil
	case <-ctx.Done():
		return unstamped(h), ctx.Err()
	}
}

func EarlyButNotCancelled(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx context.Context) (*quill.Tool, error) {
	if h.Mutates {
		return unstamped(h), ctx.Err() // want `without h.Slug`
	}
	return stamp(unstamped(h), h.Slug), nil
}

func AnotherContext(h *agentproto.ToolHandle, r agentproto.HostResolvers, ctx, other context.Context) (*quill.Tool, error) {
	select {
	case <-other.Done():
		return unstamped(h), ctx.Err() // want `without h.Slug`
	default:
		return stamp(unstamped(h), h.Slug), nil
	}
}
