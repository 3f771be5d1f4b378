// Package sdk has the shapes of the real SDKs' types, for the probe's tests.
package sdk

import (
	"context"
	"encoding/json"
	"net/http"
)

// A Listing is a tool as an MCP server lists it.
type Listing struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	InputSchema map[string]any `json:"inputSchema"`
}

// A Function is a tool as OpenAI takes it.
type Function struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Parameters  map[string]any `json:"parameters,omitempty"`
}

type Page struct{ Tools []Listing }

type Session interface {
	ListTools(context.Context) (*Page, error)
	Close() error
}

// A Client is a session of a concrete type, as the MCP libraries have.
type Client struct{ URL string }

func (c *Client) ListTools(context.Context) (*Page, error) {
	response, err := http.Get(c.URL)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	page := new(Page)
	return page, json.NewDecoder(response.Body).Decode(page)
}

func (c *Client) Ping(context.Context) error {
	_, err := http.Head(c.URL)
	return err
}

// Drivers holds the ways to open a session, which a program registers.
var Drivers map[string]func(*Client) Session

func Open(c *Client) Session { return Drivers["http"](c) }

type Type string

const (
	TypeObject  Type = "OBJECT"
	TypeString  Type = "STRING"
	TypeInteger Type = "INTEGER"
)

// A Schema is typed as Gemini's is.
type Schema struct {
	Type       Type               `json:"type,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Enum       []string           `json:"enum,omitempty"`
}

type FunctionDeclaration struct {
	Name        string  `json:"name"`
	Description string  `json:"description,omitempty"`
	Parameters  *Schema `json:"parameters,omitempty"`
}

// Params hides its schema, as Eino's ParamsOneOf does.
type Params struct{ schema map[string]any }

func NewParams(schema map[string]any) *Params { return &Params{schema} }

func (p *Params) ToJSONSchema() (map[string]any, error) {
	if p == nil {
		return nil, nil
	}
	return p.schema, nil
}

type ToolInfo struct {
	Name, Desc string
	*Params
}

// A Document has an encoder of its own, as Bedrock's does.
type Document interface{ MarshalSmithyDocument() ([]byte, error) }

type document struct{ value any }

func NewDocument(value any) Document { return &document{value} }

func (d *document) MarshalSmithyDocument() ([]byte, error) {
	if raw, ok := d.value.(json.RawMessage); ok {
		numbers := make([]int, len(raw))
		for i, b := range raw {
			numbers[i] = int(b)
		}
		return json.Marshal(numbers)
	}
	return json.Marshal(d.value)
}

type ToolSpecification struct {
	Name, Description *string
	InputSchema       Document
}

// A Server keeps its tools to itself, and works only if NewServer made it.
type Server struct{ tools map[string]Function }

func NewServer(name string) *Server { return &Server{map[string]Function{}} }

func (s *Server) Add(f Function) { s.tools[f.Name] = f }
