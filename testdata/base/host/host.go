// Package host stands in for a host framework's SDK.
package host

type Tool struct {
	Title    string
	Tags     []string
	Metadata map[string]any
}

// New returns a tool that holds the slug.
func New(slug string) *Tool {
	return &Tool{Metadata: map[string]any{"host.agentprotoSlug": slug}}
}
