// Package bridges converts one framework's tools to another's, and edits the source on the way.
package bridges

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

// Defaults fills the source's schema in.
func Defaults(tools []Source) (out []Function) {
	for _, t := range tools {
		params := t.InputSchema
		if _, ok := params["type"]; !ok {
			params["type"] = "object" // want `InputSchema`
		}
		out = append(out, Function{t.Name, t.Description, params})
	}
	return out
}

// DefaultsFirst lays the source's schema over its own.
func DefaultsFirst(t *Source) Function {
	params := map[string]any{"type": "object"}
	maps.Copy(params, t.InputSchema)
	return Function{t.Name, t.Description, params}
}

// Afterwards edits through the new value.
func Afterwards(t Source) *Function {
	f := &Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
	delete(f.Parameters, "$schema") // want `InputSchema`
	return f
}

type Wrapper struct{ tool Source }

// Function edits the source in its receiver.
func (w *Wrapper) Function() Function {
	w.tool.InputSchema["strict"] = true // want `InputSchema`
	return Function{w.tool.Name, w.tool.Description, w.tool.InputSchema}
}

// Asserted edits a source that came as any.
func Asserted(v any) *Function {
	t, ok := v.(*Source)
	if !ok {
		return nil
	}
	t.Name = strings.ToLower(t.Name) // want `Name`
	return &Function{t.Name, t.Description, t.InputSchema}
}

func decode(raw []byte) (t *Source) {
	_ = json.Unmarshal(raw, &t)
	return t
}

// Decoded edits a source that a call returned.
func Decoded(raw []byte) Function {
	t := decode(raw)
	t.InputSchema["strict"] = true
	return Function{t.Name, t.Description, t.InputSchema}
}

// Edit returns the same type, and so is no bridge.
func Edit(t *Source) *Source {
	t.InputSchema["strict"] = true
	return t
}

type Request struct{ Functions []Function }

// Store writes to its destination only.
func Store(req *Request, tools map[string]*Source) {
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		t := tools[name]
		req.Functions = append(req.Functions, Function{t.Name, t.Description, t.InputSchema})
	}
}
