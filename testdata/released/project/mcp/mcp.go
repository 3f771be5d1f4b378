package mcp

import (
	"cmp"
	"os"
	"slices"
	"time"
)

type ToolHandle struct {
	Slug, Name  string
	InputSchema *Schema
	Mutates     bool
}

type Schema struct{ Type, Format string }

type Definition struct {
	Slug string
	Tags []string
}

type Host struct{ Run func() }

//adaptlint:handle
type Spec struct{ Slug string }

//adaptlint:resolvers
type Services struct{ Run func() }

//adaptlint:degradation
type Loss struct{ Field, Reason, Handle string }

type Options struct{ Name, Handshake string }

type Tool struct {
	Name, Title string
	Input       any
	Metadata    map[string]any
}

func newTool(slug string) *Tool { return &Tool{Metadata: map[string]any{"acme-id": slug}} }

func lookup(name string) string { return name }

func ToKeyedTool(h *Spec, _ Services, o Options) *Tool {
	t := newTool(h.Slug)
	t.Title = os.Getenv("ACME_API_KEY")
	t.Title += os.Getenv("ACME_REGION") + os.Getenv("OTEL_NAME")
	t.Title += lookup("title")
	t.Title += o.Handshake
	return t
}

func Project(h *Definition, _ Host) *Tool {
	slices.Sort(h.Tags)
	time.Sleep(time.Second)
	return &Tool{Metadata: map[string]any{}}
}

func ToLossyTool(h *ToolHandle, o Options) *Tool {
	t := newTool(h.Slug)
	t.Name = cmp.Or(o.Name, h.Name)
	switch h.InputSchema.Format {
	case "date-time":
		t.Input = "instant"
	case "uri":
		t.Input = "link"
	}
	return t
}

//adaptlint:adapter
//adaptlint:allow timers
//adaptlint:ignore naming it is part of the API
func Make(h *Definition) *Tool {
	time.Sleep(time.Second)
	h.Tags = nil //adaptlint:ignore nomutate the caller hands over a copy
	//adaptlint:ignore nocreds nothing is read here any more
	return newTool(h.Slug)
}

//adaptlint:pure
func Stamp(s string) string { return s + time.Now().String() }

type Remote struct {
	Name, Description string
	InputSchema       map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func Bridge(t Remote) Function {
	t.InputSchema["title"] = t.Name
	return Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func Add(id string, matches func(any) bool) {}

func init() {
	Add("core", func(v any) bool { _, ok := v.(*Tool); return ok })
}
