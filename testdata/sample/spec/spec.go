// Package spec holds the definition that the sample adapts.
package spec

// A ToolHandle defines a tool, for any framework.
type ToolHandle struct {
	Slug        string
	Description string
	Tags        []string
}
