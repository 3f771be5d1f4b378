// Package warnings lets the handle win, with and without telling the host.
package warnings

import (
	"cmp"
	"fmt"
	"log"
	"log/slog"
	"os"
	"reflect"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct {
	Name, Description string
	InputSchema       *agentproto.Schema
	Logger            *slog.Logger
}

func Logged(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Name != "" && o.Name != h.Name {
		log.Printf("%s: NAME from the host is ignored", h.Slug)
	}
	return &quill.Tool{Name: h.Name}
}

func OwnLogger(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Description != h.Description && o.Logger != nil {
		o.Logger.With("field", "description").Warn("override ignored")
	}
	return &quill.Tool{Description: cmp.Or(h.Description, o.Description)}
}

func AsDegradation(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) (t quill.Tool, lost []agentproto.Degradation) {
	t.Input = h.InputSchema
	switch {
	case h.InputSchema == nil:
		t.Input = o.InputSchema
	case o.InputSchema != nil && !reflect.DeepEqual(o.InputSchema, h.InputSchema):
		lost = append(lost, agentproto.Degradation{Field: "input_schema", Reason: "the host's is ignored", Handle: h.Slug})
	}
	return t, lost
}

func prefer[T comparable](warn func(string, string), field string, own, host T) T {
	var zero T
	if own == zero {
		return host
	}
	if host != zero && host != own && warn != nil {
		warn(field, "the host's value is ignored")
	}
	return own
}

func Helper(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{
		Name:        prefer(r.Warn, "name", h.Name, o.Name),
		Description: prefer(r.Warn, "description", h.Description, o.Description),
	}
}

func HelperWithWrongLabel(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{
		Name:        prefer(r.Warn, "name", h.Name, o.Name),
		Description: prefer(r.Warn, "name", h.Description, o.Description), // want `Description.*without a warning`
	}
}

func HelperWithSwappedArguments(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: prefer(r.Warn, "name", o.Name, h.Name)} // want `replace the handle's Name`
}

func HelperWithoutSink(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: prefer(nil, "name", h.Name, o.Name)} // want `without a warning`
}

func Table(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	for _, f := range []struct{ field, own, host string }{
		{"name", h.Name, o.Name},
		{"description", h.Description, o.Description},
	} {
		if f.host != "" && f.host != f.own {
			r.Warn(f.field, "ignored")
		}
	}
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name), Description: cmp.Or(h.Description, o.Description)}
}

func ToStderr(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if !strings.EqualFold(o.Name, h.Name) {
		fmt.Fprintln(os.Stderr, "ignoring the host's toolName")
	}
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name)}
}

func HostThenHandle(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := &quill.Tool{Name: o.Name} // want `without a warning`
	if h.Name != "" {
		t.Name = h.Name
	}
	return t
}

func HostThenHandleWarned(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := &quill.Tool{Name: o.Name}
	if len(h.Name) > 0 {
		if t.Name != h.Name {
			r.Warn("Name", "the definition wins")
		}
		t.Name = h.Name
	}
	return t
}

func BlankCountsAsUnset(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if strings.TrimSpace(h.Description) == "" {
		return &quill.Tool{Description: o.Description}
	}
	if o.Description != "" {
		r.Warn("description", "ignored")
	}
	return &quill.Tool{Description: h.Description}
}

func UnrelatedLogLine(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	slog.Debug("adapting", "name", h.Name)
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name)} // want `without a warning`
}

func MessageNeverSent(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	host := o.Name // want `without a warning`
	if host != h.Name {
		_ = fmt.Sprintf("name %q is ignored", host)
	}
	return &quill.Tool{Name: cmp.Or(h.Name, host)}
}

func ComparedButFieldUnnamed(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Description != h.Description { // want `without a warning`
		slog.Warn("an override is ignored", "tool", h.Slug)
	}
	return &quill.Tool{Description: h.Description}
}

func NeverRead(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	o.Logger.Debug("adapting")
	return &quill.Tool{Name: h.Name, Input: h.InputSchema}
}
