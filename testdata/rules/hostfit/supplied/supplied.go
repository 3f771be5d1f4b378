// Package supplied sends a null only if the module makes a tool with a nil in it.
package supplied

import (
	"encoding/json"

	"example.com/rules/hostfit/sdk"
	"example.com/rules/hostfit/supplied/internal/tools"
)

func LeftOut(t tools.Sparse) sdk.Function {
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: map[string]any{"properties": map[string]any{"all": t.Parameters}, "required": t.Required}} // want `null for required`
}

// A package that imports this one may make a Full with a nil.
//
// unproven: AlwaysSetInSight
func AlwaysSetInSight(t tools.Full) sdk.Function {
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: map[string]any{"properties": map[string]any{"all": t.Parameters}, "required": t.Required}}
}

type builtin struct {
	Name, Description string
	Parameters        map[string]any
	Required          []string
}

var Builtins = []builtin{{Name: "clock", Parameters: map[string]any{}, Required: []string{"zone"}}}

func AlwaysSet(t builtin) sdk.Function {
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: map[string]any{"properties": t.Parameters, "required": t.Required}}
}

type stored builtin

func Load(text []byte) (all []stored, err error) { return all, json.Unmarshal(text, &all) }

func Decoded(t stored) sdk.Function {
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: map[string]any{"properties": map[string]any{"all": t.Parameters}, "required": t.Required}} // want `null for required`
}
