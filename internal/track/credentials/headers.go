package credentials

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

func (k tracker) redact(headers ...string) {
	for _, header := range headers {
		k.redacted[strings.ToLower(header)] = true
	}
}

// header records that a credential header is read or set, and returns the label
// for what comes of it.
func (k tracker) header(at *site.Site, api sym.Name, name string, set bool) memory.Labels {
	effect := k.effects.Record(at, known.Effect{Class: known.Authentication, API: api, Detail: name})
	effect.Flows = effect.Flows || set
	return k.effects.Labels.Label(effect)
}

func isHeader(e *effects.Effect) bool { return e.Class == known.Authentication }

// used notes that deleting the headers that v is made from no longer excuses reading them.
func (k tracker) used(v *memory.Value) {
	for effect := range k.effects.Labels.In(v.LabelsOrNil()) {
		effect.Flows = effect.Flows || isHeader(effect)
	}
}

// tested handles a comparison or a len. Looking whether a header is there does not use it.
func (k tracker) tested(s *interp.Step) {
	if len(s.Args) == 2 && s.Args[0].NonZero() != memory.False && s.Args[1].NonZero() != memory.False {
		k.used(s.Args[0])
		k.used(s.Args[1])
	} else if v := *s.Result(0); k.effects.Labels.Some(v.Labels, isHeader) {
		*s.Result(0) = v.Relabelled(k.effects.Labels.Remove(v.Labels, isHeader))
	}
}

// headerAccess handles m[key], or m[key] = v if v is not nil.
func (k tracker) headerAccess(s *interp.Step, v *memory.Value) memory.Labels {
	var labels memory.Labels
	for _, name := range s.Args[1].Texts() {
		// In a plain map, only a key that is spelt as on the wire is taken for a header.
		isPlain := s.Instr.Type == "map[string]string" || s.Instr.Type == "map[string][]string"
		plainHeader := v != nil && isPlain && name != strings.ToLower(name)
		wasRead := func(e *effects.Effect) bool { return e.Class == known.Authentication && e.Detail == name }
		switch {
		case !known.IsCredentialHeader(name), !plainHeader && !known.IsHeaderType(s.Instr.Type):
		case plainHeader && k.effects.Labels.Some(v.Labels, wasRead): // reading it was the finding
		case v != nil && isRedaction(s.Point(), v):
			k.redact(name)
		default:
			labels = labels.Union(k.header(s.Point().At, "", name, v != nil))
		}
	}
	return labels
}

// headerCall handles the methods of http.Header and the like.
func (k tracker) headerCall(c *library.Call) {
	takesHeader, sets := c.API.Detail == known.HeaderName, c.API.Role == known.InPlace
	if c.Name == "net/http:Header.Del" || takesHeader && sets && isRedaction(c.Point, c.Arg(2)) {
		k.redact(c.Arg(1).Texts()...)
		return
	}
	for _, arg := range c.Args {
		k.used(arg)
	}
	for _, name := range c.Details {
		if takesHeader && known.IsCredentialHeader(name) {
			c.Labels = c.Labels.Union(k.header(c.At, c.Name, name, sets))
		}
	}
}

// headerOption recognises an SDK's own way to set a credential header, such as
// WithHeader("Authorization", v), which may only store it for later.
func (k tracker) headerOption(c library.Call) {
	if !c.At.FirstParty() {
		return
	}
	words := sym.Words(c.Name.Last())
	if !slices.Contains(words, "header") || slices.Contains(words, "del") || slices.Contains(words, "remove") {
		return
	}
	for _, arg := range c.Args {
		for _, name := range arg.Texts() {
			if known.IsCredentialHeader(name) {
				k.header(c.At, c.Name, name, true)
			}
		}
	}
}

// isRedaction reports whether v is only ever a stand-in for a hidden value.
func isRedaction(p interp.Point, v *memory.Value) bool {
	redacts := true
	p.Mem.Walk(p.State.Heap, []*memory.Value{v}, func(v *memory.Value) {
		redacts = redacts && v.All(func(a memory.Alt) bool { return a.IsRef() || a.IsZeroAtom() || a.IsText() && known.IsRedaction(a.Text) })
	})
	return redacts
}
