// Package logsall has a bridge that logs every schema, whether or not it loses anything.
package logsall

import "log"

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

// unproven: convert
func convert(s Source) Function {
	log.Printf("converting %v", s.InputSchema)
	return Function{s.Name, s.Description, map[string]any{"type": "object", "properties": s.InputSchema["properties"]}}
}
