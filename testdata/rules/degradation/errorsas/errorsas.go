// Package errorsas covers one way to write an adapter or a bridge.
package errorsas

import (
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type unsupportedError struct{ agentproto.Degradation }

func (e unsupportedError) Error() string { return e.Field + ": " + e.Reason }

func gate(h *agentproto.ToolHandle) (bool, error) {
	switch h.Approval {
	case agentproto.ApprovalAlways:
		return true, nil
	}
	return false, unsupportedError{agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug}}
}

func DegradationOutOfError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	confirm, err := gate(h)
	var soft unsupportedError
	if errors.As(err, &soft) {
		r.Degraded(soft.Degradation)
	} else if err != nil {
		return nil, err
	}
	return &quill.Tool{Confirm: confirm}, nil
}
