// Package onlytype covers one way to write an adapter or a bridge.
package onlytype

import (
	"example.com/rules/agentproto"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/lumen"
)

func declare(name string, t lumen.Type) *lumen.FunctionDeclaration {
	return &lumen.FunctionDeclaration{Name: name, Parameters: &lumen.Schema{Type: t}}
}

func OnlyTheTypeMoves(s kit.Spec) *lumen.FunctionDeclaration {
	switch s.Schema.Type { // want `loses s.Schema.Type`
	case agentproto.KindObject:
		return declare(s.Name, lumen.TypeObject)
	case agentproto.KindArray:
		return declare(s.Name, lumen.TypeArray)
	}
	return declare(s.Name, lumen.TypeString)
}
