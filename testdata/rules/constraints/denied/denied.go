// Package denied deletes the keywords that a table or a function picks.
package denied

import (
	"maps"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func pruned(h *agentproto.RawToolHandle, unwanted func(string) bool) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	maps.DeleteFunc(schema, func(k string, _ any) bool { return unwanted(k) }) // want `deletes (pattern|minimum)`
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func EitherOfTwo(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return pruned(h, func(k string) bool { return k == "pattern" || k == "minimum" })
}

func Annotations(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return pruned(h, func(k string) bool { return k == "title" || k == "examples" })
}

var refused = map[string]bool{"format": true}

func InTable(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	for k := range schema {
		if refused[k] {
			delete(schema, k) // want `deletes format`
		}
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func InList(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	for k := range schema {
		if slices.Contains([]string{"$schema", "enum"}, k) {
			delete(schema, k) // want `deletes enum`
		}
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func InTableAndRecorded(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	for k := range schema {
		if refused[k] {
			delete(schema, k)
			r.Degraded(agentproto.Degradation{Field: "input." + k, Reason: "refused", Handle: h.ID})
		}
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func EitherAndRecorded(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	for k := range schema {
		switch k {
		case "pattern", "minimum":
			r.Degraded(agentproto.Degradation{Field: k, Reason: "refused", Handle: h.ID})
			delete(schema, k)
		}
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func SkippedAndRecorded(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := map[string]any{}
	for k, v := range h.InputSchema {
		if k == "pattern" || k == "minimum" {
			r.Degraded(agentproto.Degradation{Field: k, Reason: "refused", Handle: h.ID})
			continue
		}
		schema[k] = v
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func NamedAfterwards(h *agentproto.RawToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	schema := maps.Clone(h.InputSchema)
	var lost []agentproto.Degradation
	for k := range schema {
		if slices.Contains([]string{"pattern", "enum"}, k) {
			delete(schema, k)
			lost = append(lost, agentproto.Degradation{Field: k, Reason: "refused", Handle: h.ID})
		}
	}
	return &quill.Tool{Input: schema, Writes: h.Mutates}, lost
}
