// Package shapes finds adapters behind less usual signatures; each function reads a variable.
package shapes

import (
	"context"
	"log"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

type Registry[A any] struct{ *agentproto.HostResolvers }

// Add is a method of a generic type that embeds its resolvers.
func (Registry[A]) Add(h *agentproto.ToolHandle) *A {
	log.Print(os.Getenv("EMBEDDED")) // want `EMBEDDED`
	return new(A)
}

type Tools []*agentproto.ToolHandle

// NamedSlice takes a named list of handles.
func NamedSlice(hs Tools, r agentproto.HostResolvers) []*quill.Tool {
	return []*quill.Tool{{Name: os.Getenv("NAMED")}} // want `NAMED`
}

// Union takes a type parameter whose constraint lists handles.
func Union[H *agentproto.ToolHandle | *agentproto.AgentHandle](h H, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: os.Getenv("UNION")} // want `UNION`
}

// AnyResult returns an empty interface.
func AnyResult(h *agentproto.ToolHandle, r agentproto.HostResolvers) (any, []agentproto.Degradation, error) {
	return os.Getenv("ANY"), nil, nil // want `ANY`
}

// FuncResult returns a function.
func FuncResult(_ *agentproto.ToolHandle, _ agentproto.HostResolvers) relay.Handler {
	return func(ctx context.Context, in map[string]any) (any, error) {
		return os.Getenv("FUNC"), nil // want `FUNC`
	}
}

type FuncResolvers func(string) string

// ResolversFirst takes resolvers of a function type, before the handle.
func ResolversFirst(r FuncResolvers, h *agentproto.ToolHandle) map[string]any {
	return map[string]any{"url": os.Getenv("FIRST")} // want `FIRST`
}

type MethodHandle struct{ id string }

func (m *MethodHandle) ID() string { return m.id }

// PointerMethod takes by value a handle whose ID method is on the pointer.
func PointerMethod(h MethodHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: os.Getenv("POINTER")} // want `POINTER`
}

type toolHandle struct{ Slug string }

func buildOpenAITools(hs ...toolHandle) []quill.Tool {
	return []quill.Tool{{Name: os.Getenv("UNEXPORTED")}} // want `UNEXPORTED`
}

// Hosts is a table of adapters.
var Hosts = map[string]agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool]{
	"quill": func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: os.Getenv("TABLE")} // want `TABLE`
	},
}

// WithPrefix returns an adapter that uses what was read before it was made.
func WithPrefix() agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool] {
	prefix := os.Getenv("PREFIX")
	return func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: prefix + h.Slug}
	}
}

type Status string

// NamedText returns text, which is no artifact.
func NamedText(h *agentproto.ToolHandle, r agentproto.HostResolvers) Status {
	return Status(os.Getenv("STATUS"))
}

// Children returns handles.
func Children(h *agentproto.AgentHandle, r agentproto.HostResolvers) []*agentproto.ToolHandle {
	log.Print(os.Getenv("CHILDREN"))
	return h.Tools
}

// Register returns nothing.
func Register(h *agentproto.ToolHandle, r agentproto.HostResolvers) { log.Print(os.Getenv("REGISTER")) }

// toTool has no host in its name, and no resolvers.
func toTool(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Name: os.Getenv("NOHOST")} }

// toQuillToolkit only begins with the doctype.
func toQuillToolkit(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Name: os.Getenv("KIT")} }
