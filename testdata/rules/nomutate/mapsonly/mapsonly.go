// Package mapsonly edits nested maps of recursive copies.
package mapsonly

import (
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func copyMap(m map[string]any) map[string]any {
	out := make(map[string]any, len(m))
	for k, v := range m {
		if nested, ok := v.(map[string]any); ok {
			out[k] = copyMap(nested)
		} else {
			out[k] = v
		}
	}
	return out
}

// MapsOnly edits a nested map of a copy that recurses into maps.
func MapsOnly(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := copyMap(h.InputSchema)
	if props, ok := s["properties"].(map[string]any); ok {
		delete(props, "debug")
	}
	return &quill.Tool{Input: s}
}

// MapsOnlyList edits a list, which that copy shares.
func MapsOnlyList(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := copyMap(h.InputSchema)
	if required, ok := s["required"].([]any); ok {
		required[0] = "id" // want `InputSchema`
	}
	return &quill.Tool{Input: s}
}

func copyObject(m map[string]any) map[string]any {
	if m == nil {
		return nil
	}
	out := map[string]any{}
	for k := range m {
		out[k] = copyValue(m[k])
	}
	return out
}

func copyValue(v any) any {
	switch x := v.(type) {
	case map[string]any:
		return copyObject(x)
	case []any:
		var out []any
		for _, e := range x {
			out = append(out, copyValue(e))
		}
		return out
	case []string:
		return slices.Clone(x)
	default:
		return x
	}
}

func closeObjects(node map[string]any) {
	node["additionalProperties"] = false
	for _, v := range node {
		switch child := v.(type) {
		case map[string]any:
			closeObjects(child)
		case []any:
			for _, e := range child {
				if m, ok := e.(map[string]any); ok {
					closeObjects(m)
				}
			}
		}
	}
}

// MutualRecursion rewrites every level of a copy made by two functions.
func MutualRecursion(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := copyObject(h.InputSchema)
	closeObjects(s)
	return &quill.Tool{Input: s}
}
