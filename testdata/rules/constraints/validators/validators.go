// Package validators keeps the schema from the host, and checks calls against it.
package validators

import (
	"context"
	"encoding/json"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/constraints/validators/host"
	"example.com/rules/plank"
)

type SchemaHandle struct {
	Slug        string
	InputSchema *agentproto.Schema
}

func validating(h *SchemaHandle, r host.Resolvers) func(context.Context, map[string]any) (any, error) {
	return func(_ context.Context, in map[string]any) (any, error) { return nil, r.Validate(h.InputSchema, in) }
}

// OnlyValidates leaves the model to guess the arguments.
func OnlyValidates(h *SchemaHandle, r host.Resolvers) *plank.Tool { // want `uses h.InputSchema where the model does not see it`
	return &plank.Tool{Name: h.Slug, Call: validating(h, r)}
}

func SaysSo(h *SchemaHandle, r host.Resolvers) *plank.Tool {
	r.Lose(h.Slug, "inputSchema")
	return &plank.Tool{Name: h.Slug, Call: validating(h, r)}
}

func AlsoPublishes(h *SchemaHandle, r host.Resolvers) (*plank.Tool, error) {
	schema, err := json.Marshal(h.InputSchema)
	return &plank.Tool{Name: h.Slug, Schema: schema, Call: validating(h, r)}, err
}

// InParallel returns the error once the goroutine has ended.
func InParallel(h *SchemaHandle, r host.Resolvers) (*plank.Tool, error) {
	var wg sync.WaitGroup
	t, errs := &plank.Tool{Name: h.Slug}, make([]error, 1)
	wg.Go(func() {
		schema, err := json.Marshal(h.InputSchema)
		if err != nil {
			errs[0] = err
			return
		}
		t.Schema = schema
	})
	wg.Wait()
	return t, errs[0]
}
