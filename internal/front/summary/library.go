package summary

import (
	"go/ast"

	"github.com/adaptlint/adaptlint/internal/front/alias"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// library accounts for a call of a function in the tables. shared holds what each
// of the arguments may share memory with.
func (s *scanner) library(c *alias.Callee, args []ast.Expr, shared []alias.Set) {
	b := c.Behaviour
	detail := sym.Hole
	if c.API.Detail != known.NoDetail && c.API.DetailArg < len(args) {
		detail = s.text(args[c.API.DetailArg], 0)
	}
	effects := c.API.Effects(c.Name, []string{detail})
	if !c.Listed {
		for _, class := range b.Effects {
			effects = append(effects, known.Effect{Class: class, API: c.Name})
		}
	}
	writes := b.Writes | c.API.Writes()
	switch {
	case c.API.Role == known.Logs:
		writes = 0
	case c.API.Role == known.Reflects:
		s.f.Reflects = true
	case c.API.Role == known.Escapes:
		s.f.obscure("it calls " + c.Name.Short())
	case !c.Listed && !c.Classified:
		s.f.obscure("it calls " + c.Name.Short() + ", which adaptlint does not know")
		writes = sym.AllParams
	}
	for i, arg := range args {
		if writes.Has(min(i, c.Params-1)) { // the last may be variadic
			s.f.Writes |= s.params(shared[i])
		}
		if b.Calls.Has(i) && sym.KindOf(s.pkg.Info.TypeOf(arg)) == sym.Function {
			s.f.Calls |= s.params(shared[i])
		}
		if b.Opens.Has(i) {
			effects = append(effects, known.EffectsOfOpening(c.Name, s.text(arg, 0))...)
		}
	}
	for _, effect := range effects {
		s.effect(effect)
	}
}
