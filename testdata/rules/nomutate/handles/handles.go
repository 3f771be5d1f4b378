// Package handles writes to handles of many shapes.
package handles

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"log/slog"
	"maps"
	"math/rand"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"sort"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Field struct {
	Name  string
	Hints []string
}

type Common struct {
	Slug  string
	Notes map[string]string
}

func (c *Common) Note(k, v string) {
	c.Notes[k] = v // want `Notes`
}

type FormHandle struct {
	Common
	Fields []Field
	Window [2]int
	Raw    json.RawMessage
	Query  url.Values
	Header http.Header
	URL    *url.URL
}

func (f FormHandle) Renamed(slug string) FormHandle { f.Slug = slug; return f }

func (f *FormHandle) FieldsCopy() []Field { return append([]Field(nil), f.Fields...) }

// Promoted calls a promoted setter.
func Promoted(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Note("host", "quill")
	return &quill.Tool{Name: h.Slug}
}

// ValueReceiver calls a method that edits its own copy.
func ValueReceiver(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Renamed("x").Slug}
}

// RangeCopy edits range values, which are copies one level deep.
func RangeCopy(h FormHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, f := range h.Fields {
		f.Name = strings.ToLower(f.Name)
		slices.Sort(f.Hints) // want `Hints`
	}
	return &quill.Tool{Name: h.Slug}
}

// ElementAddress edits through the address of an element.
func ElementAddress(h FormHandle, r agentproto.HostResolvers) *quill.Tool {
	for i := range h.Fields {
		f := &h.Fields[i]
		f.Name += "_" // want `Fields`
	}
	return &quill.Tool{Name: h.Slug}
}

// CopyingGetter edits the getter's copy.
func CopyingGetter(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	fields := h.FieldsCopy()
	fields[0].Name = "first"
	sort.Slice(fields, func(i, j int) bool { return fields[i].Name < fields[j].Name })
	return &quill.Tool{Input: fields}
}

// ArrayByValue edits an array that was copied with the handle.
func ArrayByValue(h FormHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Window[0] = 1
	slices.Sort(h.Window[:])
	return &quill.Tool{Name: h.Slug}
}

// ArrayByPointer slices the caller's array.
func ArrayByPointer(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	slices.Sort(h.Window[:]) // want `Window`
	return &quill.Tool{Name: h.Slug}
}

// LibraryMaps uses the setters of map types from the standard library.
func LibraryMaps(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Query.Set("v", "2")  // want `Query`
	h.Header.Del("Accept") // want `Header`
	h.Header.Clone().Add("Accept", "*/*")
	h.URL.Query().Set("v", "2")
	return &quill.Tool{Name: h.Slug}
}

// URLs edits a derived URL, a copied one and then the handle's.
func URLs(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	joined := h.URL.JoinPath("call")
	joined.RawQuery = "v=2"
	copied := *h.URL
	copied.Path = "/"
	u := h.URL
	u.Scheme = "https" // want `URL`
	return &quill.Tool{Endpoint: joined.String() + copied.String()}
}

// Trimmed writes to a subslice that a library returned.
func Trimmed(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	raw := bytes.TrimSpace(h.Raw)
	raw[0] = '[' // want `Raw`
	return &quill.Tool{Input: raw}
}

// Decoded reads the handle's bytes, and edits the result.
func Decoded(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	var s map[string]any
	_ = json.NewDecoder(bytes.NewBuffer(h.Raw)).Decode(&s)
	delete(s["properties"].(map[string]any), "debug")
	return &quill.Tool{Input: s}
}

type TypedHandle[C any] struct {
	Slug    string
	Config  *C
	Presets []C
}

// Generic resets a generic handle's configuration.
func Generic[C any](h TypedHandle[C], r agentproto.HostResolvers) *quill.Tool {
	var zero C
	*h.Config = zero // want `Config`
	return &quill.Tool{Name: h.Slug}
}

// GenericCopy resets a copy of it.
func GenericCopy[C any](h TypedHandle[C], r agentproto.HostResolvers) *quill.Tool {
	h.Config = new(C)
	*h.Config = h.Presets[0]
	return &quill.Tool{Name: h.Slug}
}

// Constraint edits what a type parameter's method returned.
func Constraint[H agentproto.DefinitionHandle](h H, r agentproto.HostResolvers) *quill.Tool {
	slices.Sort(h.InputSchema().Required) // want `Required`
	return &quill.Tool{Name: h.Slug()}
}

// InterfaceCopy edits a shallow copy of what the method returned.
func InterfaceCopy(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	s := *h.InputSchema()
	s.Description = h.Description()
	return &quill.Tool{Name: h.Slug(), Input: &s}
}

// Optional asks the handle for an optional method.
func Optional(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	if labelled, ok := h.(interface{ Labels() map[string]string }); ok {
		labelled.Labels()["host"] = "quill" // want `Labels`
	}
	return &quill.Tool{Name: h.Slug()}
}

type stored struct{ uses int }

func (*stored) Slug() string                    { return "stored" }
func (*stored) Description() string             { return "" }
func (*stored) InputSchema() *agentproto.Schema { return nil }

// Downcast writes to the concrete type behind the interface.
func Downcast(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	if s, ok := h.(*stored); ok {
		s.uses++ // want `uses`
	}
	return &quill.Tool{Name: h.Slug()}
}

// Several sorts the caller's list of handles.
func Several(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	sort.Slice(hs, func(i, j int) bool { return hs[i].Slug < hs[j].Slug }) // want `hs`
	return make([]*quill.Tool, len(hs))
}

// Streamed edits each handle of an iterator.
func Streamed(hs iter.Seq[*agentproto.ToolHandle], r agentproto.HostResolvers) []*quill.Tool {
	var tools []*quill.Tool
	for h := range hs {
		h.Revision++ // want `Revision`
		tools = append(tools, &quill.Tool{Name: h.Slug})
	}
	return tools
}

// Keyed edits its own copy of each handle in a map.
func Keyed(hs map[string]agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	var tools []*quill.Tool
	for key, h := range hs {
		h.Name = key
		tools = append(tools, &quill.Tool{Name: h.Name})
	}
	return tools
}

// Lazy yields artifacts later, and writes then.
func Lazy(h *agentproto.AgentHandle, r agentproto.HostResolvers) iter.Seq[*quill.Tool] {
	return func(yield func(*quill.Tool) bool) {
		for _, tool := range h.Tools {
			tool.Mutates = false // want `Mutates`
			if !yield(&quill.Tool{Name: tool.Slug}) {
				return
			}
		}
	}
}

type Session struct {
	defaults map[string]any
	calls    int
}

func (s *Session) Call(in map[string]any) {
	s.calls++
	maps.Copy(s.defaults, in) // want `Metadata`
}

// ToSessionTool returns a type whose method writes to the borrowed map.
func ToSessionTool(h *agentproto.ToolHandle) *Session { return &Session{defaults: h.Metadata} }

// Defaults fills the call's own arguments from the handle.
func Defaults(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		for k, v := range h.Metadata {
			if _, ok := in[k]; !ok {
				in[k] = v
			}
		}
		return r.RunTool(ctx, h.Slug, in)
	}}
}

// Reused writes to a variable that a later closure finds re-pointed.
func Reused(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	args := map[string]any{}
	t := &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		args["last"] = in // want `Metadata`
		return nil, nil
	}}
	args = h.Metadata
	return t
}

// Shuffled swaps in a library's callback.
func Shuffled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	rand.Shuffle(len(h.Tags), func(i, j int) {
		h.Tags[i], h.Tags[j] = h.Tags[j], h.Tags[i] // want `Tags`
	})
	return &quill.Tool{Name: h.Slug}
}

// Addresses lists the addresses of fields.
func Addresses(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, p := range []*string{&h.Name, &h.Description} {
		*p = strings.TrimSpace(*p) // want `writes h.Description` `writes h.Name`
	}
	return &quill.Tool{Name: h.Slug}
}

// Pruned uses the in-place filters of slices and maps.
func Pruned(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	maps.DeleteFunc(h.Labels, func(k, _ string) bool { return k == "" })      // want `Labels`
	tags := slices.DeleteFunc(h.Tags, func(s string) bool { return s == "" }) // want `Tags`
	maps.Insert(h.Metadata, maps.All(map[string]any{"a": 1}))                 // want `Metadata`
	return &quill.Tool{Tags: tags}
}

// ClippedSort clips, which does not copy.
func ClippedSort(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slices.Sort(slices.Clip(h.Tags)) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// Compared inspects the handle by reflection, and only reads.
func Compared(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	same := reflect.DeepEqual(h.InputSchema, h.OutputSchema)
	slog.Debug("projecting", "handle", h, "same", same)
	return &quill.Tool{Description: fmt.Sprintf("%+v", h)}
}
