// Package returnedwarning covers one way to write an adapter or a bridge.
package returnedwarning

import (
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/lumen"
)

type Warning struct{ Setting, Details string }

func ReturnsWarning(s kit.Spec) (d lumen.FunctionDeclaration, warnings []Warning) {
	d.Name, d.Parameters = s.Name, &lumen.Schema{Required: s.Schema.Required}
	switch s.Schema.Type {
	case agentproto.KindObject:
		d.Parameters.Type = lumen.TypeObject
	default:
		warnings = append(warnings, Warning{"tools", fmt.Sprintf("type %s is not supported", s.Schema.Type)})
	}
	return d, warnings
}
