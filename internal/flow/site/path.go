package site

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Path leads from the traced function to a place in what it reaches.
type Path []Hop

// A Hop is one function on a path, and the place where the path leaves it.
type Hop struct {
	Func *code.Func
	Pos  code.Pos
	Next sym.Name // what is entered there; empty on the last hop
	How  Link
}

// A Link says how one function leads to the next.
type Link uint8

// The links.
const (
	Calls    Link = iota
	Provides      // a function or method that runs later
	ReadsVar      // a package variable, and so its initialiser
)

// File returns the name of the file that the hop is in.
func (h Hop) File() string {
	if h.Pos.File != "" {
		return h.Pos.File
	}
	return h.Func.Body.File
}

// String returns the file's base name and the line.
func (h Hop) String() string { return fmt.Sprintf("%s:%d", filepath.Base(h.File()), h.Pos.Line) }

// Last returns the hop at which the path ends.
func (p Path) Last() Hop { return p[len(p)-1] }

// FirstParty returns the path up to where it leaves first-party code for good.
func (p Path) FirstParty() Path {
	for len(p) > 1 && !p.Last().Func.FirstParty {
		p = p[:len(p)-1]
	}
	return p
}

// Path returns the way from the traced function to s. Models of the standard
// library are left out, since users cannot look them up.
func (s *Site) Path() Path {
	path := Path{{Func: s.Func, Pos: s.Pos}}
	for p := s.Parent; p != nil; p = p.Parent {
		if p.Callee == "" {
			continue
		}
		hop := Hop{Func: p.Func, Pos: p.Pos, Next: p.Callee, How: p.Link}
		if maker := p.Parent.Parent; maker != nil && maker.Link == Provides {
			hop.How = Provides
		}
		path = append(path, hop)
	}
	slices.Reverse(path)
	path = slices.DeleteFunc(path, func(h Hop) bool { return known.IsModel(h.Func.Name) || h.Pos.Line == 0 })
	if len(path) == 0 {
		return Path{{Func: s.Func, Pos: s.Pos}}
	}
	return path
}
