// Package tools has the module's own type of tool, and tools that are written in Go.
package tools

import "example.com/sdk/kit"

type Tool struct {
	Name, Description string
	InputSchema       map[string]any
}

var Clock = Tool{Name: "clock", InputSchema: map[string]any{
	"type":       "object",
	"properties": map[string]any{"zone": map[string]any{"type": "string", "enum": []string{"UTC", "local"}}},
	"required":   []string{"zone"},
}}

var Ping = Tool{Name: "ping"}

var Definition = kit.Definition{Name: "clock", InputSchema: Clock.InputSchema}
