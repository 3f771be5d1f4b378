package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

// This file decides what must not be called. A call through an interface or a function
// that the converter is given has no effect here: the probe's own stand-in takes it.

var hazards = map[known.EffectClass]string{
	known.Network:        "uses the network",
	known.Process:        "starts a process",
	known.Filesystem:     "uses files, and may write to one",
	known.SecretStore:    "uses a secret store",
	known.CredentialFile: "opens a credential file",
}

// onlyReads lists the functions of the file system that change nothing.
var onlyReads = sym.SetOf("Open ReadFile ReadDir Stat Lstat Readlink Getwd DirFS Walk WalkDir Glob EvalSymlinks LookPath ParseFiles ParseGlob Current")

func describe(e known.Effect) string {
	text := "it " + hazards[e.Class]
	if e.API != "" {
		text += " (" + e.API.Short() + ")"
	}
	return text
}

// wholeTrace returns a trace with all the subject's hazards. Its own may lack some, since the
// search for bridges does not enter those that it has already found.
func (p *planner) wholeTrace(s *subject.Subject) *track.Trace {
	req := s.Trace.Request
	if _, mayBeUnsafe := p.summarisedHazard(s.ID()); !mayBeUnsafe || req.IsBridge == nil {
		return s.Trace
	}
	req.IsBridge = nil
	return p.Trace(req)
}

// hazardOf says why the subject must not be called, or returns "". The fetch may be nil.
func (p *planner) hazardOf(s *subject.Subject, trace *track.Trace, f *fetch) string {
	var found known.Effect
	for _, e := range trace.Effects.All {
		isRead := e.Class == known.Filesystem && !e.Summarised && onlyReads.Has(e.API.Last())
		runs := runsInCall(e) || e.Phase == site.Later && returnsIterator(s)
		if hazards[e.Class] == "" || isRead || !runs || p.isStoodInFor(f, e) {
			continue
		}
		// That a file may be written is the least certain of the reasons.
		if found.Class == 0 || found.Class == known.Filesystem && e.Class != found.Class {
			found = e.Effect
		}
	}
	if found.Class != 0 {
		return describe(found)
	}
	if e, unsafe := p.summarisedHazard(s.ID()); unsafe && trace.Incomplete {
		return describe(e)
	}
	return ""
}

// runsInCall reports whether the effect may come about while the probe calls the
// converter, or a getter of what that has made.
func runsInCall(e *effects.Effect) bool {
	i := slices.IndexFunc(e.Path, func(h site.Hop) bool { return h.How == site.Provides })
	switch {
	case e.Phase != site.Later:
		return e.Phase == site.Construction
	case i >= 0:
		return isGetter(e.Path[i].Next.Last())
	}
	return true // a summary cannot tell a literal that is kept for later from one that runs at once
}

// returnsIterator reports whether the probe will run a function that the subject returns.
func returnsIterator(s *subject.Subject) bool {
	return slices.ContainsFunc(slices.Collect(s.Signature.Results().Variables()), func(v *types.Var) bool {
		return sym.KindOf(v.Type()) == sym.Function && sym.Element(v.Type()) != nil
	})
}

// isGetter reports whether package invoke may call a method of that name to read a tool.
func isGetter(name string) bool {
	return strings.HasPrefix(name, "Marshal") || name == "ToJSONSchema" || strings.TrimPrefix(name, "Get") == "Tool" ||
		standard.IsDefinitionGetter(name) || standard.MemberOf(name) != standard.OtherMember
}

// summarisedHazard returns a hazard of all that the function reaches. A summary keeps
// one use of the file system for all, so any counts.
func (p *planner) summarisedHazard(name sym.Name) (known.Effect, bool) {
	if fn := p.Code.Func(name); fn != nil {
		for _, e := range fn.Summary.Effects {
			if hazards[e.Class] != "" {
				return e, true
			}
		}
	}
	return known.Effect{}, false
}

// isSafe reports whether a function that has no trace may be called.
func (p *planner) isSafe(fn *types.Func) bool {
	_, unsafe := p.summarisedHazard(sym.NameOf(fn))
	return !unsafe && p.Code.Func(sym.NameOf(fn)) != nil
}

// unsafeGetters lists the package's getters that package invoke must not call when it
// looks for a tool.
func (p *planner) unsafeGetters() (names []string) {
	for _, fn := range p.Functions {
		if fn.Signature.Recv() == nil || !isGetter(fn.Name) {
			continue
		}
		if _, unsafe := p.summarisedHazard(fn.ID()); unsafe {
			names = append(names, fn.FullName)
		}
	}
	return names
}
