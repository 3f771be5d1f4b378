// Package sources tells bridges from other functions. Each one that moves a schema keeps only
// its properties, so a finding shows that it was taken for a bridge.
package sources

import (
	"context"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func properties(schema map[string]any) map[string]any {
	return map[string]any{"properties": schema["properties"]}
}

type Local struct {
	Name, Description string
	Parameters        map[string]any
}

func (l Local) Receiver() chat.Function { // want `drops`
	return chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
}

type Remote struct{ listing *wire.Listing }

func (r *Remote) FieldOfReceiver() chat.Function { // want `drops`
	return chat.Function{Name: r.listing.Name, Parameters: properties(r.listing.InputSchema)}
}

type Proxy struct{ listing wire.Listing }

func (p *Proxy) Definition() chat.Function { // want `drops`
	return chat.Function{Name: p.listing.Name, Parameters: properties(p.listing.InputSchema)}
}

func Assertion(v any) *chat.Function { // want `drops`
	if l, ok := v.(*Local); ok {
		return &chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
	}
	return nil
}

func CallResult(ctx context.Context, c wire.Client, req *chat.Request) error { // want `drops`
	listed, err := c.List(ctx)
	for _, t := range listed {
		req.Tools = append(req.Tools, chat.Tool{Function: &chat.Function{Name: t.Name, Parameters: properties(t.InputSchema)}})
	}
	return err
}

func PassedOn(l Local, register func(chat.Function)) { // want `drops`
	register(chat.Function{Name: l.Name, Parameters: properties(l.Parameters)})
}

type Registry struct {
	byName map[string]Local
	sent   map[string]chat.Function
}

func (r *Registry) Stored() { // want `drops`
	for name, l := range r.byName {
		r.sent[name] = chat.Function{Name: name, Parameters: properties(l.Parameters)}
	}
}

func innermost(l Local) chat.Function { // want `drops`
	return chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
}

func Outer(all []Local) (req chat.Request) {
	for _, l := range all {
		f := innermost(l)
		req.Tools = append(req.Tools, chat.Tool{Type: "function", Function: &f})
	}
	return req
}

func newFunction(name string, schema map[string]any) chat.Function {
	return chat.Function{Name: name, Parameters: schema}
}

func ThroughConstructor(l *Local) chat.Function { // want `drops`
	return newFunction(l.Name, properties(l.Parameters))
}

func BuiltHere() chat.Function {
	l := Local{Name: "now", Parameters: map[string]any{"properties": map[string]any{}, "required": []string{}}}
	return chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
}

type (
	ToolConfig     Local
	CallOptions    Local
	ResponseFormat Local
)

func FromSettings(c ToolConfig, o CallOptions, f ResponseFormat) []chat.Function {
	return []chat.Function{
		{Name: c.Name, Parameters: properties(c.Parameters)},
		{Name: o.Name, Parameters: properties(o.Parameters)},
		{Name: f.Name, Parameters: properties(f.Parameters)},
	}
}

type Own Local

func (o *Own) Definition() chat.Function {
	return chat.Function{Name: o.Name, Parameters: properties(o.Parameters)}
}

func SameType(l Local) Local {
	return Local{Name: "safe_" + l.Name, Parameters: properties(l.Parameters)}
}

func NoSchemaMoves(l Local) chat.Function { // want `never reads l.Parameters; carry that over to Parameters of Function`
	return chat.Function{Name: l.Name, Description: chat.String(l.Description)}
}

func ToCall(l Local) chat.Call {
	return chat.Call{Name: l.Name, Arguments: properties(l.Parameters)}
}

func (r *Registry) Lookup(l Local) (chat.Function, bool) {
	f, ok := r.sent[l.Name]
	return f, ok && l.Parameters["type"] == "object"
}

func Waived(l Local) chat.Function { //adaptlint:ignore constraints the schemas are flat
	return chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
}
