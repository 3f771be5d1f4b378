package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A variable is a package variable whose initialiser has been run.
type variable struct {
	pointer *value
	depth   int // of the path to the first read
	effects []*Effect
}

// global returns the address of a package variable. Each read reaches its
// initialiser, which is run only for the first.
func (m *machine) global(at *site, name sym.Name) *value {
	v := m.globals[name]
	if v == nil {
		v = &variable{depth: len(at.path())}
		m.globals[name] = v
		m.firstTime(at, string(name), nil)
		effects := len(m.trace.Effects)
		m.initialise(at, name, v)
		v.effects = distinct(m.trace.Effects[effects:])
	} else if len(v.effects) > 0 && m.firstTime(at, string(name), nil) {
		for _, effect := range v.effects {
			again := *effect
			again.Path = at.path()
			if len(effect.Path) > v.depth {
				last := &again.Path[len(again.Path)-1]
				last.Next, last.How = name.Initialiser(), ReadsVar
				again.Path = append(again.Path, effect.Path[v.depth:]...)
			}
			m.trace.Effects = append(m.trace.Effects, &again)
			m.steps += 16 + len(again.Path)
		}
	}
	return v.pointer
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

func (m *machine) initialise(at *site, name sym.Name, v *variable) {
	entry := m.frameSite(at, name.Initialiser(), ReadsVar)
	entry.mode = mode{phase: Load}
	obj := m.object(objectKey{site: entry})
	v.pointer = m.refTo(obj)
	path, _ := name.Split()
	fn := m.prog.Func(name.Initialiser())
	source := Global
	if _, listed := known.Lookup(name); listed || known.InStandardLibrary(path) && fn == nil {
		source, fn = Library, nil
	}
	unsettled := m.inputOf(m.rootAt(m.top, name.Short(), source, sym.Interface))
	unsettled.alts[0].origin.variable = true
	if fn == nil || fn.Body == nil {
		if last := name.Last(); strings.HasPrefix(last, "Err") || last == "EOF" {
			unsettled = unsettled.flagged(nonzero, 0).marked(m.marks(mark{kind: failure}))
		}
		m.static = m.static.set(obj.id, unsettled)
		if fn != nil {
			load := m.variant(at, 1<<21+len(m.globals))
			load.phase = Load
			m.applyEffects(load, name, fn, false, nil)
		}
		return
	}
	m.static = m.static.set(obj.id, m.zero)
	stack, reading := m.stack, m.reading
	m.stack, m.reading = nil, nil
	m.loading++
	var made heap
	for i, out := range m.run(fn, entry, world{}, nil, nil) {
		if i == 0 {
			made = out.heap
		}
		made, _ = m.joinHeaps(made, out.heap)
	}
	m.loading--
	m.stack, m.reading = stack, reading
	for id, content := range made.since(nil) {
		if other := m.objects[id]; other.site != nil && other.site.within(entry) {
			m.static = m.static.set(id, content)
		}
	}
	if fn.Mutable {
		m.static = m.static.set(obj.id, m.join(m.static.get(obj.id), unsettled))
	}
}
