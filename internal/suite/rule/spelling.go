package rule

import (
	"cmp"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard"
)

// Spell returns o as the user's code has it. A trace names a bridge's source by the
// whole way to it, as client.List().Tools[*], where the code says tool.
func (j *Judge) Spell(o *origin.Origin) string { return j.Respell(o.Handle, o.String()) }

// Respell is [Judge.Spell] for a text that starts with the trace's name for source.
func (j *Judge) Respell(source *origin.Origin, text string) string {
	t := j.Trace.Bridges.TypeOf(source)
	if t == nil || source.Parent == nil && !source.FromCall {
		return text
	}
	rest, ok := strings.CutPrefix(text, source.String())
	if !ok {
		return text
	}
	name, depth := "", 0
	for _, member := range source.Children {
		if standard.MemberOf(member.Name) == standard.OtherMember {
			continue
		}
		for _, path := range j.Trace.Bridges.Selections(member) {
			if holder := j.holderAt(path, member); holder != nil && (name == "" || len(path) < depth) {
				name, depth = types.ExprString(holder), len(path)
			}
		}
	}
	if name == "" && source.FromCall {
		name = t.Name.Short()
	}
	return cmp.Or(name, source.String()) + rest
}

// holderAt returns the expression from which the member is selected where the path ends.
func (j *Judge) holderAt(path site.Path, member *origin.Origin) ast.Expr {
	for _, n := range j.Enclosing(path) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if n.Sel.Name == member.Name {
				return n.X
			}
		case *ast.IndexExpr:
			if key := j.TypesInfo.Types[n.Index].Value; key != nil && key.ExactString() == strconv.Quote(member.Name) {
				return n.X
			}
		}
	}
	return nil
}
