// Package intypeswitch switches on the variable of a type switch.
package intypeswitch

import (
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func Lossy(h *agentproto.RawToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	p := new(quill.Param)
	switch kind := h.InputSchema["type"].(type) {
	case string:
		switch kind { // want `silently loses .* when its value has no case`
		case "string":
			p.Kind = "text"
		case "integer", "number":
			p.Kind = "float"
		}
	default:
		return nil, errors.New("the type is not a string")
	}
	return &quill.Tool{Input: p}, nil
}

func Refusing(h *agentproto.RawToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	switch kind := h.InputSchema["type"].(type) {
	case string:
		switch kind {
		case "string":
			return &quill.Tool{Input: &quill.Param{Kind: "text"}}, nil
		case "integer", "number":
			return &quill.Tool{Input: &quill.Param{Kind: "float"}}, nil
		}
	}
	return nil, errors.New("unsupported type")
}
