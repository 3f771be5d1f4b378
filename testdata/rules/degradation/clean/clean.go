// Package clean has complete translators in several styles, none of which loses anything in
// silence.
package clean

import (
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Translator struct {
	Resolvers agentproto.HostResolvers
	MaxDepth  int
}

type run struct {
	*Translator
	slug string
	seen map[*agentproto.Schema]*quill.Param
}

func (r run) degrade(field, reason string) {
	d := agentproto.Degradation{Field: field, Reason: reason, Handle: r.slug}
	if r.Resolvers.Degraded != nil {
		r.Resolvers.Degraded(d)
	} else {
		slog.Warn("degraded", "field", d.Field, "reason", d.Reason, "handle", d.Handle)
	}
}

func (r run) param(at string, s *agentproto.Schema, depth int) *quill.Param {
	if p, ok := r.seen[s]; ok {
		return p
	}
	p := new(quill.Param)
	r.seen[s] = p
	switch {
	case s == nil:
		return nil
	case depth > r.MaxDepth:
		r.degrade(at, "too deep")
	case len(s.Enum) > 0:
		p.Kind, p.Choices = "choice", s.Enum
	case s.Type == agentproto.KindArray:
		p.Elem = r.param(at+"[]", s.Items, depth+1)
	default:
		r.scalar(at, s, p)
	}
	return p
}

func (r run) scalar(at string, s *agentproto.Schema, p *quill.Param) {
	switch s.Type {
	case agentproto.KindString:
		p.Kind = "text"
	default:
		r.degrade(at, "no such type")
	}
}

func (t *Translator) Memoised(h *agentproto.ToolHandle) *quill.Tool {
	r := run{t, h.Slug, map[*agentproto.Schema]*quill.Param{}}
	return &quill.Tool{Input: r.param("input", h.InputSchema, 0)}
}

func known(format string) bool {
	switch format {
	case "", "date", "uri":
		return true
	}
	return false
}

func Predicate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if known(h.InputSchema.Format) {
		p.Format = h.InputSchema.Format
	} else {
		r.Degraded(agentproto.Degradation{Field: "format", Reason: "unknown", Handle: h.Slug})
	}
	return &quill.Tool{Input: p}
}

func structured(k agentproto.Kind) bool {
	switch k {
	case agentproto.KindArray, agentproto.KindObject:
		return true
	}
	return false
}

func PredicateBesideWholeSchema(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: h.InputSchema, Metadata: map[string]any{"quill.structured": structured(h.InputSchema.Type)}}
}

type unsupportedError struct{ agentproto.Degradation }

func (e unsupportedError) Error() string { return e.Field + ": " + e.Reason }

func gate(h *agentproto.ToolHandle) (bool, error) {
	switch h.Approval {
	case agentproto.ApprovalAlways:
		return true, nil
	}
	return false, unsupportedError{agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug}}
}

func DegradationInError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	confirm, err := gate(h)
	if err != nil {
		return nil, err
	}
	return &quill.Tool{Confirm: confirm}, nil
}

func losses(h *agentproto.ToolHandle) iter.Seq[agentproto.Degradation] {
	return func(yield func(agentproto.Degradation) bool) {
		if h.Mutates && !yield(agentproto.Degradation{Field: "mutates", Reason: "no such flag", Handle: h.Slug}) {
			return
		}
	}
}

func FromIterator(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	return &quill.Tool{Name: h.Name}, slices.Collect(losses(h))
}

func IteratorReturned(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, iter.Seq[agentproto.Degradation]) {
	return &quill.Tool{Name: h.Name}, losses(h)
}

func NilWhenEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	all := slices.Collect(losses(h))
	if len(all) == 0 {
		return &quill.Tool{Name: h.Name}, nil
	}
	slices.SortFunc(all, func(a, b agentproto.Degradation) int { return strings.Compare(a.Field, b.Field) })
	return &quill.Tool{Name: h.Name}, slices.Compact(all)
}

func FlushedIfThereIsASink(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	all := slices.Collect(losses(h))
	if r.Degraded == nil {
		return &quill.Tool{Name: h.Name}
	}
	for i := range all {
		r.Degraded(all[i])
	}
	return &quill.Tool{Name: h.Name}
}

func BuiltBeforeItIsNeeded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t, d := new(quill.Tool), agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug}
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		r.Degraded(d)
	}
	return t
}

type Tool struct {
	kind string
	lost []agentproto.Degradation
}

func (t *Tool) Degradations() []agentproto.Degradation { return t.lost }

func KeptInTheArtifact(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Tool {
	t := new(Tool)
	switch h.InputSchema.Type {
	case agentproto.KindObject:
		t.kind = "record"
	default:
		t.lost = append(t.lost, agentproto.Degradation{Field: "type", Reason: "not an object", Handle: h.Slug})
	}
	return t
}

type config struct{ sink func(agentproto.Degradation) }

func SinkFromOptions(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...func(*config)) *quill.Tool {
	c := config{sink: r.Degraded}
	for _, opt := range opts {
		opt(&c)
	}
	for d := range losses(h) {
		c.sink(d)
	}
	return &quill.Tool{Name: h.Name}
}

func PerHandle(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) ([]*quill.Tool, map[string][]agentproto.Degradation) {
	var tools []*quill.Tool
	bySlug := map[string][]agentproto.Degradation{}
	for _, h := range hs {
		t, lost := FromIterator(h, r)
		tools = append(tools, t)
		if len(lost) > 0 {
			bySlug[h.Slug] = lost
		}
	}
	return tools, bySlug
}

func AsText(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var lines []string
	for d := range losses(h) {
		lines = append(lines, fmt.Sprintf("%s/%s: %s", d.Handle, d.Field, d.Reason))
	}
	if lines != nil {
		r.Warn("degradations", strings.Join(lines, "\n"))
	}
	return &quill.Tool{Name: h.Name}
}

func SameRecordAfterEveryCase(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways, agentproto.ApprovalOnMutate:
		t.Confirm = true
	}
	r.Degraded(agentproto.Degradation{Field: "approval", Reason: "only on or off", Handle: h.Slug})
	return t
}

func LabelledBreak(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	kinds, bad := map[string]string{}, ""
properties:
	for name, s := range h.InputSchema.Properties {
		switch s.Type {
		case agentproto.KindString:
			kinds[name] = "text"
		default:
			bad = "property " + name
			break properties
		}
	}
	if bad != "" {
		return nil, errors.New(bad)
	}
	return &quill.Tool{Input: kinds}, nil
}
