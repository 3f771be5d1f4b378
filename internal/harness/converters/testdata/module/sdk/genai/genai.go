// Package genai has the shape of a client library whose schema is typed, in OpenAPI's dialect.
package genai

type FunctionDeclaration struct {
	Name                 string  `json:"name,omitempty"`
	Description          string  `json:"description,omitempty"`
	Parameters           *Schema `json:"parameters,omitempty"`
	ParametersJsonSchema any     `json:"parametersJsonSchema,omitempty"`
}

type Type string

const (
	TypeUnspecified Type = "TYPE_UNSPECIFIED"
	TypeString      Type = "STRING"
	TypeNumber      Type = "NUMBER"
	TypeInteger     Type = "INTEGER"
	TypeBoolean     Type = "BOOLEAN"
	TypeArray       Type = "ARRAY"
	TypeObject      Type = "OBJECT"
)

type Schema struct {
	Type          Type               `json:"type,omitempty"`
	Description   string             `json:"description,omitempty"`
	Nullable      bool               `json:"nullable,omitempty"`
	Properties    map[string]*Schema `json:"properties,omitempty"`
	Required      []string           `json:"required,omitempty"`
	Items         *Schema            `json:"items,omitempty"`
	AnyOf         []*Schema          `json:"anyOf,omitempty"`
	Enum          []string           `json:"enum,omitempty"`
	Format        string             `json:"format,omitempty"`
	Pattern       string             `json:"pattern,omitempty"`
	Minimum       *float64           `json:"minimum,omitempty"`
	Maximum       *float64           `json:"maximum,omitempty"`
	MinLength     *float64           `json:"minLength,omitempty"`
	MaxLength     *float64           `json:"maxLength,omitempty"`
	MinItems      *float64           `json:"minItems,omitempty"`
	MaxItems      *float64           `json:"maxItems,omitempty"`
	MinProperties *float64           `json:"minProperties,omitempty"`
	MaxProperties *float64           `json:"maxProperties,omitempty"`
}
