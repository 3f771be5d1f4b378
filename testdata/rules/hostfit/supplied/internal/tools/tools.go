// Package tools declares tools that no other module can fill in.
package tools

type Sparse struct {
	Name, Description string
	Parameters        map[string]any
	Required          []string
}

var Clock = Sparse{Name: "clock", Parameters: map[string]any{}}

type Full struct {
	Name, Description string
	Parameters        map[string]any
	Required          []string
}

var Search = Full{Name: "search", Parameters: map[string]any{}, Required: []string{}}
