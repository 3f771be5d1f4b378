// Package untyped handles schemas that are maps or JSON text.
package untyped

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
	"example.com/rules/quill"
)

type MapHandle struct {
	Slug        string
	InputSchema map[string]any
}

type JSONHandle struct {
	Slug        string
	InputSchema json.RawMessage
}

func get[T any](m map[string]any, key string) T {
	v, _ := m[key].(T)
	return v
}

func ConstantKeys(h MapHandle, r agentproto.HostResolvers) *quill.Tool { // want `\$defs.*dangles`
	return &quill.Tool{Input: map[string]any{"properties": get[map[string]any](h.InputSchema, "properties"), "required": get[[]any](h.InputSchema, "required")}}
}

func AllowList(h MapHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops`
	out := map[string]any{}
	for _, key := range []string{"type", "properties", "required"} {
		if v, ok := h.InputSchema[key]; ok {
			out[key] = v
		}
	}
	return &quill.Tool{Input: out}
}

func RestReported(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	for key := range h.InputSchema {
		if key != "properties" {
			r.Degraded(agentproto.Degradation{Field: key, Reason: "not supported", Handle: h.Slug})
		}
	}
	return &quill.Tool{Input: h.InputSchema["properties"]}
}

func PeeksThenPasses(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: get[string](h.InputSchema, "description"), Input: h.InputSchema}
}

func OnlyMeasured(h MapHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops`
	if len(h.InputSchema) == 0 {
		return &quill.Tool{}
	}
	return &quill.Tool{Input: h.InputSchema["properties"]}
}

func AnnotationsDeleted(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	delete(s, "$schema")
	delete(s, "title")
	delete(s, "examples")
	return &quill.Tool{Input: s}
}

func KeywordDeleted(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := make(map[string]any)
	maps.Copy(s, h.InputSchema)
	delete(s, "additionalProperties") // want `deletes additionalProperties`
	return &quill.Tool{Input: s}
}

func DeletedAndReported(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	if _, ok := s["oneOf"]; ok {
		delete(s, "oneOf")
		r.Degraded(agentproto.Degradation{Field: "input.oneOf", Reason: "no unions", Handle: h.Slug})
	}
	return &quill.Tool{Input: s}
}

func AnotherOneReported(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	delete(s, "oneOf")
	delete(s, "allOf") // want `deletes allOf`
	r.Degraded(agentproto.Degradation{Field: "input.oneOf", Reason: "no unions", Handle: h.Slug})
	return &quill.Tool{Input: s}
}

var refused = []string{"$schema", "pattern", "format"}

func DenyList(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	for _, key := range refused {
		delete(s, key) // want `deletes .*(pattern|format)`
	}
	return &quill.Tool{Input: s}
}

func DenyListReported(h MapHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	s := maps.Clone(h.InputSchema)
	var lost []agentproto.Degradation
	for _, key := range refused {
		if _, ok := s[key]; ok {
			delete(s, key)
			lost = append(lost, agentproto.Degradation{Field: fmt.Sprintf("input.%s", key), Reason: "refused", Handle: h.Slug})
		}
	}
	return &quill.Tool{Input: s}, lost
}

func Renamed(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	if v, ok := s["oneOf"]; ok {
		s["anyOf"] = v
		delete(s, "oneOf")
	}
	return &quill.Tool{Input: s}
}

func DeletedFromScratchCopy(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	brief := maps.Clone(h.InputSchema)
	delete(brief, "properties")
	slog.Debug("adapting", "schema", brief)
	return &quill.Tool{Input: h.InputSchema}
}

func DeletedFromLabels(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{"format": "json", "writes": h.Mutates}
	delete(meta, "format")
	return &quill.Tool{Input: h.InputSchema, Metadata: meta}
}

func strip(v any) {
	if m, ok := v.(map[string]any); ok {
		delete(m, "minLength") // want `deletes minLength`
		for _, child := range m {
			strip(child)
		}
	}
}

func StrippedAtDepth(h JSONHandle, r agentproto.HostResolvers) (plank.Tool, error) {
	var s any
	if err := json.Unmarshal(h.InputSchema, &s); err != nil {
		return plank.Tool{}, err
	}
	strip(s)
	data, err := json.Marshal(s)
	return plank.Tool{Schema: data}, err
}

type object struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
	Required   []string       `json:"required"`
}

func Narrowed(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var s object
	if err := json.NewDecoder(bytes.NewReader(h.InputSchema)).Decode(&s); err != nil { // want `decodes h.InputSchema into .*object`
		return nil, err
	}
	return &quill.Tool{Input: s}, nil
}

func recast[T any](v any) (out T, err error) {
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &out) // want `decodes h.InputSchema`
	}
	return out, err
}

func NarrowedGenerically(h MapHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	s, err := recast[object](h.InputSchema)
	return &quill.Tool{Input: s}, err
}

func DecodedGenerically(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	s, err := recast[map[string]any](h.InputSchema)
	return &quill.Tool{Input: s}, err
}

func DecodedOnlyToCheck(h JSONHandle, r agentproto.HostResolvers) (plank.Tool, error) {
	var head struct{ Type string }
	if err := json.Unmarshal(h.InputSchema, &head); err != nil || head.Type != "object" {
		return plank.Tool{}, errors.New("not an object schema")
	}
	return plank.Tool{Schema: h.InputSchema}, nil
}

type open struct {
	Type string
	Rest map[string]json.RawMessage
}

func (o *open) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &o.Rest); err != nil {
		return err
	}
	defer delete(o.Rest, "type")
	return json.Unmarshal(o.Rest["type"], &o.Type)
}

func CatchAll(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	s := new(open)
	err := json.Unmarshal(h.InputSchema, s)
	return &quill.Tool{Input: s}, err
}

type unfilled struct {
	Type string         `json:"type"`
	Rest map[string]any `json:"-"`
}

func CatchAllNeverFilled(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	s := new(unfilled)
	err := json.Unmarshal(h.InputSchema, s) // want `decodes h.InputSchema`
	return &quill.Tool{Input: s}, err
}

func DecodedThenPicked(h JSONHandle, r agentproto.HostResolvers) (plank.Tool, error) { // want `dangles`
	var parts map[string]json.RawMessage
	err := json.Unmarshal(h.InputSchema, &parts)
	return plank.Tool{Schema: parts["properties"]}, err
}

func AsText(h JSONHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: string(bytes.TrimSpace(h.InputSchema))}
}
