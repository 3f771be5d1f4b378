package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A site is a place in a calling context. Sites are interned and form a tree,
// and name the objects, events and frames that arise at them.
type site struct {
	siteKey
	fn    *code.Func // the function that pos is in
	pos   code.Pos
	depth int
	mode
}

type siteKey struct {
	parent *site
	instr  *code.Instr
	n      int      // tells apart the rounds of a loop, and the like
	callee sym.Name // set if the site is the frame of a call
	link   Link
}

// A mode is what a site inherits from its parent.
type mode struct {
	phase    Phase
	once     bool
	ownCache bool
	logging  bool
}

func (m *machine) intern(key siteKey, fn *code.Func, pos code.Pos) *site {
	s := m.sites[key]
	if s == nil {
		s = &site{siteKey: key, fn: fn, pos: pos, depth: key.parent.depth + 1, mode: key.parent.mode}
		m.sites[key] = s
		m.steps += 16 + s.depth // it is kept to the end, and so is the path of any event at it
	}
	return s
}

// variant returns the nth context within s.
func (m *machine) variant(s *site, n int) *site {
	return m.intern(siteKey{parent: s, n: n}, s.fn, s.pos)
}

// frameSite returns the context in which callee runs when s leads to it.
func (m *machine) frameSite(s *site, callee sym.Name, link Link) *site {
	return m.intern(siteKey{parent: s, callee: callee, link: link}, s.fn, s.pos)
}

// within reports whether s is outer or lies below it.
func (s *site) within(outer *site) bool {
	for s != nil && s.depth > outer.depth {
		s = s.parent
	}
	return s == outer
}

// path returns the way from the traced function to s. Models of the standard
// library are left out.
func (s *site) path() Path {
	path := Path{{Func: s.fn, Pos: s.pos}}
	for p := s.parent; p != nil; p = p.parent {
		if p.callee == "" {
			continue
		}
		hop := Hop{Func: p.fn, Pos: p.pos, Next: p.callee, How: p.link}
		if maker := p.parent.parent; maker != nil && maker.link == Provides {
			hop.How = Provides
		}
		path = append(path, hop)
	}
	slices.Reverse(path)
	path = slices.DeleteFunc(path, func(h Hop) bool { return isModel(h.Func) || h.Pos.Line == 0 })
	if len(path) == 0 {
		return Path{{Func: s.fn, Pos: s.pos}}
	}
	return path
}

// variable returns the package variable whose initialiser s is in.
func (s *site) variable() sym.Name {
	for ; s != nil; s = s.parent {
		if s.link == ReadsVar {
			return sym.Name(strings.TrimSuffix(string(s.callee), "$init"))
		}
	}
	return ""
}

// firstParty reports whether the code at s is the user's.
func (s *site) firstParty() bool {
	for isModel(s.fn) {
		s = s.parent
	}
	return s.fn.FirstParty
}

// firstTime reports whether this is the first event of its kind at s.
func (m *machine) firstTime(s *site, kind string, origin *Origin) bool {
	key := eventKey{s, kind, origin}
	if m.seen[key] {
		return false
	}
	m.seen[key] = true
	return true
}

type eventKey struct {
	site   *site
	kind   string
	origin *Origin
}

func (m *machine) gap(s *site, aspects Aspect, reason string) { m.gapIn(s, "", aspects, reason) }

func (m *machine) gapIn(s *site, callee sym.Name, aspects Aspect, reason string) {
	if aspects != 0 && m.firstTime(s, reason+string(rune(aspects)), nil) {
		m.trace.Gaps = append(m.trace.Gaps, Gap{Path: s.path(), Callee: callee, Reason: reason, Aspects: aspects, Phase: s.phase})
	}
}

// effect records e at s, and returns the mark for values that come of it.
func (m *machine) effect(s *site, e known.Effect, summarised bool) markSet {
	if !summarised {
		e.FirstParty = s.firstParty()
	}
	key := effectKey{s, e.Class, e.API, e.Detail}
	event := m.effects[key]
	if event == nil {
		event = &Effect{Effect: e, Path: s.path(), Phase: s.phase, Summarised: summarised, Once: s.once, Logging: s.logging}
		if e.Later && event.Phase == Construction {
			event.Phase = Later
		}
		m.effects[key] = event
		m.trace.Effects = append(m.trace.Effects, event)
	}
	return m.marks(mark{kind: resultOf, effect: event})
}

type effectKey struct {
	site   *site
	class  known.EffectClass
	api    sym.Name
	detail string
}
