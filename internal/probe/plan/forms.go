package plan

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file decides which Go forms of a schema can reach a converter. One that takes
// required only as []any is faulty in an agent whose tools are written in Go, and right
// in a gateway that has them all from the wire.

// isOnlyDecoded reports whether the route's source comes off the wire: it is decoded on
// the way, it is an untyped map, or no other package can name it and this one never builds it.
func (p *planner) isOnlyDecoded(r route) bool {
	if slices.ContainsFunc(r.steps, func(s step) bool { return s.kind == "Encoded" }) || sym.IDOf(r.source) == "any" || sym.KindOf(r.source) == sym.Map {
		return true
	}
	named := sym.Named(r.source)
	if named == nil || named.Obj().Exported() {
		return false
	}
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.CompositeLit); ok && sym.Named(p.Info.TypeOf(literal)) == named {
				return false
			}
		}
	}
	return isTagged(named)
}

// isConfined reports whether a value of the type is decoded JSON unless the module's own code
// builds it. No other module can name it, or it is an MCP library's, which a server fills.
func isConfined(t types.Type) bool {
	named := sym.Named(t)
	if named == nil || !isTagged(named) {
		return false
	}
	object := named.Obj()
	return !object.Exported() || object.Pkg().Name() == "main" || strings.Contains("/"+object.Pkg().Path()+"/", "/internal/") ||
		hosts.OfType(sym.NameOf(object).String()).Name == "mcp"
}

// isTagged reports whether the type is a struct that is written to be decoded into.
func isTagged(t *types.Named) bool {
	fields, isStruct := t.Underlying().(*types.Struct)
	for i := 0; isStruct && i < fields.NumFields(); i++ {
		if fields.Tag(i) != "" {
			return true
		}
	}
	return false
}

// formsMade returns those of [invoke.GoForms] in which the package's code writes a schema:
//
//	"required": []string{"city"}         a Go literal
//	Parameters: json.RawMessage(text)    raw JSON
func (p *planner) formsMade() (forms []string) {
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			member, value := p.memberSet(n)
			if value == nil || p.Info.TypeOf(value) == nil {
				continue
			}
			_, isLiteral := value.(*ast.CompositeLit)
			switch t := p.Info.TypeOf(value); {
			case (member == "required" || member == "enum") && isLiteral && sym.IDOf(t) == "[]string":
				forms = append(forms, invoke.FormLiteral)
			case standard.MemberOf(member) == standard.InputSchema && sym.KindOf(t) == sym.Bytes:
				forms = append(forms, invoke.FormRaw)
			}
		}
	}
	return sorted(forms)
}
