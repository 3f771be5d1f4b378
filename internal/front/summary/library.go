package summary

import (
	"go/ast"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// library accounts for a call of a function in the tables. refers gives the
// parameters whose memory an argument may share.
func (s *scanner) library(c callee, args []ast.Expr, refers func(i int) sym.ParamSet) {
	b := c.behaviour
	detail := sym.Hole
	if c.api.Detail != known.NoDetail && c.api.DetailArg < len(args) {
		detail = s.text(args[c.api.DetailArg], 0)
	}
	effects := c.api.Effects(c.name, []string{detail})
	if !c.listed {
		for _, class := range b.Effects {
			effects = append(effects, known.Effect{Class: class, API: c.name})
		}
	}
	writes := b.Writes | c.api.Writes()
	switch {
	case c.api.Role == known.Logs:
		writes = 0
	case c.api.Role == known.Reflects:
		s.f.Reflects = true
	case c.api.Role == known.Escapes:
		s.f.obscure("it calls " + c.name.Short())
	case !c.listed && !c.classified:
		s.f.obscure("it calls " + c.name.Short() + ", which adaptlint does not know")
		writes = sym.AllParams
	}
	for i, arg := range args {
		if writes.Has(min(i, c.params-1)) { // the last may be variadic
			s.f.Writes |= refers(i)
		}
		if b.Calls.Has(i) && sym.KindOf(s.pkg.Info.TypeOf(arg)) == sym.Function {
			s.f.Calls |= refers(i)
		}
		if b.Opens.Has(i) {
			effects = append(effects, known.EffectsOfOpening(c.name, s.text(arg, 0))...)
		}
	}
	for _, effect := range effects {
		s.effect(effect)
	}
}
