// Package reach has a converter for each way in which a source goes in and an artifact
// comes out. Each loses enum, by way of withoutEnum, unless its comment says otherwise.
package reach

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log/slog"

	"example.com/probe/sdk"
)

func withoutEnum(schema map[string]any) map[string]any {
	if schema == nil {
		return nil
	}
	out := map[string]any{}
	for key, value := range schema {
		if inner, ok := value.(map[string]any); ok {
			value = withoutEnum(inner)
		}
		if key != "enum" {
			out[key] = value
		}
	}
	return out
}

func unexported(t *sdk.Listing) sdk.Function {
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)}
}

type Request struct {
	Model string
	Tools []sdk.Listing
}

func WholeRequest(_ context.Context, req *Request) ([]byte, error) {
	var tools []any
	for _, t := range req.Tools {
		tools = append(tools, map[string]any{"name": t.Name, "description": t.Description, "input_schema": withoutEnum(t.InputSchema)})
	}
	return json.Marshal(map[string]any{"model": req.Model, "tools": tools})
}

func Proxy(body []byte) (out []sdk.Function, err error) {
	var req Request
	err = json.Unmarshal(body, &req)
	for _, t := range req.Tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
	}
	return out, err
}

func Untyped(req map[string]any) (out []sdk.Listing) {
	tools, _ := req["tools"].([]any)
	for _, item := range tools {
		tool, _ := item.(map[string]any)
		fn, _ := tool["function"].(map[string]any)
		name, _ := fn["name"].(string)
		about, _ := fn["description"].(string)
		schema, _ := fn["parameters"].(map[string]any)
		out = append(out, sdk.Listing{Name: name, Description: about, InputSchema: withoutEnum(schema)})
	}
	return out
}

type Option func(*Request)

func WithTools(tools ...sdk.Listing) Option { return func(r *Request) { r.Tools = tools } }

func FromOptions(options ...Option) (out []sdk.Function) {
	var req Request
	for _, apply := range options {
		apply(&req)
	}
	for _, t := range req.Tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
	}
	return out
}

type Named interface{ Name() string }

type Tool interface {
	Named
	Description() string
	Schema() map[string]any
}

func Asserted(tools iter.Seq[Named]) (out []sdk.Function) {
	for named := range tools {
		if t, ok := named.(Tool); ok {
			out = append(out, sdk.Function{Name: t.Name(), Description: t.Description(), Parameters: withoutEnum(t.Schema())})
		}
	}
	return out
}

type wrapper struct{ listing sdk.Listing }

func (w wrapper) Name() string           { return w.listing.Name }
func (w wrapper) Description() string    { return w.listing.Description }
func (w wrapper) Schema() map[string]any { return withoutEnum(w.listing.InputSchema) }

func Wrap(t sdk.Listing) Tool { return wrapper{t} }

type Registry struct {
	session sdk.Session
	byName  map[string]sdk.Function
}

func (r *Registry) Load(ctx context.Context) error {
	page, err := r.session.ListTools(ctx)
	if err != nil {
		return err
	}
	for _, t := range page.Tools {
		r.byName[t.Name] = sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)}
	}
	return nil
}

func Fetches(ctx context.Context, c *sdk.Client) (out []sdk.Function, err error) {
	page, err := c.ListTools(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range page.Tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
	}
	return out, nil
}

// Connects uses the network before it has a session to ask.
func Connects(ctx context.Context, url string) (out []sdk.Function, err error) {
	c, err := connect(url)
	if err != nil {
		return nil, err
	}
	page, err := c.session.ListTools(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range page.Tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
	}
	return out, nil
}

type Offer struct {
	Type     string
	Function *sdk.Function
}

// Chooses needs each tool marked as a function, and no choice made up.
func Chooses(offers []Offer, choice *struct{ Name string }) (out []sdk.Listing, err error) {
	for _, o := range offers {
		if o.Type != "function" || choice != nil && choice.Name != o.Function.Name {
			return nil, errors.ErrUnsupported
		}
		if f := o.Function; f.Parameters != nil {
			out = append(out, sdk.Listing{Name: f.Name, Description: f.Description, InputSchema: withoutEnum(f.Parameters)})
		} else {
			return nil, errors.ErrUnsupported
		}
	}
	return out, nil
}

// A Remote shows the model one schema, and keeps another to check arguments by.
type Remote struct {
	name, description  string
	inputSchema, shown map[string]any
}

func NewRemote(t sdk.Listing) *Remote {
	return &Remote{t.Name, t.Description, t.InputSchema, withoutEnum(t.InputSchema)}
}

func (r *Remote) Tool() sdk.Function {
	return sdk.Function{Name: r.name, Description: r.description, Parameters: r.shown}
}

// Mixed is skipped, since the probe cannot know what belongs in shown.
func (r *Remote) Mixed() sdk.Function {
	schema := map[string]any{"type": "object", "properties": r.shown["properties"], "required": r.inputSchema["required"]}
	return sdk.Function{Name: r.name, Description: r.description, Parameters: schema}
}

// A Stored is for no host, though its JSON looks like Anthropic's. Encoding it loses nothing.
type Stored struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	InputSchema map[string]any `json:"input_schema"`
	Owner       string         `json:"owner,omitempty"`
}

func (s *Stored) UnmarshalJSON(text []byte) error {
	var envelope struct{ Data json.RawMessage }
	if err := json.Unmarshal(text, &envelope); err != nil {
		return err
	}
	var t sdk.Listing
	err := json.Unmarshal(envelope.Data, &t)
	s.Name, s.Description, s.InputSchema = t.Name, t.Description, withoutEnum(t.InputSchema)
	return err
}

func (s Stored) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"name": s.Name, "description": s.Description, "input_schema": s.InputSchema})
}

type Detail struct{ schemas bool }

// OnRequest is skipped, since only an option that the probe leaves off makes it send the schema.
func OnRequest(t sdk.Listing, detail Detail) sdk.Function {
	f := sdk.Function{Name: t.Name, Description: t.Description}
	if detail.schemas {
		f.Parameters = t.InputSchema
	}
	return f
}

type Sender interface {
	Send(context.Context, ...sdk.Function) error
}

func ToInterface(ctx context.Context, s Sender, t sdk.Listing) error {
	return s.Send(ctx, sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
}

type Client struct{ Offer func(sdk.Function) }

func (c Client) ToField(t sdk.Listing) {
	c.Offer(sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
}

func FillsIn(into *sdk.Function, t sdk.Listing) {
	into.Name, into.Description, into.Parameters = t.Name, t.Description, withoutEnum(t.InputSchema)
}

func Registers(s *sdk.Server, t sdk.Listing) {
	s.Add(sdk.Function{Name: t.Name, Description: t.Description, Parameters: withoutEnum(t.InputSchema)})
}

func Generic[T Tool](tools ...T) (out []sdk.Function) {
	for _, t := range tools {
		out = append(out, sdk.Function{Name: t.Name(), Description: t.Description(), Parameters: withoutEnum(t.Schema())})
	}
	return out
}

func FromHolder(info *sdk.ToolInfo) (sdk.Function, error) {
	schema, err := info.ToJSONSchema()
	return sdk.Function{Name: info.Name, Description: info.Desc, Parameters: withoutEnum(schema)}, err
}

func ToHolder(t sdk.Listing) *sdk.ToolInfo {
	return &sdk.ToolInfo{Name: t.Name, Desc: t.Description, Params: sdk.NewParams(withoutEnum(t.InputSchema))}
}

type Parameter struct {
	Name, Type string
	Required   bool
	Enum       []string
}

type Command struct {
	Name, Description string
	Parameters        []Parameter
}

func FromTable(c Command) sdk.Function {
	properties, required := map[string]any{}, []string{}
	for _, p := range c.Parameters {
		property := map[string]any{}
		if properties[p.Name] = property; p.Type != "" {
			property["type"] = p.Type
		}
		if p.Required {
			required = append(required, p.Name)
		}
	}
	return sdk.Function{Name: c.Name, Description: c.Description, Parameters: map[string]any{"type": "object", "properties": properties, "required": required}}
}

// UpperCase leaves Gemini's types as they are.
func UpperCase(d *sdk.FunctionDeclaration) (f sdk.Function, err error) {
	text, _ := json.Marshal(d.Parameters)
	f = sdk.Function{Name: d.Name, Description: d.Description}
	return f, json.Unmarshal(text, &f.Parameters)
}

// RawDocument gives bytes to an encoder that takes them for a list of numbers.
func RawDocument(t sdk.Listing) sdk.ToolSpecification {
	text, _ := json.Marshal(t.InputSchema)
	return sdk.ToolSpecification{Name: &t.Name, Description: &t.Description, InputSchema: sdk.NewDocument(json.RawMessage(text))}
}

// InMapOrder lists its tools in another order each time.
func InMapOrder(tools map[string]sdk.Listing) (out []sdk.Function) {
	for _, t := range tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema})
	}
	return out
}

// Edits changes its source.
func Edits(t sdk.Listing) sdk.Function {
	delete(t.InputSchema, "$schema")
	return unexported(&t)
}

type Options struct{ Logger *slog.Logger }

// Reports logs what it loses, through a logger that may be nil, and always logs something.
func Reports(t sdk.Listing, opts *Options) sdk.Function {
	slog.Info("converting", "tool", t.Name, "schema", t.InputSchema)
	schema := withoutEnum(t.InputSchema)
	before, _ := json.Marshal(t.InputSchema)
	if after, _ := json.Marshal(schema); len(after) < len(before) && opts != nil && opts.Logger != nil {
		opts.Logger.Warn("the schema has shrunk")
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: schema}
}
