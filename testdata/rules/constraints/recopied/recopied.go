// Package recopied edits deep copies and encodings of a schema.
package recopied

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func copyWithout(keyword string, schema map[string]any) map[string]any {
	out := map[string]any{}
	for k, v := range schema {
		if k == keyword { // want `SkippedThenEncoded leaves pattern out`
			continue
		}
		if inner, ok := v.(map[string]any); ok {
			v = copyWithout(keyword, inner)
		}
		out[k] = v
	}
	return out
}

func SkippedThenEncoded(h *agentproto.RawToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	data, err := json.Marshal(copyWithout("pattern", h.InputSchema))
	return &quill.Tool{Input: data, Writes: h.Mutates}, err
}

func DeletedFromDeepCopy(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := copyWithout("title", h.InputSchema)
	delete(schema, "enum") // want `deletes enum`
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func NotIsNamed(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	delete(schema, "not")
	r.Degraded(agentproto.Degradation{Field: "input.not", Reason: "unsupported", Handle: h.ID})
	return &quill.Tool{Input: schema, Writes: h.Mutates}
}

func NotIsOnlyAWord(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	schema := maps.Clone(h.InputSchema)
	delete(schema, "not") // want `deletes not`
	r.Degraded(agentproto.Degradation{Field: "mutates", Reason: "it is not supported", Handle: h.ID})
	return &quill.Tool{Input: schema}
}

func EncodedIntoNewBuffer(h *agentproto.RawToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	if h.InputSchema["type"] != "object" {
		return nil, errors.New("the input must be an object")
	}
	buf := bytes.NewBuffer(nil)
	err := json.NewEncoder(buf).Encode(h.InputSchema)
	return &quill.Tool{Input: buf.Bytes(), Writes: h.Mutates}, err
}
