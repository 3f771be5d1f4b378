// Package collectors follows degradations on their way out of an adapter.
package collectors

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/degradation/collectors/loss"
	"example.com/rules/quill"
)

func noGate(h *agentproto.ToolHandle) agentproto.Degradation {
	return agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug}
}

func gate(h *agentproto.ToolHandle, record func(agentproto.Degradation)) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAuto:
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		record(noGate(h))
	}
	return t
}

func Closure(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	var all []agentproto.Degradation
	t := gate(h, func(d agentproto.Degradation) { all = append(all, d) })
	return t, all
}

func CallersList(h *agentproto.ToolHandle, r agentproto.HostResolvers, into *loss.List[agentproto.Degradation]) *quill.Tool {
	return gate(h, into.Add)
}

func OwnList(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	list := new(loss.List[agentproto.Degradation])
	t := gate(h, list.Add)
	return t, list.Items()
}

func CallersSlice(h *agentproto.ToolHandle, r agentproto.HostResolvers, into *[]agentproto.Degradation) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { *into = append(*into, d) })
}

func CallersMap(h *agentproto.ToolHandle, r agentproto.HostResolvers, into map[string]agentproto.Degradation) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { into[d.Field] = d })
}

func Channel(h *agentproto.ToolHandle, r agentproto.HostResolvers, into chan<- agentproto.Degradation) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { into <- d })
}

func Encoded(h *agentproto.ToolHandle, r agentproto.HostResolvers, w io.Writer) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { _ = json.NewEncoder(w).Encode(d) })
}

func Printed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { fmt.Fprintf(os.Stderr, "degraded: %+v\n", d) })
}

func AsWarning(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { r.Warn(d.Field, d.Handle+": "+d.Reason) })
}

type Sink interface{ Record(agentproto.Degradation) }

func Interface(h *agentproto.ToolHandle, r agentproto.HostResolvers, sink Sink) *quill.Tool {
	return gate(h, sink.Record)
}

type discard struct{}

func (discard) Record(agentproto.Degradation) {}

func DefaultsToDiscard(h *agentproto.ToolHandle, r agentproto.HostResolvers, sink Sink) *quill.Tool {
	if sink == nil {
		sink = discard{}
	}
	return gate(h, sink.Record)
}

func DefaultsToNoOp(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	record := r.Degraded
	if record == nil {
		record = func(agentproto.Degradation) {}
	}
	return gate(h, record)
}

func FlushedByDefer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var all []agentproto.Degradation
	defer func() {
		for _, d := range all {
			r.Degraded(d)
		}
	}()
	return gate(h, func(d agentproto.Degradation) { all = append(all, d) })
}

func InMetadata(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var all []agentproto.Degradation
	t := gate(h, func(d agentproto.Degradation) { all = append(all, d) })
	if len(all) > 0 {
		t.Metadata = map[string]any{"quill.degradations": all}
	}
	return t
}

type Result struct {
	Tool *quill.Tool
	Lost []agentproto.Degradation
}

func InResult(h *agentproto.ToolHandle, r agentproto.HostResolvers) (res Result) {
	res.Tool = gate(h, func(d agentproto.Degradation) { res.Lost = append(res.Lost, d) })
	return res
}

type Adapter struct {
	Resolvers agentproto.HostResolvers
	Lost      []agentproto.Degradation
}

func (a *Adapter) OnReceiver(h *agentproto.ToolHandle) *quill.Tool {
	return gate(h, func(d agentproto.Degradation) { a.Lost = append(a.Lost, d) })
}

func (a Adapter) OnCopyOfReceiver(h *agentproto.ToolHandle) *quill.Tool {
	if h.Mutates {
		a.Lost = append(a.Lost, agentproto.Degradation{Field: "mutates", Reason: "no such flag", Handle: h.Slug}) // want `throws a Degradation away`
	}
	return &quill.Tool{Name: h.Name}
}

func DroppedBesideError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation, error) {
	kind, lost := loss.Kind(h.Slug, h.InputSchema.Type)
	endpoint, err := r.ResolveRef(h.Slug)
	if err != nil {
		return nil, nil, err
	}
	return &quill.Tool{Input: kind, Endpoint: endpoint}, lost, nil
}

func SecondListBlanked(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type)
	out, _ := loss.Kind(h.Slug, h.OutputSchema.Type) // want `throws a Degradation away`
	return &quill.Tool{Input: in, Output: out}, lost
}

func FirstListOverwritten(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type) // want `throws a Degradation away`
	out, lost := loss.Kind(h.Slug, h.OutputSchema.Type)
	return &quill.Tool{Input: in, Output: out}, lost
}

func Concatenated(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, a := loss.Kind(h.Slug, h.InputSchema.Type)
	out, b := loss.Kind(h.Slug, h.OutputSchema.Type)
	return &quill.Tool{Input: in, Output: out}, slices.Concat(a, b)
}

func AnyLossFails(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type)
	if len(lost) > 0 {
		return nil, errors.New("cannot be projected exactly")
	}
	return &quill.Tool{Input: in}, nil
}

func DroppedOnEarlyReturn(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type)
	if h.OutputSchema == nil {
		return &quill.Tool{Input: in}, nil // want `throws a Degradation away`
	}
	return &quill.Tool{Input: in, Output: h.OutputSchema}, lost
}

func SilentElsewhere(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: loss.Format(h.InputSchema.Format)} // want `loses h.InputSchema.Format.*loss.Format`
}

func WrapperDropsList(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t, _ := Concatenated(h, r) // want `throws a Degradation away`
	return t
}
