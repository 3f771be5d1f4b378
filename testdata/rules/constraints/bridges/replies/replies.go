// Package replies bridges from sources that cannot hold all that their type allows.
package replies

import (
	"context"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/remote"
)

func FromReply(ctx context.Context, c remote.Client) (out []chat.Function, err error) {
	tools, err := c.List(ctx)
	for _, t := range tools {
		schema, _ := t.InputSchema.(map[string]any)
		out = append(out, chat.Function{Name: t.Name, Parameters: schema})
	}
	return out, err
}

// fromKeptReply is given only what this package has listed.
func fromKeptReply(t remote.Tool) chat.Function {
	schema, _ := t.InputSchema.(map[string]any)
	return chat.Function{Name: t.Name, Parameters: schema}
}

func FromAnyone(t remote.Tool) chat.Function { // want `never reads t.RawInputSchema`
	schema, _ := t.InputSchema.(map[string]any) // want `loses t.InputSchema unless it is a map`
	return chat.Function{Name: t.Name, Parameters: schema}
}

type Arg struct {
	Type     string
	Required bool
	Items    *Arg
}

type Skill struct {
	Name, Description string
	Parameters        map[string]Arg
}

func render(a *Arg) map[string]any {
	node := map[string]any{"type": a.Type}
	if a.Items != nil {
		node["items"] = render(a.Items)
	}
	return node
}

// FlagOfArgument owes nothing for the flag of a list's element, which has no name.
func FlagOfArgument(s Skill) chat.Function {
	properties, required := map[string]any{}, []string{}
	for name, arg := range s.Parameters {
		if properties[name] = render(&arg); arg.Required {
			required = append(required, name)
		}
	}
	return chat.Function{Name: s.Name, Parameters: map[string]any{"properties": properties, "required": required}}
}

func FlagForgotten(s Skill) chat.Function { // want `drops required`
	properties := map[string]any{}
	for name, arg := range s.Parameters {
		properties[name] = render(&arg)
	}
	return chat.Function{Name: s.Name, Parameters: map[string]any{"properties": properties}}
}
