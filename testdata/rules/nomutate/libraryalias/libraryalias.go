// Package libraryalias passes the schema through library values.
package libraryalias

import (
	"context"
	"errors"
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type BlobHandle struct {
	Slug   string
	Schema *agentproto.Schema
}

type key struct{}

// InContext passes the schema through a context.
func InContext(ctx context.Context, h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	ctx = context.WithValue(ctx, key{}, h.Schema)
	ctx.Value(key{}).(*agentproto.Schema).Title = "a" // want `writes h.Schema`
	return &quill.Tool{Name: h.Slug}
}

type schemaError struct{ at *agentproto.Schema }

func (*schemaError) Error() string { return "bad schema" }

// InError passes it through a wrapped error.
func InError(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	err := fmt.Errorf("checking: %w", &schemaError{h.Schema})
	var bad *schemaError
	if errors.As(err, &bad) {
		bad.at.Format = "" // want `writes h.Schema`
	}
	return &quill.Tool{Name: h.Slug}
}
