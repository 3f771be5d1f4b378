package effects

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// variables repeats the effects of an initialiser, which runs once, for every
// place that reads its variable. Each of those is then a finding of its own.
type variables struct {
	result       *Result
	mem          *memory.Space
	initialisers map[sym.Name]*initialiser
	seen         map[use]bool
}

type initialiser struct {
	depth   int // of the path to the first read
	start   int // how many effects there were before it ran
	effects []*Effect
}

type use struct {
	at   *site.Site
	name sym.Name
}

func newVariables(r *Result, mem *memory.Space) *variables {
	return &variables{r, mem, map[sym.Name]*initialiser{}, map[use]bool{}}
}

func (v *variables) use(e interp.VariableUse) {
	switch init, u := v.initialisers[e.Name], (use{e.At, e.Name}); {
	case e.Stage == interp.Initialising:
		v.initialisers[e.Name], v.seen[u] = &initialiser{depth: len(e.At.Path()), start: len(v.result.All)}, true
	case e.Stage == interp.Initialised:
		init.effects = distinct(v.result.All[init.start:])
	case init != nil && len(init.effects) > 0 && !v.seen[u]:
		v.seen[u] = true
		v.repeat(e, init)
	}
}

func (v *variables) repeat(e interp.VariableUse, init *initialiser) {
	for _, effect := range init.effects {
		again := *effect
		again.Path = e.At.Path()
		if len(effect.Path) > init.depth {
			last := &again.Path[len(again.Path)-1]
			last.Next, last.How = e.Name.Initialiser(), site.ReadsVar
			again.Path = append(again.Path, effect.Path[init.depth:]...)
		}
		v.result.All = append(v.result.All, &again)
		v.mem.Charge(16 + len(again.Path))
	}
}

// distinct keeps one way to each effect. Variables that are initialised from
// one another would otherwise multiply them.
func distinct(effects []*Effect) []*Effect {
	type key struct {
		fn     *code.Func
		pos    code.Pos
		class  known.EffectClass
		detail string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(slices.Clone(effects), func(e *Effect) bool {
		k := key{e.Path.Last().Func, e.Path.Last().Pos, e.Class, e.Detail}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}
