// Package emptyguard covers one way to write an adapter or a bridge.
package emptyguard

import (
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

var errNoSchema = errors.New("no input schema")

func JoinedErrors(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t := &quill.Tool{Name: h.Name}
	var errs []error
	if h.InputSchema == nil {
		errs = append(errs, errNoSchema)
	}
	if len(errs) > 0 {
		return t, errors.Join(errs...)
	}
	t.Metadata = map[string]any{key: h.Slug}
	return t, nil
}

func UnlessSlugIsEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Name, Metadata: map[string]any{}}
	if h.Slug != "" {
		t.Metadata[key] = h.Slug
	}
	return t
}
