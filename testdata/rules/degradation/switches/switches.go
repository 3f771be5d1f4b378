// Package switches tells translation switches from other branches.
package switches

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

func Chain(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if f := h.InputSchema.Format; f == "date" || f == "date-time" { // want `loses h.InputSchema.Format`
		p.Kind = "instant"
	} else if strings.HasPrefix(f, "ur") {
		p.Kind = "link"
	}
	return &quill.Tool{Input: p}
}

func LoneIf(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	if h.Approval == agentproto.ApprovalAuto {
		t.Tags = []string{"unattended"}
	} else {
		t.Confirm = true
	}
	return t
}

func Normalised(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch strings.ToLower(strings.TrimSpace(h.InputSchema.Format)) { // want `loses`
	case "uuid":
		p.Pattern = "^[0-9a-f-]{36}$"
	}
	return &quill.Tool{Input: p}
}

func EveryConstant(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAuto:
	case agentproto.ApprovalOnMutate:
		t.Confirm = h.Mutates
	case agentproto.ApprovalAlways:
		t.Confirm = true
	}
	return t
}

func EveryConstantByValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case "auto":
	case "on-mutate", "always":
		t.Confirm = true
	}
	return t
}

func kindOf(k agentproto.Kind) string {
	switch k {
	case agentproto.KindString, agentproto.KindNumber, agentproto.KindBoolean:
		return "scalar"
	case agentproto.KindArray:
		return "list"
	case agentproto.KindObject:
		return "record"
	}
	return ""
}

func EveryConstantThenReturn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: kindOf(h.InputSchema.Type)}
}

func EveryConstantAndSilentDefault(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval { // want `loses h.Approval`
	case agentproto.ApprovalAlways, agentproto.ApprovalOnMutate:
		t.Confirm = true
	case agentproto.ApprovalAuto:
	default:
		t.Confirm = false
	}
	return t
}

func refine(s *agentproto.Schema) *quill.Param {
	p := &quill.Param{Kind: string(s.Type), Format: s.Format}
	switch s.Type {
	case agentproto.KindArray:
		p.Elem = refine(s.Items)
	case agentproto.KindObject:
		p.Fields = map[string]*quill.Param{}
		for name, child := range s.Properties {
			p.Fields[name] = refine(child)
		}
	}
	return p
}

func Refines(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: refine(h.InputSchema)}
}

func RefinesLocal(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	format := h.InputSchema.Format
	switch format {
	case "url":
		format = "uri"
	case "datetime":
		format = "date-time"
	}
	return &quill.Tool{Input: &quill.Param{Format: format}}
}

func CarriedAfterwards(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	}
	t.Labels = map[string]string{"approval": string(h.Approval)}
	return t
}

func OutputCarriedNotInput(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Output: h.OutputSchema}
	switch h.InputSchema.Type { // want `loses h.InputSchema.Type`
	case agentproto.KindString:
		t.Input = "text"
	}
	return t
}

func OnOption(h *agentproto.ToolHandle, r agentproto.HostResolvers, dialect string) *quill.Tool {
	t := new(quill.Tool)
	switch dialect {
	case "v1":
		t.Input = h.InputSchema.Properties
	case "v2":
		t.Input = h.InputSchema
	}
	return t
}

func OnLabels(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Labels["speed"] {
	case "slow":
		t.Timeout = time.Minute
	case "fast":
		t.Timeout = time.Second
	}
	return t
}

func OnDescription(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch s := h.InputSchema; {
	case s.Description != "":
		p.Doc = s.Description
	case s.Title != "":
		p.Doc = s.Title
	}
	return &quill.Tool{Input: p}
}

func AtCallTime(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		for name, s := range h.InputSchema.Properties {
			switch s.Type {
			case agentproto.KindString:
				in[name] = fmt.Sprint(in[name])
			}
		}
		return r.RunTool(ctx, h.Slug, in)
	}}
}

func check(s *agentproto.Schema) error {
	switch s.Type {
	case agentproto.KindArray:
		if s.Items == nil {
			return errors.New("array without items")
		}
		return check(s.Items)
	case agentproto.KindObject:
		for _, child := range s.Properties {
			if err := check(child); err != nil {
				return err
			}
		}
	}
	return nil
}

func Validates(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	if err := check(h.InputSchema); err != nil {
		return nil, err
	}
	return &quill.Tool{Name: h.Name}, nil
}

func CountsForLog(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	nested := 0
	for _, s := range h.InputSchema.Properties {
		switch s.Type {
		case agentproto.KindArray, agentproto.KindObject:
			nested++
		}
	}
	slog.Debug("adapting", "nested", nested)
	return &quill.Tool{Name: h.Name}
}

func Guards(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	switch {
	case h.InputSchema == nil:
		return nil, errors.New("no schema")
	case h.InputSchema.Type != agentproto.KindObject:
		return nil, errors.New("not an object")
	}
	return &quill.Tool{Input: h.InputSchema.Properties}, nil
}

func OnPresence(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch {
	case h.OutputSchema != nil:
		t.Output = h.OutputSchema
	default:
		t.Output = &quill.Param{Kind: "any"}
	}
	return t
}

func OnBool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Mutates {
	case true:
		t.Tags = []string{"write"}
	case false:
		t.Tags = []string{"read"}
	}
	return t
}

var kinds = map[agentproto.Kind]string{agentproto.KindString: "text"}

func LookupTable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: kinds[h.InputSchema.Type]} // want `KindArray, KindBoolean`
}

func ChoosesOptions(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	var opts []relay.Option
	switch h.Approval { // want `ApprovalOnMutate`
	case agentproto.ApprovalAuto:
	case agentproto.ApprovalAlways:
		opts = append(opts, relay.WithMetadata("confirm", "yes"))
	}
	return relay.NewTool(h.Name, opts...)
}

func ChoosesSetter(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	t := relay.NewTool(h.Name)
	switch h.Approval { // want `ApprovalAuto`
	case agentproto.ApprovalOnMutate:
		t.SetApproval("writes")
	case agentproto.ApprovalAlways:
		t.SetApproval("all")
	}
	return t
}

func OnKeywords(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	for keyword, value := range h.InputSchema {
		switch keyword { // want `keywords of h.InputSchema`
		case "type":
			p.Kind, _ = value.(string)
		case "pattern":
			p.Pattern, _ = value.(string)
		}
	}
	return &quill.Tool{Input: p}
}

func KeywordsCopied(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := map[string]any{}
	for keyword, value := range h.InputSchema {
		switch keyword {
		case "const":
			out["enum"] = []any{value}
		default:
			out[keyword] = value
		}
	}
	return &quill.Tool{Input: out}
}

func deepCopy(v any) any {
	switch v := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for k, child := range v {
			out[k] = deepCopy(child)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, child := range v {
			out[i] = deepCopy(child)
		}
		return out
	}
	return v
}

func DeepCopies(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: deepCopy(h.InputSchema)}
}

func OnGoType(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch kind := h.InputSchema["type"].(type) { // want `Go type`
	case string:
		p.Kind = kind
	}
	return &quill.Tool{Input: p}
}
