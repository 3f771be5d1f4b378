// Package idioms merges a host's values with the handle's in everyday ways.
package idioms

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
	"example.com/rules/quill"
)

type Identity struct{ Name, Description string }

type Config struct {
	Identity
	Overrides *Identity
	Schema    json.RawMessage
	Title     string
	Quiet     bool
}

func Embedded(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	return quill.Tool{Name: cmp.Or(c.Name, h.Name)} // want `replace the handle's Name`
}

func Nested(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	id := Identity{h.Name, h.Description}
	if c.Overrides != nil {
		id = *c.Overrides
	}
	return quill.Tool{Name: id.Name} // want `c.Overrides.Name replace`
}

func (id Identity) merge(over Identity) Identity {
	if over.Name != "" { // want `replace the handle's Name`
		id.Name = over.Name
	}
	return id
}

func Merged(h *agentproto.ToolHandle, r agentproto.HostResolvers, host Identity) quill.Tool {
	return quill.Tool{Name: Identity{Name: h.Name}.merge(host).Name}
}

func PatchedCopyOfHandle(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	def := *h
	def.Description = cmp.Or(c.Description, def.Description) // want `replace the handle's Description`
	return quill.Tool{Description: def.Description}
}

func RawSchema(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) (plank.Tool, error) {
	if schema := c.Schema; len(schema) > 0 { // want `replace the handle's InputSchema`
		return plank.Tool{Schema: schema}, nil
	}
	data, err := json.Marshal(h.InputSchema)
	return plank.Tool{Schema: data}, err
}

func DifferentlyNamed(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	return quill.Tool{Name: cmp.Or(c.Title, h.Name)} // want `replace the handle's Name`
}

func SlugAsName(h *agentproto.ProcessorHandle, r agentproto.HostResolvers, c Config) quill.Processor {
	return quill.Processor{Name: cmp.Or(c.Name, h.Slug)}
}

func Appended(h *agentproto.ToolHandle, r agentproto.HostResolvers, footer string) quill.Tool {
	return quill.Tool{Description: h.Description + "\n" + footer}
}

func Namespaced(h *agentproto.ToolHandle, r agentproto.HostResolvers, server Identity) quill.Tool {
	return quill.Tool{Name: fmt.Sprintf("%s__%s", server.Name, h.Name)}
}

func LoggedOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers, server Identity) quill.Tool {
	slog.Debug("adapting", "server", server.Name)
	return quill.Tool{Name: h.Name}
}

func UsedAtCallTime(h *agentproto.ToolHandle, r agentproto.HostResolvers, server Identity) quill.Tool {
	return quill.Tool{Name: h.Name, Run: func(ctx context.Context, in map[string]any) (any, error) {
		return r.RunTool(ctx, server.Name+"/"+h.Slug, in)
	}}
}

func QuietOption(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	if !c.Quiet && c.Name != h.Name {
		r.Warn("name", "ignored")
	}
	return quill.Tool{Name: cmp.Or(h.Name, c.Name)}
}

func fill(field string, own *string, host string, warn func(string, string)) {
	switch {
	case host == "" || host == *own:
	case *own == "":
		*own = host
	default:
		warn(field, "ignored")
	}
}

func ThroughPointer(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) (t quill.Tool) {
	t.Name, t.Description = h.Name, h.Description
	fill("name", &t.Name, c.Name, r.Warn)
	fill("description", &t.Description, c.Description, r.Warn)
	return t
}

func choose(own, host string) (value string, clash bool) {
	if own == "" {
		return host, false
	}
	return own, host != "" && host != own
}

func ClashReported(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	name, clash := choose(h.Name, c.Name)
	if clash {
		log.Println("the host's name is ignored")
	}
	return quill.Tool{Name: name}
}

func ClashBlanked(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	name, _ := choose(h.Name, c.Name) // want `without a warning`
	return quill.Tool{Name: name}
}

type field int

const fieldName field = 0

func (f field) String() string { return [...]string{"name", "description"}[f] }

func FieldAsStringer(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	if c.Name != h.Name {
		r.Warn(fieldName.String(), "ignored")
	}
	return quill.Tool{Name: cmp.Or(h.Name, c.Name)}
}

func GetterCalledTwice(h agentproto.DefinitionHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	if h.Description() == "" {
		return quill.Tool{Description: c.Description}
	}
	if c.Description != h.Description() {
		r.Warn("description", "ignored")
	}
	return quill.Tool{Description: h.Description()}
}

func PerHandle(hs []*agentproto.ToolHandle, r agentproto.HostResolvers, c Config) (out []quill.Tool) {
	for _, h := range hs {
		text := h.Description
		if text == "" {
			text = c.Description
		} else if c.Description != "" && c.Description != text {
			r.Warn("description", h.Slug)
		}
		out = append(out, quill.Tool{Description: text})
	}
	return out
}

func DegradationNeverSent(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	var lost []agentproto.Degradation
	host := c.Name // want `without a warning`
	if host != h.Name {
		lost = append(lost, agentproto.Degradation{Field: "name", Reason: "ignored", Handle: h.Slug})
	}
	return quill.Tool{Name: cmp.Or(h.Name, host)}
}

func AnotherFieldNamed(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) quill.Tool {
	host := c.Description // want `Description.*without a warning`
	if host != h.Description {
		r.Warn("name", "ignored")
	}
	return quill.Tool{Description: cmp.Or(h.Description, host)}
}

type HostResolvers interface {
	ToolName() string
	Warnf(format string, args ...any)
}

func InterfaceWins(h *agentproto.ToolHandle, r HostResolvers) quill.Tool {
	return quill.Tool{Name: cmp.Or(r.ToolName(), h.Name)} // want `replace the handle's Name`
}

type SchemaOptions struct{ InputSchema map[string]any }

func SchemasMerged(h *agentproto.RawToolHandle, r agentproto.HostResolvers, o SchemaOptions) quill.Tool {
	merged := maps.Clone(h.InputSchema)
	maps.Copy(merged, o.InputSchema) // want `replace the handle's InputSchema`
	return quill.Tool{Input: merged}
}

func EmptySchemaFallsBack(h *agentproto.RawToolHandle, r agentproto.HostResolvers, o SchemaOptions) quill.Tool {
	if len(h.InputSchema) == 0 {
		return quill.Tool{Input: o.InputSchema}
	}
	if o.InputSchema != nil {
		r.Warn("inputSchema", "ignored")
	}
	return quill.Tool{Input: h.InputSchema}
}
