// Package overrides lets a host's value reach the artifact in place of the handle's.
package overrides

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

type Options struct {
	Name, Description string
	OutputSchema      *agentproto.Schema
	Endpoint          string
	Timeout           time.Duration
	NamePrefix        string
}

func HostFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Description: cmp.Or(o.Description, h.Description)} // want `replace the handle's Description`
}

func HostOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *Options) *quill.Tool {
	return &quill.Tool{Name: o.Name} // want `replace the handle's Name`
}

func HandleAsFallback(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	out := o.OutputSchema // want `replace the handle's OutputSchema`
	if out == nil {
		out = h.OutputSchema
	}
	return &quill.Tool{Output: out}
}

func DefaultsFilledIn(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Name == "" { // want `replace the handle's Name`
		o.Name = h.Name
	}
	return &quill.Tool{Name: o.Name}
}

func firstSet(values ...string) string {
	for _, v := range values {
		if v != "" {
			return v
		}
	}
	return ""
}

func Variadic(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: firstSet(o.Name, h.Name, h.Slug)} // want `replace the handle's Name`
}

func VariadicHandleFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: firstSet(h.Name, o.Name, h.Slug)} // want `Name.*without a warning`
}

func LongerWins(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	text := h.Description
	if host := o.Description; len(host) > len(text) { // want `replace the handle's Description`
		text = host
	}
	return &quill.Tool{Description: text}
}

func WrongFieldTested(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	if h.Name == "" {
		t.Description = o.Description // want `replace the handle's Description`
	}
	return t
}

func LaterOptionWins(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *relay.Tool {
	opts := []relay.Option{relay.WithDescription(h.Description)}
	if text := o.Description; text != "" { // want `replace the handle's Description`
		opts = append(opts, relay.WithDescription(text))
	}
	return relay.NewTool(h.Slug, opts...)
}

func Trimmed(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: cmp.Or(strings.TrimSpace(o.Name), h.Name)} // want `replace the handle's Name`
}

func Marshalled(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) (*relay.Tool, error) {
	out, err := json.Marshal(cmp.Or(o.OutputSchema, h.OutputSchema)) // want `replace the handle's OutputSchema`
	return relay.NewTool(h.Slug, relay.WithSchemas(nil, out)), err
}

type Patch struct{ Description *string }

func Pointer(h *agentproto.ToolHandle, r agentproto.HostResolvers, p Patch) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	if text := p.Description; text != nil { // want `replace the handle's Description`
		t.Description = *text
	}
	return t
}

func PerSlug(hs []*agentproto.ToolHandle, r agentproto.HostResolvers, patches map[string]Options) (out []*quill.Tool) {
	for _, h := range hs {
		out = append(out, &quill.Tool{Name: cmp.Or(patches[h.Slug].Name, h.Name)}) // want `replace the handle's Name`
	}
	return out
}

func PlainParameter(h *agentproto.ToolHandle, r agentproto.HostResolvers, description string) *quill.Tool {
	return &quill.Tool{Description: cmp.Or(description, h.Description)} // want `replace the handle's Description`
}

func StringMap(h *agentproto.ToolHandle, r agentproto.HostResolvers, overrides map[string]string) *quill.Tool {
	return &quill.Tool{Name: cmp.Or(overrides["name"], h.Name)} // want `replace the handle's Name`
}

type Option func(*Options)

func FunctionalOptions(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...Option) *quill.Tool {
	var o Options
	for _, opt := range opts {
		opt(&o)
	}
	return &quill.Tool{Name: cmp.Or(o.Name, h.Name)} // want `replace the handle's Name`
}

type CatalogResolvers struct {
	DescriptionFor func(slug string) (string, bool)
	DisplayName    string
}

func FromResolverField(h *agentproto.AgentHandle, r *CatalogResolvers) *quill.Agent {
	return &quill.Agent{Name: cmp.Or(r.DisplayName, h.Name)} // want `replace the handle's Name`
}

func Undeclared(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: h.Name, Endpoint: o.Endpoint, Timeout: cmp.Or(o.Timeout, time.Second)}
}

func HandleHasNoOutput(h *agentproto.RawToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema, Output: o.OutputSchema}
}

func Prefixed(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: o.NamePrefix + h.Name}
}

type Server struct{ Name, Description string }

func NameOfSomethingElse(h *agentproto.ToolHandle, r agentproto.HostResolvers, server Server) *quill.Tool {
	return &quill.Tool{Name: h.Name, Labels: map[string]string{"server": server.Name}}
}

func Waived(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	//adaptlint:ignore precedence operators translate descriptions
	return &quill.Tool{Description: cmp.Or(o.Description, h.Description)}
}

type Layer struct {
	Inner, Outer *Layer
	Text         string
}

// DeepDown keeps the description six levels down, in an artifact that refers to itself.
func DeepDown(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *Layer {
	last := &Layer{Text: cmp.Or(o.Description, h.Description)} // want `replace the handle's Description`
	first := &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: last}}}}}}
	last.Outer = first
	return first
}
