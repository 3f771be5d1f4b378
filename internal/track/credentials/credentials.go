// Package credentials tracks the ways to authenticate that the name of a function does not
// give away: headers and queries, the fields and options by which a library is given a
// credential, and the team's own secret sources.
package credentials

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/effects"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
)

// A Result is what the tracker saw, beside the effects that it recorded.
type Result struct {
	Forwards []Forward
	// Unnamed lists where a header is used whose name is not evident and is no outside input.
	Unnamed []site.Path

	redacted map[string]bool
}

// Redacts reports whether the header is deleted or blanked anywhere.
func (r *Result) Redacts(header string) bool { return r.redacted[strings.ToLower(header)] }

type tracker struct {
	*Result
	effects *effects.Result
	inputs  *inputs.Tracker
	names   known.Namer
	unnamed map[*site.Site]bool
	ranged  map[*origin.Origin]bool // the keys of loops over headers, with whether those are inbound
}

// Track returns the result, which the run fills in. isSource, which may be nil,
// picks the team's own secret sources.
func Track(t *interp.Observer, recorded *effects.Result, read *inputs.Tracker, names known.Namer, isSource func(sym.Name) bool) *Result {
	k := tracker{&Result{redacted: map[string]bool{}}, recorded, read, names, map[*site.Site]bool{}, map[*origin.Origin]bool{}}
	trackForwarding(t, k)
	t.Escape.Listen(func(e *interp.Escape) {
		for _, v := range e.Reached {
			k.used(v.Value)
		}
	})
	t.After.Listen(k.step)
	t.Store.Listen(func(s *interp.Store) {
		if field, ok := s.Field(); ok {
			k.field(s.At, field.Owner, field.Name, s.Value)
		} else if s.Op == interp.Deletes {
			names, _ := s.Key.Constants()
			k.redact(names...)
		}
	})
	t.Library.Listen(k.libraryCall)
	t.Call.Listen(func(c *interp.Invocation) {
		if c.How == interp.StoodIn && isSource != nil && isSource(c.Name) {
			k.effects.Record(c.At, known.Effect{Class: known.SecretStore, API: c.Name})
		} else if c.HasCode() && !c.Func.FirstParty && !known.IsModel(c.Func.Name) {
			k.dependencyCall(c)
		}
	})
	return k.Result
}

func (k tracker) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpLookup:
		s.Label(0, k.mapAccess(s, nil))
	case code.OpEqual, code.OpLen:
		k.tested(s)
	case code.OpUpdate:
		k.mapAccess(s, s.Args[2])
	case code.OpStruct:
		for i, name := range in.Names {
			k.field(s.At(), in.Type, name, s.Args[i])
		}
	case code.OpConcat:
		k.builtText(s)
	case code.OpCall:
		if s.Callee() == "fmt:Sprintf" && in.Results > 0 {
			k.builtText(s)
		}
	}
}

// field records a store to a field through which a library authenticates, such as
// tls.Config.Certificates.
func (k tracker) field(at *site.Site, owner sym.TypeID, name string, v *memory.Value) {
	if v != nil && known.AuthenticatesWith(owner.Named(), name) && v.NonZero() != memory.False {
		k.effects.Record(at, known.Effect{Class: known.Authentication, API: owner.Named().Method(name)})
	}
}

func (k tracker) libraryCall(c *interp.LibraryCall) {
	k.headerCall(c)
	if c.Name.Package() == "flag" && c.At.FirstParty() {
		k.asksForSetting(c.CallSite)
	}
	for _, arg := range c.Opened {
		// The path is not known, but the name of what holds it may tell: os.ReadFile(c.KeyFile).
		for _, o := range sourcesOf(c.Mem, arg) {
			if k.names.LeadsToCredential(o.Name) && o.Source != origin.Handle {
				k.effects.Record(c.At, known.Effect{Class: known.CredentialFile, API: c.Name, Detail: "that " + o.String() + " names"})
			}
		}
	}
}

// sourcesOf returns the inputs that a string is, or is built from.
func sourcesOf(m *memory.Space, v *memory.Value) []*origin.Origin {
	return append(slices.Collect(m.Tainting(v.LabelsOrNil(), memory.Derived)), v.Origins()...)
}

// dependencyCall judges a call into a dependency by its name and its constant arguments.
// Following option.WithAPIKey(key) would show only that it stores a string.
func (k tracker) dependencyCall(c *interp.Invocation) {
	words := sym.Words(c.Name.Last())
	if !c.At.FirstParty() || slices.ContainsFunc(words, removals.Has) {
		return
	}
	// option.WithAPIKey(key), azcore.NewKeyCredential(key)
	if k.names.HandsBackCredential(c.Name.Last()) && givingVerbs.Has(words[0]) && slices.ContainsFunc(c.Args, isText) {
		k.effects.Record(c.At, known.Effect{Class: known.Authentication, API: c.Name})
		return
	}
	// WithHeader("Authorization", v), metadata.Pairs("x-api-key", v)
	takesHeaders := slices.ContainsFunc(words, headerWords.Has) || slices.ContainsFunc(sym.Words(c.Name.Package()), headerWords.Has)
	for _, text := range constantsIn(c.CallSite) {
		if takesHeaders && k.names.IsCredentialHeader(text) {
			k.header(c.At, c.Name, text, true)
		}
	}
	// One that reads the environment is reported for that.
	if c.Textual && !takesHeaders && !c.Func.Summary.Has(known.Environment) {
		k.asksForSetting(c.CallSite)
	}
}

var (
	removals    = sym.SetOf("del delete remove without redact")
	givingVerbs = sym.SetOf("with new set use")
	headerWords = sym.SetOf("header headers metadata query")
)

func isText(v *memory.Value) bool {
	return v.Has(func(a memory.Alt) bool {
		isString := a.IsInput() && a.Origin.Kind == sym.String
		return isString || a.IsText() || a.IsUnknown()
	})
}

// constantsIn returns the strings among the arguments, variadic ones too.
func constantsIn(c interp.CallSite) (texts []string) {
	for _, arg := range c.Args {
		list := c.Mem.Load(c.State.Heap, arg.Filter(memory.Alt.IsRef)).ListOrNil()
		constants, _ := c.Mem.Join(arg, c.Mem.Project(list, origin.EveryElement)).Filter(memory.Alt.IsText).Constants()
		texts = append(texts, constants...)
	}
	return texts
}

// asksForSetting handles a flag or a configuration library that is asked for a credential:
// k.String("openai.api_key"). The same call on the handle or on a tool's arguments is none.
func (k tracker) asksForSetting(c interp.CallSite) {
	isToolsData := func(v *memory.Value) bool {
		return slices.ContainsFunc(sourcesOf(c.Mem, v), func(o *origin.Origin) bool { return o.Source == origin.Handle || o.Source == origin.Caller }) ||
			c.Mem.Load(c.State.Heap, v.Filter(memory.Alt.IsRef)).Has(func(a memory.Alt) bool { return a.IsFrom(origin.Caller) })
	}
	if keys := constantsIn(c); len(keys) > 0 && k.names.IsCredentialKey(keys[0]) && !slices.ContainsFunc(c.Args, isToolsData) {
		k.effects.Record(c.At, known.Effect{Class: known.SecretStore, API: c.Name, Detail: keys[0]})
	}
}
