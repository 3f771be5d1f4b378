// Package example declares the types that the rules' examples use.
package example

type ToolHandle struct {
	Slug, Name  string
	InputSchema *Schema
	Mutates     bool
}

type Schema struct {
	Type, Format string
	Required     []string
}

type HostResolvers struct {
	Run      func(slug, in string) (string, error)
	Degraded func(Degradation)
}

type Degradation struct{ Field, Reason, Handle string }

type Options struct{ Name string }

type Tool struct {
	Name, Description string
	Input             any
	Metadata          map[string]any
	Run               func(in string) (string, error)
}

func RegisterAdapter(id string, matches func(any) bool) {}
