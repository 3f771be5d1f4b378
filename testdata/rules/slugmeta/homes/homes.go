// Package homes varies where an artifact's type has room for the slug.
package homes

import (
	"context"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

func NameIsSlug(h *agentproto.ToolHandle, r agentproto.HostResolvers) plank.Tool {
	return plank.Tool{Name: h.Slug}
}

func NameIsDisplayName(h *agentproto.ToolHandle, r agentproto.HostResolvers) plank.Tool {
	return plank.Tool{Name: h.Name, Description: h.Slug} // want `Name to something other`
}

func NameRewritten(h *agentproto.ToolHandle, r agentproto.HostResolvers) *plank.Tool {
	t := &plank.Tool{Name: h.Slug}
	t.Name = strings.ReplaceAll(t.Name, "-", "_") // want `Name to something other`
	return t
}

type Card struct{ ID, Name string }

func IDIsSlug(h *agentproto.ToolHandle, r agentproto.HostResolvers) Card {
	return Card{ID: h.Slug, Name: h.Name}
}

type Function struct {
	Name       string
	Parameters map[string]any
}

func SchemaMapIsNoHome(h *agentproto.RawToolHandle, r agentproto.HostResolvers) Function {
	return Function{Name: h.ID, Parameters: h.InputSchema}
}

type Envelope struct {
	Type     string
	Function *Function
}

func NameInWrapper(h *agentproto.RawToolHandle, r agentproto.HostResolvers) Envelope {
	return Envelope{Type: "function", Function: &Function{Name: h.ID, Parameters: h.InputSchema}}
}

type Cached struct {
	Name    string
	results map[string]string
}

func PrivateMapIsNoHome(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Cached {
	return &Cached{Name: h.Slug, results: map[string]string{}}
}

type Annotated struct {
	Name string
	meta map[string]string
}

func PrivateMetaIsHome(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Annotated {
	return &Annotated{Name: h.Slug, meta: h.Labels} // want `without h.Slug`
}

type Ranked struct {
	Name  string
	Ranks map[int]string
}

func IntKeyedMapIsNoHome(h *agentproto.ToolHandle, r agentproto.HostResolvers) Ranked {
	return Ranked{Name: h.Slug}
}

type Origin struct{ AgentprotoSlug string }

type Traced struct {
	Name string
	Info struct{ Origin *Origin }
}

func DeepField(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t Traced) {
	t.Info.Origin = &Origin{h.Slug}
	return t
}

func DeepFieldLeftEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) Traced {
	return Traced{Name: h.Slug} // want `without h.Slug`
}

type Embedding struct {
	Origin
	quill.Tool
}

func PromotedField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Embedding {
	e := new(Embedding)
	e.AgentprotoSlug = h.Slug
	return e
}

func StructInMetadata(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"quill": Origin{AgentprotoSlug: h.Slug}}}
}

type Extras struct{ AdditionalFields map[string]any }

type Extended struct {
	Name string
	Meta *Extras
}

func DeepMap(h *agentproto.ToolHandle, r agentproto.HostResolvers) Extended {
	return Extended{Meta: &Extras{AdditionalFields: map[string]any{"ext/agentprotoSlug": h.Slug}}}
}

func DeepMapLeftNil(h *agentproto.ToolHandle, r agentproto.HostResolvers) Extended {
	return Extended{Name: h.Slug} // want `without h.Slug`
}

type Headers struct{ Meta map[string][]string }

func MultiMap(h *agentproto.ToolHandle, r agentproto.HostResolvers) Headers {
	t := Headers{Meta: map[string][]string{}}
	t.Meta["ext.agentprotoSlug"] = append(t.Meta["ext.agentprotoSlug"], h.Slug)
	return t
}

type Invoker interface{ Name() string }

type invoker struct {
	name     string
	metadata map[string]string
}

func (i *invoker) Name() string { return i.name }

func BehindInterface(h *agentproto.ToolHandle, r agentproto.HostResolvers) Invoker {
	return &invoker{metadata: map[string]string{"ext.agentprotoSlug": h.Slug}}
}

func BehindInterfaceWithout(h *agentproto.ToolHandle, r agentproto.HostResolvers) Invoker {
	return &invoker{name: h.Slug} // want `without h.Slug`
}

type named struct{ name string }

func (n named) Name() string { return n.name }

func PrivateName(h *agentproto.ToolHandle, r agentproto.HostResolvers) Invoker {
	return named{name: h.Slug}
}

func PlainMap(h *agentproto.ToolHandle, r agentproto.HostResolvers) map[string]any {
	return map[string]any{"name": h.Name, "_meta": map[string]any{"ext.agentprotoSlug": h.Slug}}
}

// unproven: Handler
func Handler(h *agentproto.ToolHandle, r agentproto.HostResolvers) relay.Handler {
	return func(ctx context.Context, in map[string]any) (any, error) { return r.RunTool(ctx, h.Slug, in) }
}

type Base struct{ Slug, ID string }

type SkillHandle struct {
	Base
	Name string
}

func SlugBeforeID(h SkillHandle, r agentproto.HostResolvers) Origin {
	return Origin{AgentprotoSlug: h.ID} // want `other than h.Slug`
}

func PromotedSlug(h SkillHandle, r agentproto.HostResolvers) Origin {
	return Origin{AgentprotoSlug: h.Base.Slug}
}

//adaptlint:handle
type Recipe struct{ Name, Title string }

func NameAsSlug(h *Recipe, r agentproto.HostResolvers) Origin {
	return Origin{AgentprotoSlug: h.Name}
}

type FlowHandle struct{ slug string }

func (h *FlowHandle) Slug() string { return h.slug }

func SlugByGetter(h *FlowHandle, r agentproto.HostResolvers) Origin {
	return Origin{AgentprotoSlug: h.Slug()}
}

func FieldBehindGetter(h *FlowHandle, r agentproto.HostResolvers) Origin {
	return Origin{AgentprotoSlug: h.slug}
}
