// Package untyped has translation switches on schemas that are maps or JSON text.
package untyped

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type JSONHandle struct {
	Slug        string
	InputSchema json.RawMessage
}

type node struct {
	Type       string
	Properties map[string]node
}

func DecodedIntoStruct(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var root node
	if err := json.Unmarshal(h.InputSchema, &root); err != nil {
		return nil, err
	}
	kinds := map[string]string{}
	for name, n := range root.Properties {
		switch n.Type { // want `loses`
		case "integer", "number":
			kinds[name] = "float"
		default:
			kinds[name] = "text"
		}
	}
	return &quill.Tool{Input: kinds}, nil
}

func AnnotationsIgnoredRestRecorded(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	for _, key := range slices.Sorted(maps.Keys(h.InputSchema)) {
		switch value := h.InputSchema[key]; key {
		case "title", "$schema":
		case "pattern":
			p.Pattern = fmt.Sprint(value)
		default:
			r.Degraded(agentproto.Degradation{Field: key, Reason: "unknown keyword", Handle: h.ID})
		}
	}
	return &quill.Tool{Input: p}
}

func ExtensionsSkipped(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	for key, value := range h.InputSchema {
		switch {
		case strings.HasPrefix(key, "x-"):
		case key == "format":
			p.Format, _ = value.(string)
		default:
			r.Degraded(agentproto.Degradation{Field: key, Reason: "unknown keyword", Handle: h.ID})
		}
	}
	return &quill.Tool{Input: p}
}

func AllowListSwitch(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := map[string]any{}
	for key, value := range h.InputSchema {
		switch key { // want `keywords`
		case "type", "properties", "required":
			out[key] = value
		}
	}
	return &quill.Tool{Input: out}
}

func RefinesClone(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := maps.Clone(h.InputSchema)
	switch out["type"] {
	case "object":
		out["additionalProperties"] = false
	case nil:
		out["type"] = "object"
	}
	return &quill.Tool{Input: out}
}

func CopiedThenRefined(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := map[string]any{}
	for key, value := range h.InputSchema {
		out[key] = value
		switch v := value.(type) {
		case map[string]any:
			out[key] = maps.Clone(v)
		case []any:
			out[key] = slices.Clone(v)
		}
	}
	return &quill.Tool{Input: out}
}

func RefinedThenCopied(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := map[string]any{}
	for key, value := range h.InputSchema {
		switch key {
		case "definitions":
			key = "$defs"
		case "const":
			key, value = "enum", []any{value}
		}
		out[key] = value
	}
	return &quill.Tool{Input: out}
}

func EnumValuesAsText(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	values, _ := h.InputSchema["enum"].([]any)
	for _, v := range values {
		switch v := v.(type) {
		case string:
			p.Choices = append(p.Choices, v)
		default:
			p.Choices = append(p.Choices, fmt.Sprint(v))
		}
	}
	return &quill.Tool{Input: p}
}

func AssertionChain(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if one, ok := h.InputSchema["type"].(string); ok { // want `loses`
		p.Kind = one
	} else if many, ok := h.InputSchema["type"].([]string); ok {
		p.Kind = strings.Join(many, "|")
	}
	return &quill.Tool{Input: p}
}

func ByReflection(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch v := reflect.ValueOf(h.InputSchema["minimum"]); v.Kind() { // want `loses`
	case reflect.Float64:
		low := v.Float()
		p.Min = &low
	}
	return &quill.Tool{Input: p}
}

var hostSchema = map[string]any{"type": "object"}

func SchemaOfTheHost(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Input: h.InputSchema}
	switch hostSchema["type"] {
	case "object":
		t.Output = "record"
	}
	return t
}

func OnResolverResult(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Input: h.InputSchema}
	switch kind, _ := r.ResolveRef(h.ID); kind {
	case "remote":
		t.Timeout = time.Minute
	}
	return t
}
