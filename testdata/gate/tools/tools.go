// Package tools is an adapter that holds no credential, for docs/reviewing.md.
package tools

// A ToolHandle defines a tool, for any framework.
type ToolHandle struct{ Slug, Description string }

// HostResolvers are the host's callbacks.
type HostResolvers struct {
	Post func(url, body string) (string, error)
}

// A Tool is the host framework's own object.
type Tool struct {
	Name, Description string
	Call              func(input string) (string, error)
}

// A Factory makes tools that call one service.
type Factory struct {
	URL  string
	Host HostResolvers
}

// ToHostTool is the adapter.
func (f Factory) ToHostTool(h *ToolHandle) *Tool {
	return &Tool{Name: h.Slug, Description: h.Description, Call: func(input string) (string, error) {
		return f.Host.Post(f.URL+h.Slug, input)
	}}
}
