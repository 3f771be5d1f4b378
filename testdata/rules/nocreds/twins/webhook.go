// Package twins holds whole adapters with one accidental fault, each beside its mended twin.
package twins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// A target is where a webhook tool posts its calls.
type target struct {
	base    *url.URL
	retries int
}

type targetStep func(*target) error

func parseBase(raw string) targetStep {
	return func(t *target) (err error) {
		t.base, err = url.Parse(raw)
		return err
	}
}

func parseRetries(raw string) targetStep {
	return func(t *target) (err error) {
		t.retries, err = strconv.Atoi(cmp.Or(raw, "0"))
		return err
	}
}

func newTarget(steps ...targetStep) (t target, err error) {
	for _, step := range steps {
		err = errors.Join(err, step(&t))
	}
	return t, err
}

func (t target) tool(slug string, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{
		Name:     slug,
		Endpoint: t.base.JoinPath("hooks", slug).String(),
		Run: func(ctx context.Context, in map[string]any) (out any, err error) {
			for range t.retries + 1 {
				if out, err = r.RunTool(ctx, slug, in); err == nil {
					break
				}
			}
			return out, err
		},
	}
}

// ToWebhookTool means to fill ${region} in from the labels, and asks the environment.
func ToWebhookTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	t, err := newTarget(
		parseBase(os.ExpandEnv(h.Labels["url"])), // want `reads the environment`
		parseRetries(h.Labels["retries"]),
	)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.Slug, err)
	}
	return t.tool(h.Slug, r), nil
}

// ToLabelledWebhookTool asks the labels.
func ToLabelledWebhookTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	label := func(name string) string { return h.Labels[name] }
	t, err := newTarget(parseBase(os.Expand(label("url"), label)), parseRetries(label("retries")))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.Slug, err)
	}
	return t.tool(h.Slug, r), nil
}
