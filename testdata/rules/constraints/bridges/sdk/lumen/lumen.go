// Package lumen is a made-up model API that takes a typed subset of JSON Schema.
package lumen

// Type is the type of a value.
type Type int

// The types.
const (
	TypeUnspecified Type = iota
	TypeString
	TypeNumber
	TypeArray
	TypeObject
)

// Schema describes a value.
type Schema struct {
	Type        Type
	Description string
	Format      string
	Enum        []string
	Items       *Schema
	Properties  map[string]*Schema
	Required    []string
}

// FunctionDeclaration declares something that the model can call.
type FunctionDeclaration struct {
	Name        string
	Description string
	Parameters  *Schema
}

// Tool groups declarations.
type Tool struct {
	FunctionDeclarations []*FunctionDeclaration
}
