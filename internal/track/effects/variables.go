package effects

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An initialiser is what is known of a package variable's, which has run at the first read.
type initialiser struct {
	depth   int // of the path to the first read
	start   int // how many effects there were before it ran
	effects []*Effect
	readAt  map[*site.Site]bool
}

// trackVariables repeats the effects of an initialiser, which runs once, for every
// place that reads its variable. Each of those is then a finding of its own.
func trackVariables(t *interp.Observer, r *Result) {
	initialisers := map[sym.Name]*initialiser{}
	t.Variable.Listen(func(e interp.VariableUse) {
		switch init := initialisers[e.Name]; {
		case e.Stage == interp.Initialising:
			initialisers[e.Name] = &initialiser{depth: len(e.At.Path()), start: len(r.All), readAt: map[*site.Site]bool{e.At: true}}
		case e.Stage == interp.Initialised:
			init.effects = distinct(r.All[init.start:])
		case init != nil && len(init.effects) > 0 && !init.readAt[e.At]:
			init.readAt[e.At] = true
			for _, effect := range init.effects {
				again := init.repeat(*effect, e)
				r.All = append(r.All, again)
				t.Mem.Charge(16 + len(again.Path))
			}
		}
	})
}

// repeat returns one of the initialiser's effects, with a path that leads through another read.
func (init *initialiser) repeat(effect Effect, read interp.VariableUse) *Effect {
	path := read.At.Path()
	if len(effect.Path) > init.depth {
		last := &path[len(path)-1]
		last.Next, last.How = read.Name.Initialiser(), site.ReadsVar
		path = append(path, effect.Path[init.depth:]...)
	}
	effect.Path = path
	return &effect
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
