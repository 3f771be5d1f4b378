package facts

import (
	"go/ast"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A literal is a function literal of first-party code.
type literal struct {
	unit *unit
	name sym.Name // going by the syntax
}

// allLiterals leaves out those in code that never runs, such as func _. A statement
// of an init function may be in several units; the last one counts.
func (p *Package) allLiterals() map[*ast.FuncLit]literal {
	if p.literals == nil {
		p.literals = map[*ast.FuncLit]literal{}
		for _, u := range p.allUnits() {
			if u.Decl.Body != nil {
				p.numberLiterals(u, u.Name, u.Decl.Body)
			}
		}
	}
	return p.literals
}

func (p *Package) numberLiterals(u *unit, outer sym.Name, body *ast.BlockStmt) {
	count := 0
	ast.Inspect(body, func(n ast.Node) bool {
		lit, ok := n.(*ast.FuncLit)
		if ok {
			count++
			name := outer + "$" + sym.Name(strconv.Itoa(count))
			p.literals[lit] = literal{u, name}
			p.numberLiterals(u, name, lit.Body)
		}
		return !ok
	})
}

// LiteralPlace names a literal by its place in the syntax, as in "pkg:F$2", and
// lowers nothing. It reports false if no function or initialiser holds it.
func (p *Package) LiteralPlace(lit *ast.FuncLit) (sym.Name, bool) {
	l, ok := p.allLiterals()[lit]
	return l.name, ok
}

// LiteralName returns the name by which [Package.Func] knows a literal. It may
// differ from the place, since the body of a range over a function is numbered
// too. It reports false if the literal was not lowered, as in unreachable code.
func (p *Package) LiteralName(lit *ast.FuncLit) (name sym.Name, ok bool) {
	if l, found := p.allLiterals()[lit]; found {
		name, ok = p.lower(l.unit).Literals[lit]
	}
	return name, ok
}
