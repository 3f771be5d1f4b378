// Package growing has the standard library grow and split what the handle holds.
package growing

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"sort"
	"strconv"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type WireHandle struct {
	Slug   string
	Tags   []string
	Raw    []byte
	Header http.Header
}

func Inserted(h *WireHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Insert(h.Tags, 0, "first")} // want `h.Tags`
}

func Clipped(h *WireHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Insert(slices.Clip(h.Tags), 0, "first"), Input: strconv.AppendBool(slices.Clip(h.Raw), true)}
}

func Lines(h *WireHandle, r agentproto.HostResolvers) *quill.Tool {
	for line := range bytes.Lines(h.Raw) {
		line[0] = '>' // want `h.Raw`
	}
	return &quill.Tool{Input: h.Raw}
}

func Reused(h *WireHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	return &quill.Tool{}, json.NewEncoder(bytes.NewBuffer(h.Raw[:0])).Encode(h.Tags) // want `h.Raw`
}

// unproven: HeaderValues
func HeaderValues(h *WireHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Strings(h.Header.Values("Accept"))
	return &quill.Tool{Name: h.Slug}
}
