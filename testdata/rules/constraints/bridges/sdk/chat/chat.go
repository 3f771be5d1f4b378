// Package chat is a made-up model API that takes any JSON Schema, inside wrappers and unions.
package chat

// Opt is a value that may be absent.
type Opt[T any] struct {
	Value T
	Set   bool
}

// String returns a present string.
func String(s string) Opt[string] { return Opt[string]{s, true} }

// Function declares something that the model can call.
type Function struct {
	Name        string
	Description Opt[string]
	Parameters  map[string]any
}

// Tool wraps a Function.
type Tool struct {
	Type     string
	Function *Function
}

// InputSchema names two keywords and has room for the others.
type InputSchema struct {
	Properties  any
	Required    []string
	ExtraFields map[string]any
}

// Custom is a tool that the caller runs.
type Custom struct {
	Name        string
	Description Opt[string]
	InputSchema InputSchema
}

// Union is one of several kinds of tool.
type Union struct {
	OfTool   *Custom
	OfSearch *struct{ MaxUses int }
}

// Request asks for a completion.
type Request struct {
	Prompt string
	Tools  []Tool
}

// Call is the model's request to run a tool.
type Call struct {
	Name      string
	Arguments map[string]any
}
